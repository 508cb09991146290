"""Simulations of every test and interval that a report prints. docs/statistics.md has the results."""
