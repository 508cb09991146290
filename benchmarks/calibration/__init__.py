"""Simulations of every test and interval that a report prints. See docs/explanation/statistics.md."""
