"""Runs: episodes of any task in which a program holds the participant's seat."""
