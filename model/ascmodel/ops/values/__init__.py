"""What evaluators work with. Only a run imports these modules, since they load NumPy."""
