"""What a scheduled graph does on the device: its loops, its tiles and its use of UB. See docs/schedules.md."""
