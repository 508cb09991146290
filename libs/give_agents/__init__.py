"""Baseline systems, built on the public SDK alone."""

BASELINES = {
    "stepwise": "give_agents.stepwise:Stepwise",
    "landmark": "give_agents.landmark:Landmark",
}
"""Each baseline's name, with the `module:Class` that it stands for."""
