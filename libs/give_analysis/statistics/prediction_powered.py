"""Prediction-powered inference for a mean, with a tuned weight (PPI++; Angelopoulos et al., 2023)."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from give_analysis.statistics import crossed
from give_analysis.statistics.crossed import Score
from give_analysis.statistics.estimates import UNBOUNDED, jackknife, t_interval, t_value
from give_analysis.statistics.results import Interval

FEWEST_ITEMS = 20
"""With fewer rated items, the interval can miss the truth too often."""


class Powered(Struct, frozen=True):
    mean: Interval
    weight: float
    """Of the judge's scores: the slope of people's on them. At 0 the judge is ignored."""
    gain: float
    """The variance of people's own mean, divided by that of this estimate."""


def prediction_powered(
    labels: Sequence[Score],
    predictions: Sequence[float],
    everything: Sequence[tuple[str, float]],
    scale: tuple[float, float] = UNBOUNDED,
) -> Powered | None:
    """Estimate the mean that people would give, from their ratings of a random part of the items.

    `predictions` are the judge's scores for the items of `labels`. `everything` has its score for every item,
    those included, each with its cluster. Both raters and items count as sampled.
    """
    rated = len({each.item for each in labels})
    if rated < FEWEST_ITEMS or (alone := crossed.spread(labels)) is None:
        return None
    people, judge = np.array([each.value for each in labels]), np.array(predictions)
    cluster = np.unique([name for name, _ in everything], return_inverse=True)[1]
    totals, sizes = np.bincount(cluster, [value for _, value in everything]), np.bincount(cluster)
    variance = max(judge.var(), np.var([value for _, value in everything]))
    # Dividing by the larger variance keeps the weight modest if the rated items miss the judge's extremes.
    weight = float(np.cov(people, judge, ddof=0)[0, 1] / variance) if variance > 1e-12 else 0.0
    errors = [
        each._replace(value=each.value - weight * f) for each, f in zip(labels, predictions, strict=True)
    ]
    error, df = crossed.spread(errors) or (0.0, alone[1])
    # The first factor pays for estimating the weight.
    squared = error**2 * (rated - 1) / (rated - 3)
    squared += weight**2 * jackknife((totals.sum() - totals) / (sizes.sum() - sizes))
    value = people.mean() + weight * (totals.sum() / sizes.sum() - judge.mean())
    value = min(max(float(value), scale[0]), scale[1])
    skew = max(crossed.skew(errors), crossed.skew(labels), key=abs)
    mean = t_interval(value, math.sqrt(squared), t_value(crossed.ALPHA, df), skew, scale)
    return Powered(mean, weight, alone[0] ** 2 / squared)
