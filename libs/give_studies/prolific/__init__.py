"""Recruiting through Prolific's API. `give_analysis.prolific_payments` pays through it."""
