"""The Qt-free model of Asc Studio."""
