"""One condition's share, mean and median, with intervals that allow for clusters."""

import math

import numpy as np
from scipy import special

from give_analysis.statistics.results import Estimate, Interval, Kind
from give_analysis.statistics.sample import SHARES, Floats, Sample, sums

FEW = 10
UNBOUNDED = (-math.inf, math.inf)
_FEWEST_FOR_SKEW = 5
_SLIGHT_SKEW = 0.2
"""Cochran's rule: a t interval holds if the sample is over 25 times its squared skewness."""


def z_value(alpha: float) -> float:
    return float(special.ndtri(1 - alpha / 2))


def t_value(alpha: float, df: float) -> float:
    return float(special.stdtrit(df, 1 - alpha / 2))


def wilson(share: float, n: float, alpha: float) -> tuple[float, float]:
    """Wilson's limits. statsmodels gives the same, but too slowly for every point of a curve."""
    pull = z_value(alpha) ** 2 / n
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = ((share + pull / 2 + side * half) / (1 + pull) for side in (-1, 1))
    return max(0.0, min(low, share)), min(1.0, max(high, share))


def around(value: float, half: float, scale: tuple[float, float]) -> Interval:
    return Interval(value, min(value, max(value - half, scale[0])), max(value, min(value + half, scale[1])))


def skew_of_mean(totals: Floats, sizes: Floats) -> float:
    """The skewness of the pooled mean of these clusters, or 0 if it is slight or they are too few to tell."""
    n, residuals = len(sizes), totals - sizes * totals.sum() / sizes.sum()
    if n < _FEWEST_FOR_SKEW or (squares := float(residuals @ residuals)) == 0:
        return 0.0
    skew = float((residuals**3).sum()) / squares**1.5 * math.sqrt(n * (n - 1)) / (n - 2)
    return skew if abs(skew) > _SLIGHT_SKEW else 0.0


def t_interval(value: float, error: float, t: float, skew: float, scale: tuple[float, float]) -> Interval:
    """A t interval that reaches further on the side of a long tail.

    The extra reach is twice the first term of the t statistic's Edgeworth expansion: a sample that has missed
    the tail, which is when the interval fails, also shows too little skew.
    """
    plain, wide = (around(value, (t + x * (2 * t**2 + 1) / 3) * error, scale) for x in (0, abs(skew)))
    return Interval(value, (wide if skew < 0 else plain).low, (wide if skew > 0 else plain).high)


def jackknife(left_out: Floats) -> float:
    """The variance of a figure, from its values with each cluster left out in turn."""
    return float(left_out.var() * (len(left_out) - 1))


def _mean_variance(totals: Floats, sizes: Floats) -> tuple[float, float]:
    """The variance of the pooled mean of two or more clusters, and its degrees of freedom."""
    variance = jackknife((totals.sum() - totals) / (sizes.sum() - sizes))
    return variance, max(1.0, float(sizes.sum() ** 2 / (sizes**2).sum()) - 1)


def effective_size(totals: Floats, sizes: Floats, alpha: float) -> float:
    """How many independent trials would tell as much about a share as these clusters do."""
    trials = float(sizes.sum())
    if sizes.max() <= 1:
        return trials
    # With no variation to go by, assume the worst: that a cluster's trials all come out alike.
    worst = min(trials, trials**2 / float((sizes**2).sum()))
    share = float(totals.sum()) / trials
    if len(sizes) < 2 or share in (0, 1):
        return worst
    variance, df = _mean_variance(totals, sizes)
    size = min(trials, share * (1 - share) / variance) if variance > 0 else trials
    return max(worst, size * (z_value(alpha) / t_value(alpha, df)) ** 2)


def share_interval(totals: Floats, sizes: Floats, alpha: float) -> Interval:
    share = float(totals.sum() / sizes.sum())
    return Interval(share, *wilson(share, effective_size(totals, sizes, alpha), alpha))


def estimate(name: str, rows: Sample, kind: Kind, alpha: float, scale: tuple[float, float]) -> Estimate:
    n, clusters = len(rows), rows.clusters
    if not n:
        return Estimate(name, 0, 0, Interval(), caveats=[f"{name} has no observations."])
    totals, sizes = sums(rows.cluster, rows.total), sums(rows.cluster, rows.size)
    caveats = []
    if clusters < FEW:
        caveats.append(f"{name} has fewer than {FEW} independent observations, so its figures are rough.")
    if kind in SHARES:
        mean = share_interval(totals, sizes, alpha)
        hits, trials = float(totals.sum()), float(sizes.sum())
        return Estimate(
            name,
            n,
            clusters,
            mean,
            numerator=hits,
            denominator=trials,
            design_effect=trials / effective_size(totals, sizes, alpha),
            caveats=caveats,
        )
    average, varies = float(rows.total.mean()), bool(np.ptp(rows.total) > 0)
    sd = (float(rows.total.std(ddof=1)) if varies else 0.0) if n > 1 else None
    mean, design_effect = Interval(average), 1.0
    if sd and clusters > 1 and np.ptp(totals / sizes) > 1e-9 * sd:
        variance, df = _mean_variance(totals, sizes)
        mean = t_interval(
            average, math.sqrt(variance), t_value(alpha, df), skew_of_mean(totals, sizes), scale
        )
        design_effect = max(1.0, variance * n / sd**2) if clusters < n else 1.0
    else:
        caveats.append(
            f"{name} shows no variation between independent observations: its mean has no interval."
        )
    return Estimate(name, n, clusters, mean, _median(rows, alpha), sd, None, None, design_effect, "", caveats)


def _median(rows: Sample, alpha: float) -> Interval:
    """Limits from order statistics, which assume nothing about the distribution's shape."""
    values = np.sort(rows.total)
    median = float(np.median(values))
    below = (rows.total < median) + (rows.total == median) / 2
    n = int(effective_size(sums(rows.cluster, below), sums(rows.cluster, rows.size), alpha) + 1e-9)
    if 0.5**n > alpha / 2:
        return Interval(median)
    outside = max(0, int(special.bdtrik(alpha / 2, n, 0.5))) * len(values) // n
    return Interval(median, float(values[outside]), float(values[-1 - outside]))
