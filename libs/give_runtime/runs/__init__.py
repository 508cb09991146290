"""Runs: episodes of any task that programs play, with no person in them."""
