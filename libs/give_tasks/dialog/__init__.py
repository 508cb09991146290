"""A chat between a participant and a system."""
