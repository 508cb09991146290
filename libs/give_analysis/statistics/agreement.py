"""Krippendorff's alpha. docs/explanation/statistics.md explains its interval."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from msgspec import Struct
from scipy import sparse

from give_analysis.statistics.results import Interval
from give_analysis.statistics.sample import Floats

Level = Literal["nominal", "ordinal", "interval"]
Answers = tuple[float, ...]
RESAMPLES = 1_000
MIN_ITEMS = 10
"""With fewer, the interval can miss the truth too often."""
_BATCHES = 4
"""Resamples are drawn in batches, which bounds the memory that a large study takes."""


class Agreement(Struct, frozen=True):
    alpha: Interval
    """It has no value if all the answers are the same, or if no item has two."""
    level: Level
    items: int
    """Those with two answers or more; the others cannot count."""
    answers: int
    note: str = ""
    """Why there is no value, or no interval."""


def krippendorff(items: Iterable[Sequence[float]], level: Level, *, alpha: float = 0.05) -> Agreement:
    """Agreement among each item's answers, with limits from reweighting the items. Categories are numbers."""
    paired = sorted(tuple(sorted(answers)) for answers in items if len(answers) > 1)
    if not paired:
        return Agreement(Interval(), level, 0, 0, "no item has two ratings")
    interval, note = _estimate(paired, level, alpha)
    return Agreement(interval, level, len(paired), sum(map(len, paired)), note)


def _estimate(items: Sequence[Answers], level: Level, alpha: float) -> tuple[Interval, str]:
    """Alpha with limits from a Bayesian bootstrap, or with the reason why it has none.

    Resampling knows only the kinds of item that it has seen, so a small sample or a rare category makes it
    too sure. As Clopper and Pearson's limits add a failure or a success, the lower limit adds an item on
    which raters disagree, and the upper limit one on which they agree.
    """
    answers, distinct = np.concatenate(items).astype(float), Counter(items)
    if np.ptp(answers) == 0:
        return Interval(), "all answers are the same"
    table = _RatingTable([*distinct, *_added_items(answers, len(answers) // len(items), level)], level)
    repeats = np.array([*distinct.values(), 0, 0], dtype=float)[:, None]
    value = float(table.alpha(repeats)[0])
    if len(items) < MIN_ITEMS:
        return Interval(value), f"an interval needs {MIN_ITEMS} items"
    if all(item[0] == item[-1] for item in distinct):
        return Interval(value), "an interval needs some disagreement"
    random, lows, highs = np.random.default_rng(0), list[Floats](), list[Floats]()
    repeats[-2:] = 1
    for _ in range(_BATCHES):
        weights = random.standard_gamma(repeats, (len(repeats), RESAMPLES // _BATCHES))
        for draws, left_out in ((lows, -1), (highs, -2)):
            own = weights.copy()
            own[left_out] = 0
            draws.append(table.alpha(own * len(items) / own.sum(axis=0)))
    low, high = float(np.quantile(lows, alpha / 2)), float(np.quantile(highs, 1 - alpha / 2))
    return Interval(value, min(low, value), max(high, value)), ""


def _added_items(answers: Floats, size: int, level: Level) -> tuple[Answers, Answers]:
    """An item that is split between two usual answers, and one that gets only the most unusual answer."""
    values, counts = np.unique(answers, return_counts=True)
    if level == "nominal":
        order = np.argsort(counts, kind="stable")
        unusual, usual = values[order[0]], values[order[-2:]]
    else:
        points = values if level == "interval" else np.cumsum(counts) - counts / 2
        unusual = values[np.abs(points - np.average(points, weights=counts)).argmax()]
        first, third = np.searchsorted(np.cumsum(counts), [len(answers) / 4, len(answers) * 3 / 4])
        first = min(first, max(0, third - 1))
        usual = values[[first, max(third, first + 1)]]
    return tuple(np.resize(usual, size)), (unusual,) * size


class _RatingTable:
    """How often each item got each value."""

    def __init__(self, items: Sequence[Answers], level: Level) -> None:
        self._level = level
        sizes = np.array([len(answers) for answers in items])
        values, codes = np.unique(np.concatenate(items).astype(float), return_inverse=True)
        self._counts = sparse.csr_array(
            (np.ones(len(codes)), (np.repeat(np.arange(len(items)), sizes), codes))
        )
        self._by_value, self._sizes, self._values = self._counts.T, sizes[:, None], values[:, None]

    def alpha(self, weights: Floats) -> Floats:
        """Alpha for each column of `weights`, which says how often each item counts."""
        counts, sizes = self._counts, self._sizes
        totals = self._by_value @ weights
        n = totals.sum(axis=0)
        if self._level == "nominal":
            within = sizes**2 - np.add.reduceat(counts.data**2, counts.indptr[:-1])[:, None]
            overall = n**2 - (totals**2).sum(axis=0)
        else:
            # The ordinal distance between two values is the interval distance between their mid-ranks.
            points = self._values if self._level == "interval" else totals.cumsum(axis=0) - totals / 2
            points = points - (totals * points).sum(axis=0) / n
            within = sizes * (counts @ points**2) - (counts @ points) ** 2
            overall = n * (totals * points**2).sum(axis=0)
        alphas: Floats = 1 - (n - 1) * (weights * within / (sizes - 1)).sum(axis=0) / overall
        return alphas
