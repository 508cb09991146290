"""Krippendorff's alpha. docs/rating.md explains the method."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from msgspec import Struct

from give_analysis.statistics.results import Interval
from give_analysis.statistics.sample import Floats

Level = Literal["nominal", "ordinal", "interval"]
RESAMPLES = 1_000
MIN_ITEMS = 5
"""With fewer, resampling says next to nothing."""


class Agreement(Struct, frozen=True):
    alpha: Interval
    """It has no value if all the answers are the same, or if no item has two."""
    level: Level
    items: int
    """Those with two answers or more; the others cannot count."""
    answers: int


def krippendorff(items: Iterable[Sequence[float]], level: Level, *, alpha: float = 0.05) -> Agreement:
    """Agreement among each item's answers, with limits from resampling the items. Categories are numbers."""
    paired = sorted(sorted(answers) for answers in items if len(answers) > 1)
    if not paired:
        return Agreement(Interval(), level, 0, 0)
    table, count = _Table(paired, level), len(paired)
    value = table.alpha(np.ones(count))
    interval = Interval(value)
    if value is not None and count >= MIN_ITEMS:
        random = np.random.default_rng(0)
        weights = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
        draws = [draw for each in weights if (draw := table.alpha(each.astype(float))) is not None]
        low, high = map(float, np.quantile(draws, [alpha / 2, 1 - alpha / 2]))
        if high - low > 1e-9:
            interval = Interval(value, min(low, value), max(high, value))
    return Agreement(interval, level, count, sum(map(len, paired)))


class _Table:
    """How often each item got each value, without the zeros."""

    def __init__(self, items: Sequence[Sequence[float]], level: Level) -> None:
        self._level = level
        self._sizes = np.array([len(answers) for answers in items])
        self._values, codes = np.unique(np.concatenate(items).astype(float), return_inverse=True)
        owners = np.repeat(np.arange(len(items)), self._sizes)
        cells, self._counts = np.unique(owners * len(self._values) + codes, return_counts=True)
        self._item, self._code = np.divmod(cells, len(self._values))

    def alpha(self, weights: Floats) -> float | None:
        """With each item counted as often as its weight says."""
        item, counts, sizes = self._item, self._counts, self._sizes
        totals = np.bincount(self._code, counts * weights[item], len(self._values))
        if np.count_nonzero(totals) < 2:
            return None
        n = totals.sum()
        if self._level == "nominal":
            within, overall = sizes**2 - np.bincount(item, counts**2), n**2 - totals @ totals
        else:
            # The ordinal distance between two values is the interval distance between their mid-ranks.
            points = self._values if self._level == "interval" else np.cumsum(totals) - totals / 2
            points = points - totals @ points / n
            at = points[self._code]
            within = sizes * np.bincount(item, counts * at**2) - np.bincount(item, counts * at) ** 2
            overall = n * (totals @ points**2)
        return float(1 - (n - 1) * (weights @ (within / (sizes - 1))) / overall)
