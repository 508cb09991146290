"""Statistics on plain observations, with no database. docs/explanation/statistics.md explains the methods."""

from give_analysis.statistics.breakdowns import breakdown
from give_analysis.statistics.comparison import compare
from give_analysis.statistics.curves import success_curves
from give_analysis.statistics.power import detectable_difference, games_needed, people_needed, sample_size
from give_analysis.statistics.results import (
    Breakdown,
    Comparison,
    Curve,
    Curves,
    Estimate,
    Interaction,
    Interval,
    Kind,
    Level,
    Observation,
    Pair,
    Power,
)

__all__ = [
    "Breakdown",
    "Comparison",
    "Curve",
    "Curves",
    "Estimate",
    "Interaction",
    "Interval",
    "Kind",
    "Level",
    "Observation",
    "Pair",
    "Power",
    "breakdown",
    "compare",
    "detectable_difference",
    "games_needed",
    "people_needed",
    "sample_size",
    "success_curves",
]
