"""Users' shell and Python scripts: read without running them, and changed in place."""
