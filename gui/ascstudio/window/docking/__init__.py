"""The docks around the tabs."""
