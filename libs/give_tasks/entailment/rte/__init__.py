"""`give rte`, and run files as systems."""
