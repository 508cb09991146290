"""The difference between two conditions within strata, and its uncertainty under clustering."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import special

from give_analysis.statistics.estimates import jackknife
from give_analysis.statistics.sample import Codes, Floats, Sample, ratio, renumber, sums

RatioParts = Callable[[Floats, Floats, Floats, Floats], tuple[Floats, Floats]]
"""From a stratum's total and size in a, then in b, to its part of a numerator and of a denominator."""

_MANY_STRATA = 10
_SMALL_STRATUM = 6


def difference_terms(total_a: Floats, n_a: Floats, total_b: Floats, n_b: Floats) -> tuple[Floats, Floats]:
    """Mantel and Haenszel's weights, which are also those of least squares with a term for each stratum."""
    return ratio(total_a * n_b - total_b * n_a, n_a + n_b), ratio(n_a * n_b, n_a + n_b)


def odds_terms(total_a: Floats, n_a: Floats, total_b: Floats, n_b: Floats) -> tuple[Floats, Floats]:
    return ratio(total_a * (n_b - total_b), n_a + n_b), ratio(total_b * (n_a - total_a), n_a + n_b)


def midranks(values: Floats, groups: Codes) -> Floats:
    """Rank each value within its group, between 0 and 1. Ties share their mean rank."""
    order = renumber(np.unique(values, return_inverse=True)[1] + groups * len(values))
    ties, sizes = np.bincount(order), np.bincount(groups)
    ranks: Floats = ((ties.cumsum() - ties / 2)[order] - (sizes.cumsum() - sizes)[groups]) / sizes[groups]
    return ranks


def placements(values: Floats, groups: Codes, in_a: NDArray[np.bool_]) -> Floats:
    """Each value's rank among the other side's values in its group, which must hold both sides.

    They are shifted so that the sides' means differ as those of `midranks` do. Their spread, unlike that of
    ranks, gives the error of that difference when the sides' distributions differ (Brunner and Munzel).
    """
    side = groups * 2 + in_a
    size, own = np.bincount(groups)[groups], np.bincount(side)[side]
    placed = (midranks(values, groups) * size - midranks(values, side) * own) / (size - own)
    shifted: Floats = placed - (sums(side, placed)[side] / own - 0.5) / 2
    return shifted


def within_cluster_covariance(residuals: Floats, squares: Floats, sizes: Floats, cluster: Codes) -> float:
    """The mean product of the residuals of two trials in one cluster, or 0 if that is negative."""
    trials = sums(cluster, sizes)
    couples = float((trials * (trials - 1)).sum())
    products = float((sums(cluster, residuals) ** 2).sum() - squares.sum())
    return max(0.0, products / couples) if couples > 0 else 0.0


class Contrast:
    """Two conditions' rows, in strata that hold both."""

    def __init__(self, rows: Sample, in_a: NDArray[np.bool_]) -> None:
        self.rows, self.in_a = rows, in_a
        self.cluster = rows.cluster
        self._cell = renumber(rows.cluster * rows.strata + rows.stratum)
        nested = self._cell.max() + 1 == rows.clusters
        if nested and rows.strata >= _MANY_STRATA and rows.clusters <= _SMALL_STRATUM * rows.strata:
            # Leaving a cluster out of a tiny stratum upsets the rest of it, so whole strata are left out.
            self.cluster = self._cell = rows.stratum
        self.clusters = int(self.cluster.max()) + 1
        member = np.unique(self._cell, return_index=True)[1]
        self._cell_stratum, self._cell_cluster = rows.stratum[member], self.cluster[member]
        self._trials = sums(rows.stratum, rows.size)
        self._centred = in_a - (sums(rows.stratum, rows.size * in_a) / self._trials)[rows.stratum]
        self._net = sums(self.cluster, rows.size * self._centred) ** 2
        self._gross = sums(self.cluster, rows.size * self._centred**2)
        self._clusters_a = len(np.unique(self.cluster[in_a]))
        self._clusters_b = len(np.unique(self.cluster[~in_a]))
        self.fewest_clusters = min(self._clusters_a, self._clusters_b)
        self.crossed = self._clusters_a + self._clusters_b > self.clusters
        # Satterthwaite's rule: when a few clusters carry most of the weight, they set the degrees of freedom.
        weight = np.maximum(self._net, self._gross)
        self.df = max(1.0, float(weight.sum() ** 2 / (weight**2).sum()) - (1 if self.crossed else 2))

    def tables(self, totals: Floats, groups: Codes) -> list[Floats]:
        """Sum each group's total and size in a, then in b."""
        return [sums(groups, x * side) for side in (self.in_a, ~self.in_a) for x in (totals, self.rows.size)]

    def pooled(self, totals: Floats, parts: RatioParts) -> tuple[float | None, Floats | None]:
        """A ratio of sums over strata, and its value without each cluster. None where it is undefined."""
        whole = self.tables(totals, self.rows.stratum)
        top, bottom = parts(*whole)
        if bottom.sum() <= 0:
            return None, None
        at = self._cell_stratum
        rest = parts(*(w[at] - part for w, part in zip(whole, self.tables(totals, self._cell), strict=True)))
        tops = top.sum() + sums(self._cell_cluster, rest[0] - top[at])
        bottoms = bottom.sum() + sums(self._cell_cluster, rest[1] - bottom[at])
        defined = bottoms.min() > 1e-9 * bottom.sum()
        return float(top.sum() / bottom.sum()), tops / bottoms if defined else None

    def difference(self, totals: Floats) -> tuple[float, float | None]:
        """a minus b, and its standard error unless a single cluster decides it."""
        value, left_out = self.pooled(totals, difference_terms)
        assert value is not None
        if left_out is None:
            return value, None
        error = math.sqrt(jackknife(left_out))
        return value, error if error > 1e-10 * np.abs(totals / self.rows.size).max() else 0.0

    def test(self, totals: Floats, squares: Floats, value: float, error: float) -> float:
        """The p-value of a `difference`, given each row's sum of its trials' values and of their squares.

        The score test assumes that all clusters are alike, and the jackknife is too bold when a small group
        happens to show little variation. Each guards against the other's fault, so the larger p counts.
        """
        rows = self.rows
        mean = (sums(rows.stratum, totals) / self._trials)[rows.stratum]
        residuals = totals - rows.size * mean
        spread = squares - 2 * mean * totals + rows.size * mean**2
        variances = ratio(sums(rows.stratum, spread), self._trials - 1)[rows.stratum]
        variance = float((rows.size * self._centred**2) @ variances)
        shared = within_cluster_covariance(residuals, spread, rows.size, self.cluster)
        variance += shared * float((self._net - self._gross).sum())
        scores = sums(self.cluster, self._centred * residuals)
        if abs(value) < 1e-12:
            return 1.0
        by_score = 2 * special.ndtr(-abs(scores.sum()) / math.sqrt(variance)) if variance > 0 else 0.0
        by_jackknife = 2 * special.stdtr(self.df, -abs(value) / error) if error else 0.0
        return float(min(1.0, max(by_score, by_jackknife, self._least_p(scores))))

    def _least_p(self, scores: Floats) -> float:
        """The smallest p that shuffling the conditions' labels could give."""
        if self.crossed:
            return 2.0 ** (1 - int((np.abs(scores) > 1e-12).sum()))
        return 2 / float(special.binom(self.clusters, self._clusters_a))
