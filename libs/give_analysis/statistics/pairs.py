"""Two conditions compared by the model that suits the measure."""

import math
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from give_analysis.statistics.contrast import Contrast, midranks, odds_terms, placements
from give_analysis.statistics.estimates import (
    FEW,
    UNBOUNDED,
    around,
    effective_size,
    jackknife,
    t_value,
    wilson,
    z_value,
)
from give_analysis.statistics.logistic import exact_logistic
from give_analysis.statistics.results import Interval, Kind, Pair
from give_analysis.statistics.sample import SHARES, Codes, Sample, sums
from give_analysis.statistics.within import compare_within, suits


@dataclass(frozen=True)
class Settings:
    kind: Kind
    alpha: float
    scale: tuple[float, float] | None
    stratum_name: str
    cluster_name: str
    paired: bool = False
    covariates: Codes | None = None
    """A row of level codes for each observation given. With them, pairs are compared within people."""
    covariate_names: tuple[str, ...] = ()


def compare_pair(sample: Sample, names: list[str], a: int, b: int, settings: Settings) -> Pair:
    pair, both, stratum = Pair(names[a], names[b]), f"{names[a]} and {names[b]}", settings.stratum_name
    in_a, in_b = sample.condition == a, sample.condition == b
    if not (in_a.any() and in_b.any()):
        return replace(pair, caveats=["A condition with no observations is not compared."])
    groups, stratum = (
        (sample.cluster, settings.cluster_name) if settings.paired else (sample.stratum, stratum)
    )
    shared = (sums(groups, in_a) * sums(groups, in_b) > 0)[groups]
    if not shared.any():
        return replace(pair, caveats=[f"{both} have no {stratum} in common, so they cannot be compared."])
    caveats = []
    if ((in_a | in_b) & ~shared).any():
        which = "A comparison" if settings.paired else f"The comparison of {both}"
        caveats.append(f"{which} leaves out any {stratum} in which only one was observed.")
    rows = sample.where((in_a | in_b) & shared)
    in_a, found = rows.condition == a, None
    if settings.covariates is not None and suits(rows, in_a):
        covariates = settings.covariates[rows.position]
        if found := compare_within(pair, rows, in_a, covariates, settings.kind, settings.alpha):
            found = replace(found, method=_mixed_method(rows, settings))
        else:
            caveats.append(
                f"The difference between {both} cannot be separated from the effect of "
                f"{' and '.join(settings.covariate_names)}, so their comparison includes that effect."
            )
    pair = found or (_shares if settings.kind in SHARES else _ranks)(pair, Contrast(rows, in_a), settings)
    if pair.p is None:
        caveats.append(f"{both} have too few independent observations for a test.")
    elif settings.kind in SHARES and None in (pair.effect.value, pair.effect.low, pair.effect.high):
        caveats.append(
            "Where a condition (almost) always or never succeeds, an odds ratio or its limits may be "
            "missing: read the difference instead."
        )
    return replace(pair, caveats=caveats)


def _mixed_method(rows: Sample, settings: Settings) -> str:
    terms = ", ".join([settings.stratum_name] * (rows.strata > 1) + list(settings.covariate_names))
    return (
        f"a linear mixed model{' of ranks' * (settings.kind not in SHARES)} with a random intercept for each "
        f"{settings.cluster_name}, fixed effects ({terms}) and cluster-robust errors"
    )


def _method(name: str, contrast: Contrast, settings: Settings) -> str:
    rows = contrast.rows
    if rows.strata > 1:
        name += f", stratified by {settings.stratum_name}"
    if contrast.cluster is not rows.cluster:
        return f"{name}, clustered by {settings.stratum_name}"
    if settings.paired:
        return f"{name}, paired by {settings.cluster_name}"
    if rows.clusters < rows.size.sum():
        return f"{name}, clustered by {settings.cluster_name}"
    return name


def _ranks(pair: Pair, contrast: Contrast, settings: Settings) -> Pair:
    rows, alpha = contrast.rows, settings.alpha
    t = t_value(alpha, contrast.df)
    gap, gap_error = contrast.difference(rows.total)
    ranks = midranks(rows.total, rows.stratum)
    shift, error = contrast.difference(ranks)
    chance = min(1.0, max(0.0, 0.5 + shift))
    if error is None:
        return replace(pair, difference=Interval(gap), effect=Interval(chance))
    # Ranks alone give too small an error when the smaller group is the more varied.
    error = max(error, contrast.difference(placements(rows.total, rows.stratum, contrast.in_a))[1] or 0)
    # Wilson's form keeps the limits between 0 and 1, and apart when the conditions do not overlap.
    size = chance * (1 - chance) * (z_value(alpha) / (t * error)) ** 2 if error else 0
    return replace(
        pair,
        difference=around(gap, t * gap_error, UNBOUNDED) if gap_error else Interval(gap),
        effect=Interval(chance, *wilson(chance, max(size, contrast.fewest_clusters), alpha)),
        p=contrast.test(ranks, ranks**2, shift, error),
        method=_method("a Wilcoxon-type rank test", contrast, settings),
    )


def _shares(pair: Pair, contrast: Contrast, settings: Settings) -> Pair:
    rows, alpha = contrast.rows, settings.alpha
    gap, error = contrast.difference(rows.total)
    pair = replace(pair, difference=_share_difference(contrast, gap, error, alpha))
    if settings.kind == "binary" and (groups := _exact_groups(contrast)) is not None:
        won_a, n_a, won_b, n_b = contrast.tables(rows.total, groups)
        p, odds = exact_logistic(won_a, n_a, won_b, n_b, alpha)
        method = "exact conditional logistic regression"
        if groups is rows.cluster:
            method += f", paired by {settings.cluster_name} (McNemar's test)"
        elif rows.strata > 1:
            method += f", stratified by {settings.stratum_name}"
        return replace(pair, p=p, effect=odds, method=method)
    value, left_out = contrast.pooled(rows.total, odds_terms)
    odds = Interval(value)
    if value and left_out is not None and left_out.min() > 1e-9 * value:
        half = t_value(alpha, contrast.df) * math.sqrt(jackknife(np.log(left_out)))
        if half > 1e-9:
            odds = Interval(value, value * math.exp(-half), value * math.exp(half) if half < 100 else None)
    if error is None:
        return replace(pair, effect=odds)
    return replace(
        pair,
        effect=odds,
        p=contrast.test(rows.total, rows.total, gap, error),
        method=_method("the score test of conditional logistic regression", contrast, settings),
    )


def _exact_groups(contrast: Contrast) -> Codes | None:
    """Groups within which the observations are independent, if the design has them."""
    rows = contrast.rows
    if rows.clusters == len(rows):
        return rows.stratum
    paired = all((sums(rows.cluster, side) == 1).all() for side in (contrast.in_a, ~contrast.in_a))
    if paired and not sums(rows.cluster, np.where(contrast.in_a, rows.stratum, -rows.stratum)).any():
        return rows.cluster
    return None


def _share_difference(contrast: Contrast, gap: float, error: float | None, alpha: float) -> Interval:
    """Jackknife limits, widened to Newcombe's when successes or failures are too few to trust them."""
    rows = contrast.rows
    below = above = t_value(alpha, contrast.df) * error if error else 0.0
    sparse, reaches = not error, []
    for side in (contrast.in_a, ~contrast.in_a):
        one = rows.where(side)
        totals, sizes = sums(one.cluster, one.total), sums(one.cluster, one.size)
        share = float(totals.sum() / sizes.sum())
        low, high = wilson(share, effective_size(totals, sizes, alpha), alpha)
        reaches.append((share - low, high - share))
        sparse |= bool(min((totals > 0).sum(), (totals < sizes).sum()) < FEW)
    if sparse:
        (down_a, up_a), (down_b, up_b) = reaches
        below, above = max(below, math.hypot(down_a, up_b)), max(above, math.hypot(up_a, down_b))
    gap = min(1.0, max(-1.0, gap))
    return Interval(gap, max(-1.0, gap - below), min(1.0, gap + above))
