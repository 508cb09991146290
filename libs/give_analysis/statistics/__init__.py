"""Statistics on plain observations, with no database. docs/statistics.md explains the methods."""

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
]
