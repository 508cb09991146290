"""Baseline systems and simulated participants, built on the public SDK alone."""
