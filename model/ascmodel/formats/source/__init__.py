"""What the readers and writers of Python and C++ share."""
