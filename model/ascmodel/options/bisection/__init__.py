"""Finding the passes that break a model, by turning sets of them off."""
