"""Results as data for programs (`records`), tables for people (`tables`) and files (`documents`)."""
