"""Runs: sets of episodes that programs play, with no people."""
