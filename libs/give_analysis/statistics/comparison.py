"""One measure over all conditions: estimates, pairwise tests, Holm's correction and letters."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from give_analysis.statistics.estimates import UNBOUNDED, estimate
from give_analysis.statistics.letters import letter_groups
from give_analysis.statistics.pairs import Settings, compare_pair
from give_analysis.statistics.results import Comparison, Duel, Gap, Kind, Pair
from give_analysis.statistics.sample import SHARES, Columns, Observations, Sample, check_probability, read

P = TypeVar("P", Pair, Duel, Gap)


def compare(
    observations: Observations,
    kind: Kind,
    *,
    conditions: Sequence[str] | None = None,
    alpha: float = 0.05,
    scale: tuple[float, float] | None = None,
    stratum_name: str = "world",
    cluster_name: str = "participant",
    paired: bool = False,
    covariates: Sequence[str] = (),
) -> Comparison:
    """Estimate a measure in each condition and test every pair.

    `conditions` sets the order, and may name some that have no observations. `scale` holds the least and
    greatest possible values, which no mean's interval then passes. The two names are used in the wording.
    If `paired`, two conditions are compared on just the clusters that both have.

    `covariates` names those that each observation has. With any, two conditions that the same people met
    are compared by a mixed model, which also uses the people who met only one.
    """
    given, codes = Columns.of(observations), None
    sample, names = read(given, kind, conditions)
    if covariates and len(given.value):
        if len(given.covariates) != len(covariates):
            raise ValueError(f"each observation needs a level for each of {', '.join(covariates)}")
        codes = np.column_stack(given.covariates).astype(int)
    settings = Settings(kind, alpha, scale, stratum_name, cluster_name, paired, codes, tuple(covariates))
    return compare_sample(sample, names, settings)


def compare_sample(sample: Sample, names: list[str], settings: Settings) -> Comparison:
    kind, alpha = settings.kind, settings.alpha
    check_probability("alpha", alpha)
    scale = settings.scale or ((0.0, math.inf) if kind == "count" else UNBOUNDED)
    estimates = [
        estimate(name, sample.where(sample.condition == code), kind, alpha, scale)
        for code, name in enumerate(names)
    ]
    pairs = [compare_pair(sample, names, a, b, settings) for a, b in combinations(range(len(names)), 2)]
    pairs = holm(pairs, alpha)
    seen = [e.condition for e in sorted(estimates, key=lambda e: -(e.mean.value or 0)) if e.n]
    caveats = [caveat for e in estimates for caveat in e.caveats] + [c for p in pairs for c in p.caveats]
    if len(seen) < 2:
        caveats.append("Fewer than two conditions have observations, so nothing is compared.")
    else:
        letters = letter_groups(seen, [(pair.a, pair.b) for pair in pairs if pair.differs])
        estimates = [replace(e, letters=letters.get(e.condition, "")) for e in estimates]
    return Comparison(
        kind=kind,
        alpha=alpha,
        estimates=estimates,
        pairs=pairs,
        effect_name="odds ratio" if kind in SHARES else "probability of superiority",
        interval_method=_interval_method(sample, names, settings),
        test_method=_test_method(pairs, alpha),
        caveats=list(dict.fromkeys(caveats)),
    )


def holm(pairs: list[P], alpha: float) -> list[P]:
    """statsmodels gives the same, but collects garbage on each call, which takes longer than all else."""
    tested = sorted((pair.p, index) for index, pair in enumerate(pairs) if pair.p is not None)
    corrected, adjusted = list(pairs), 0.0
    for rank, (p, index) in enumerate(tested):
        adjusted = min(1.0, max(adjusted, p * (len(tested) - rank)))
        corrected[index] = replace(pairs[index], p_holm=adjusted, differs=adjusted < alpha)
    return corrected


def _interval_method(sample: Sample, names: list[str], settings: Settings) -> str:
    level = f"{100 * (1 - settings.alpha):g}%"
    if settings.kind in SHARES:
        text = f"Shares have {level} Wilson intervals"
    else:
        text = f"Means have {level} t intervals, lengthened towards any long tail, "
        text += "and medians have intervals from order statistics"
    if len(np.unique(sample.cluster * len(names) + sample.condition)) < sample.size.sum():
        text += f", allowing for clustering by {settings.cluster_name}"
    return text + "."


def _test_method(pairs: list[Pair], alpha: float) -> str:
    methods = dict.fromkeys(pair.method for pair in pairs if pair.p is not None)
    if not methods:
        return "No test was possible."
    return (
        f"Pairs were compared by {', or by '.join(methods)}. Tests were two-sided at the {100 * alpha:g}% "
        "level, with Holm's correction within each measure."
    )
