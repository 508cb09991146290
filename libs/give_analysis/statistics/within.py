"""Two conditions compared within people, by a mixed model that allows for the world and the order."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy import special

from give_analysis.statistics.contrast import midranks
from give_analysis.statistics.estimates import FEW, UNBOUNDED, around, t_value, wilson, z_value
from give_analysis.statistics.mixed import Coefficient, fit, fixed_effects
from give_analysis.statistics.results import Interval, Kind, Pair
from give_analysis.statistics.sample import SHARES, Codes, Floats, Sample, sums

FEWEST_PAIRED = 6
"""With fewer people on both sides, their pairs cannot show a difference at the 5% level."""
MOST_STRATA = 60


def suits(rows: Sample, in_a: NDArray[np.bool_]) -> bool:
    """Say whether enough people met both conditions, and the strata are few enough to have a term each."""
    paired = int((sums(rows.cluster, in_a) * sums(rows.cluster, ~in_a) > 0).sum())
    return paired >= FEWEST_PAIRED and rows.strata <= min(MOST_STRATA, len(rows) / 3)


def compare_within(
    pair: Pair, rows: Sample, in_a: NDArray[np.bool_], covariates: Codes, kind: Kind, alpha: float
) -> Pair | None:
    """Fill in the pair's figures. Returns None if the conditions cannot be told from the covariates."""
    design = fixed_effects(in_a.astype(float), np.column_stack([rows.stratum, covariates]))
    if design is None:
        return None
    values = _linearised(rows, in_a) if kind == "proportion" else rows.total
    gap = fit(values, design, rows.cluster)
    tested = gap = _allowing_for_trials(gap, rows, in_a) if kind == "proportion" else gap
    half = t_value(alpha, gap.df) * gap.error
    if kind in SHARES:
        # When few people differ, their spread says too little. The floor is that of one more who does.
        if _informative(rows, in_a) < FEW:
            half = float(np.hypot(half, z_value(alpha) ** 2 / rows.clusters))
        difference = around(min(1.0, max(-1.0, gap.value)), half, (-1, 1))
        effect = _odds_ratio(difference, float(values[in_a].mean() + values[~in_a].mean()) / 2)
    else:
        difference = around(gap.value, half, UNBOUNDED) if half else Interval(gap.value)
        tested = fit(midranks(values, rows.stratum), design, rows.cluster)
        effect = _superiority(tested, rows.clusters, alpha)
    p = max(_p(tested), min(1.0, 2.0 ** (1 - _informative(rows, in_a))))
    correlation = gap.correlation if gap.error else None
    return replace(pair, difference=difference, effect=effect, p=p, correlation=correlation)


def _p(found: Coefficient) -> float:
    if abs(found.value) < 1e-9:
        return 1.0
    return float(2 * special.stdtr(found.df, -abs(found.value) / found.error)) if found.error else 0.0


def _informative(rows: Sample, in_a: NDArray[np.bool_]) -> int:
    """Count the people whose labels would matter if they were swapped. It bounds the least p."""
    shares = rows.total / rows.size
    n_a, n_b = sums(rows.cluster, in_a), sums(rows.cluster, ~in_a)
    lead = sums(rows.cluster, shares * in_a) * n_b - sums(rows.cluster, shares * ~in_a) * n_a
    unusual = sums(rows.cluster, shares != np.median(shares)) > 0
    return int(np.where(n_a * n_b > 0, np.abs(lead) > 1e-12, unusual).sum())


def _linearised(rows: Sample, in_a: NDArray[np.bool_]) -> Floats:
    """Give each episode a value, such that a side's mean is its pooled share and has that share's error."""
    values = np.empty(len(rows))
    for side in (in_a, ~in_a):
        total, size = rows.total[side], rows.size[side]
        share = total.sum() / size.sum()
        values[side] = share + (total - share * size) / size.mean()
    return values


def _allowing_for_trials(gap: Coefficient, rows: Sample, in_a: NDArray[np.bool_]) -> Coefficient:
    """Widen the error where a few people have most of the trials, which the model takes for equal weights."""
    trials = [sums(rows.cluster, rows.size * side) for side in (in_a, ~in_a)]
    people = max(2.0, min(float(own.sum() ** 2 / (own @ own)) for own in trials))
    return gap._replace(error=gap.error * people / (people - 1), df=min(gap.df, people - 1))


def _odds_ratio(difference: Interval, middle: float) -> Interval:
    """Turn a difference and its limits into the odds ratios of two shares that lie evenly round `middle`."""

    def odds(gap: float | None) -> float | None:
        a, b = (min(1.0, max(0.0, middle + sign * (gap or 0) / 2)) for sign in (1, -1))
        return a * (1 - b) / (b * (1 - a)) if b * (1 - a) > 1e-9 else None

    if not 1e-9 < middle < 1 - 1e-9:
        return Interval()
    return Interval(odds(difference.value), odds(difference.low), odds(difference.high))


def _superiority(ranks: Coefficient, people: int, alpha: float) -> Interval:
    chance, half = min(1.0, max(0.0, 0.5 + ranks.value)), t_value(alpha, ranks.df) * ranks.error
    size = chance * (1 - chance) * (z_value(alpha) / half) ** 2 if half else 0
    return Interval(chance, *wilson(chance, max(size, people), alpha))
