"""Figures from ratings, which are correlated by rater and by item. See docs/explanation/statistics.md."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from scipy import special

from give_analysis.statistics.comparison import holm
from give_analysis.statistics.estimates import (
    UNBOUNDED,
    around,
    jackknife,
    skew_of_mean,
    t_interval,
    t_value,
    wilson,
    z_value,
)
from give_analysis.statistics.ranking import Contest, Ranking, rank
from give_analysis.statistics.results import Interval

ALPHA = 0.05


class Score(NamedTuple):
    value: float
    rater: str
    item: str


def mean(scores: Sequence[Score], scale: tuple[float, float] = UNBOUNDED) -> Interval:
    if not scores:
        return Interval()
    value = sum(score.value for score in scores) / len(scores)
    if (found := spread(scores)) is None:
        return Interval(value)
    return t_interval(value, found[0], t_value(ALPHA, found[1]), skew(scores), scale)


def skew(scores: Sequence[Score]) -> float:
    """The skewness of the mean, over items."""
    values, item = [s.value for s in scores], np.unique([s.item for s in scores], return_inverse=True)[1]
    return skew_of_mean(np.bincount(item, values).astype(float), np.bincount(item).astype(float))


def share(scores: Sequence[Score]) -> Interval:
    """Wilson's interval, for as many independent scores from 0 to 1 as would tell the same."""
    if not scores:
        return Interval()
    value = sum(score.value for score in scores) / len(scores)
    size: float = min(len({score.rater for score in scores}), len({score.item for score in scores}))
    if found := spread(scores):
        worth = min(len(scores), value * (1 - value) / found[0] ** 2)
        size = max(size, worth * (z_value(ALPHA) / t_value(ALPHA, found[1])) ** 2)
    return Interval(value, *wilson(value, size, ALPHA))


def difference(first: Sequence[Score], second: Sequence[Score]) -> tuple[Interval, float | None]:
    """The first mean less the second, and its p-value. Neither may be empty."""
    value = float(np.mean([score.value for score in first]) - np.mean([score.value for score in second]))
    if (found := spread(first, second)) is None:
        return Interval(value), None
    error, df = found
    return around(value, t_value(ALPHA, df) * error, UNBOUNDED), float(
        2 * special.stdtr(df, -abs(value) / error)
    )


def _two_way(by_rater: float, by_item: float, by_rating: float) -> float:
    """The variance under both clusterings. Each counts the ratings' own noise, so that is taken off once."""
    return max(by_rater, by_item, by_rater + by_item - by_rating)


def spread(*groups: Sequence[Score]) -> tuple[float, float] | None:
    """The standard error of a mean, or of the difference of two, and its degrees of freedom."""
    scores = [score for group in groups for score in group]
    values = np.array([score.value for score in scores])
    side = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    variances, fewest = [], []
    for labels in ([s.rater for s in scores], [s.item for s in scores], np.arange(len(scores))):
        names, cluster = np.unique(labels, return_inverse=True)
        left_out = np.zeros(len(names))
        for index in range(len(groups)):
            sizes = np.bincount(cluster, side == index, len(names))
            totals = np.bincount(cluster, values * (side == index), len(names))
            fewest.append(int(np.count_nonzero(sizes)))
            if fewest[-1] < 2:
                return None
            left_out += (-1) ** index * (totals.sum() - totals) / (sizes.sum() - sizes)
        variances.append(jackknife(left_out))
    error = math.sqrt(_two_way(*variances))
    return (error, min(fewest) - 1) if error > 1e-9 * np.abs(values).max() else None


def ranking(contests: Sequence[tuple[str, str, Score]]) -> Ranking:
    """Bradley-Terry, fitted with each clustering in turn. A score is that of the first system."""
    fits = [
        rank([Contest(a, b, s.value, s.rater) for a, b, s in contests]),
        rank([Contest(a, b, s.value, s.item) for a, b, s in contests], cluster_name="item"),
        rank([Contest(a, b, s.value) for a, b, s in contests]),
    ]
    strengths = [
        replace(each[0], strength=_widened([one.strength for one in each], UNBOUNDED))
        for each in zip(*(fit.strengths for fit in fits), strict=True)
    ]
    pairs = [
        replace(
            each[0],
            chance=_widened([one.chance for one in each], (0, 1)),
            p=_weakened([one.p for one in each]),
            p_holm=None,
            differs=False,
        )
        for each in zip(*(fit.pairs for fit in fits), strict=True)
    ]
    return replace(
        fits[0],
        strengths=strengths,
        pairs=holm(pairs, ALPHA),
        method=fits[0].method.replace("by participant", "by participant and by item"),
        caveats=list(dict.fromkeys(fits[0].caveats + fits[1].caveats)),
    )


def _widened(intervals: Sequence[Interval], scale: tuple[float, float]) -> Interval:
    value = intervals[0].value
    limits = [(each.low, each.high) for each in intervals if each.low is not None and each.high is not None]
    if value is None or len(limits) < len(intervals):
        return Interval(value)
    below, above = (math.sqrt(_two_way(*((each[side] - value) ** 2 for each in limits))) for side in (0, 1))
    return Interval(value, max(scale[0], value - below), min(scale[1], value + above))


def _weakened(ps: Sequence[float | None]) -> float | None:
    """The estimate is the same in each test, so its variance is proportional to 1 / z²."""
    known = [p for p in ps if p is not None]
    if len(known) < len(ps):
        return None
    variances = (1 / max(z_value(max(p, 1e-15)), 1e-9) ** 2 for p in known)
    return float(2 * special.ndtr(-1 / math.sqrt(_two_way(*variances))))
