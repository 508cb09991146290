"""Tests of whether the differences between conditions change with the level of a factor."""

import warnings
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
from scipy import linalg, sparse, special

from give_analysis.statistics.contrast import placements, within_cluster_covariance
from give_analysis.statistics.pairs import Settings
from give_analysis.statistics.results import Interaction
from give_analysis.statistics.sample import SHARES, Codes, Floats, Sample, renumber, sums

_MOST_TERMS = 200
_MOST_STRATA = 30
_SMALL_CELL = 5
_ROWS_AT_ONCE = 20_000


def interaction(rows: Sample, level: Codes, settings: Settings) -> Interaction:
    """Test that each pair's effect size is the same at every level."""
    if settings.kind in SHARES:
        test, scale, method = _odds_test, "odds ratio", "a score test of equal odds ratios"
        method += " in logistic regression"
    else:
        test, scale = _rank_test, "probability of superiority"
        method = "a score test of equal probabilities of superiority, on ranks within each group"
    if rows.clusters < rows.size.sum():
        method += f", clustered by {settings.cluster_name}"
    caveats, found = [], None
    if len(rows) and np.ptp(rows.total / rows.size) > 0:
        rows, level = replace(rows, condition=renumber(rows.condition)), renumber(level)
        crossing = renumber(rows.condition * (level.max() + 1) + level)
        if crossing.max() >= _MOST_TERMS:
            return Interaction(method, caveats=["The factor has too many levels to test the interaction."])
        if rows.strata > _MOST_STRATA:
            rows = replace(rows, stratum=np.zeros_like(level))
            caveats.append(
                f"The interaction is not adjusted for {settings.stratum_name}: there are too many."
            )
        if np.bincount(crossing).min() < _SMALL_CELL:
            caveats.append(
                f"Some cells have fewer than {_SMALL_CELL} observations, so the test is approximate."
            )
        found = test(rows, level, crossing)
    if found is None:
        return Interaction(method, caveats=["The data are too few or too uniform to test the interaction."])
    statistic, df = found
    return Interaction(method, statistic, df, float(special.chdtrc(df, statistic)), caveats, scale)


def _rank_test(rows: Sample, level: Codes, crossing: Codes) -> tuple[float, int] | None:
    """The chi-square statistic of equal probabilities of superiority, and its degrees of freedom.

    Ranks over all levels would squeeze a difference wherever levels overlap little, and so invent an
    interaction. Each pair is therefore ranked alone, within a level and a stratum. A condition's score at a
    level adds up how far its pairs depart there from their mean over the levels.
    """
    block = level * rows.strata + rows.stratum
    column = np.full((rows.condition.max() + 1, level.max() + 1), -1)
    column[rows.condition, level] = crossing
    # A cluster's influence on the scores is its residuals, by pair and level, times their loadings.
    score, residuals, loadings = np.zeros(crossing.max() + 1), [], []
    for a, b in combinations(range(len(column)), 2):
        in_a, in_b = rows.condition == a, rows.condition == b
        own = np.flatnonzero((in_a | in_b) & (sums(block, in_a) * sums(block, in_b) > 0)[block])
        levels, at = np.unique(level[own], return_inverse=True)
        if len(levels) < 2:
            continue
        group, first = renumber(block[own]), in_a[own]
        size = np.bincount(group)[group]
        values = placements(rows.total[own], group, first)
        centred = first - sums(group, first)[group] / size
        weight = sums(at, centred**2)
        values -= sums(group, values)[group] / size
        parts = centred * (values - centred * (centred @ values) / weight.sum())
        # Fitting a block's mean and the pair's effect shrinks the residuals, which these factors undo.
        restored = parts * np.sqrt(size / (size - 1)) / (1 - centred**2 / weight.sum())
        residuals.append(sparse.csr_array((restored, (rows.cluster[own], at)), (rows.clusters, len(levels))))
        loadings.append(np.zeros((len(levels), len(score))))
        for side, sign in ((a, 1), (b, -1)):
            score[column[side, levels]] += sign * sums(at, parts)
            loadings[-1][:, column[side, levels]] += sign * (np.eye(len(levels)) - weight / weight.sum())
    if not residuals:
        return None
    variance = _gram(sparse.hstack(residuals, format="csr"), np.vstack(loadings))
    inverse, df = linalg.pinvh(variance, atol=1e-9, rtol=1e-10, return_rank=True)
    return (max(0.0, float(score @ inverse @ score)), int(df)) if 0 < df < rows.clusters - 1 else None


def _odds_test(rows: Sample, level: Codes, crossing: Codes) -> tuple[float, int] | None:
    """The chi-square statistic of equal odds ratios, and its degrees of freedom.

    A score test fits only the model without the interaction, and so survives cells that always succeed.
    """
    totals = rows.total
    # Rows that agree in condition, level and stratum share a line of the model.
    _, first, cell = np.unique(crossing * rows.strata + rows.stratum, return_index=True, return_inverse=True)
    main = linalg.orth(np.hstack([_dummies(codes[first]) for codes in (rows.condition, level, rows.stratum)]))
    extra = _dummies(crossing[first])
    if np.linalg.matrix_rank(np.hstack([main, extra])) == main.shape[1]:
        return None
    trials = sums(cell, rows.size)
    fitted = _fit(sums(cell, totals), trials, main)
    live = np.minimum(fitted, 1 - fitted) > 1e-6
    spread = np.sqrt(fitted * (1 - fitted)) * live
    root = (spread * np.sqrt(trials))[:, None]
    extra = extra - main @ np.linalg.lstsq(main * root, extra * root, rcond=1e-9)[0]
    _, strengths, directions = np.linalg.svd(extra * root, full_matrices=False)
    extra = extra @ directions[strengths > 1e-6].T
    df = extra.shape[1]
    if not df or rows.clusters <= df + 1 or rows.size.sum() <= main.shape[1] + df:
        return None

    mean = fitted[cell]
    residuals = (totals - rows.size * mean) * live[cell]
    squares = totals - 2 * mean * totals + rows.size * mean**2
    if squares.sum() < 1e-9:
        return None
    scaled = np.where(live, spread, np.inf)[cell]
    common = within_cluster_covariance(residuals / scaled, squares / scaled**2, rows.size, rows.cluster)
    scores, loads = (
        sparse.csr_array((values, (rows.cluster, cell))) for values in (residuals, rows.size * spread[cell])
    )
    modelled = max(0.0, 1 - common) * (extra * root).T @ (extra * root) + common * _gram(loads, extra)
    score = sums(cell, residuals) @ extra
    # As for pairs, the modelled and the observed variance guard each other.
    statistic = min(float(score @ linalg.pinvh(v) @ score) for v in (modelled, _gram(scores, extra)))
    return max(0.0, statistic), df


def _gram(left: "sparse.csr_array[Any]", right: Floats) -> Floats:
    """Return XᵀX for X = `left @ right`, which has a row for each cluster and is never held whole."""
    parts = (left[start : start + _ROWS_AT_ONCE] @ right for start in range(0, left.shape[0], _ROWS_AT_ONCE))
    return sum((part.T @ part for part in parts), np.zeros((right.shape[1],) * 2))


def _dummies(codes: Codes) -> Floats:
    return np.eye(codes.max() + 1)[codes]


def _fit(totals: Floats, trials: Floats, design: Floats) -> Floats:
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM

    with warnings.catch_warnings(), np.errstate(all="ignore"):
        # Under separation the coefficients run away, but the fitted shares, which alone are used, settle.
        warnings.simplefilter("ignore")
        return np.asarray(GLM(totals / trials, design, Binomial(), var_weights=trials).fit().mu)
