"""Data files: op catalogue, pass registry, examples, icons and translations."""
