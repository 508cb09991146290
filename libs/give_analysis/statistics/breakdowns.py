"""A measure split by a factor, and a test of whether the factor changes the differences."""

import warnings
from collections.abc import Sequence

import numpy as np
from scipy import linalg, sparse, special

from give_analysis.statistics.comparison import compare_sample
from give_analysis.statistics.contrast import midranks, within_cluster_covariance
from give_analysis.statistics.pairs import Settings
from give_analysis.statistics.results import Breakdown, Interaction, Kind, Level, Observation
from give_analysis.statistics.sample import SHARES, Codes, Floats, Sample, read, renumber, sums

_MOST_TERMS = 200
_MOST_STRATA = 30
_SMALL_CELL = 5


def breakdown(
    observations: Sequence[Observation],
    kind: Kind,
    levels: Sequence[str | None],
    *,
    factor: str = "world",
    conditions: Sequence[str] | None = None,
    alpha: float = 0.05,
    scale: tuple[float, float] | None = None,
    stratum_name: str = "world",
    cluster_name: str = "participant",
    paired: bool = False,
) -> Breakdown:
    """`compare` within each level of a factor. `levels` holds each observation's, or None if unknown."""
    if len(levels) != len(observations):
        raise ValueError(f"{len(observations)} observations need as many levels, not {len(levels)}")
    settings = Settings(kind, alpha, scale, stratum_name, cluster_name, paired)
    sample, names = read(observations, kind, conditions)
    own = [levels[position] for position in sample.position.tolist()]
    index = {label: code for code, label in enumerate(sorted({x for x in own if x is not None}))}
    level = np.array([-1 if label is None else index[label] for label in own], dtype=int)
    caveats = ["Holm's correction applies within each level, not across them."]
    if unknown := int((level < 0).sum()):
        caveats.append(f"Observations with no value for {factor} are left out: {unknown} of {len(sample)}.")
    return Breakdown(
        factor,
        [Level(x, compare_sample(sample.where(level == code), names, settings)) for x, code in index.items()],
        _interaction(sample.where(level >= 0), level[level >= 0], settings),
        caveats,
    )


def _interaction(rows: Sample, level: Codes, settings: Settings) -> Interaction:
    """A score test, which fits only the model without the interaction and so survives all-success cells."""
    shares = settings.kind in SHARES
    method = f"a score test in logistic regression{'' if shares else ' on ranks'}"
    if rows.clusters < rows.size.sum():
        method += f", clustered by {settings.cluster_name}"
    untestable = Interaction(method, caveats=["The data are too few or too uniform to test the interaction."])
    if not len(rows) or np.ptp(rows.total / rows.size) == 0:
        return untestable
    condition = renumber(rows.condition)
    crossing = renumber(condition * (level.max() + 1) + level)
    if crossing.max() >= _MOST_TERMS:
        return Interaction(method, caveats=["The factor has too many levels to test the interaction."])
    caveats = []
    stratum = rows.stratum
    if rows.strata > _MOST_STRATA:
        stratum = np.zeros_like(stratum)
        caveats.append(f"The interaction is not adjusted for {settings.stratum_name}: there are too many.")
    if np.bincount(crossing).min() < _SMALL_CELL:
        caveats.append(f"Some cells have fewer than {_SMALL_CELL} observations, so the test is approximate.")
    totals = rows.total if shares else midranks(rows.total, np.zeros_like(level))

    # Rows that agree in condition, level and stratum share a line of the model.
    _, first, cell = np.unique(crossing * rows.strata + stratum, return_index=True, return_inverse=True)
    main = linalg.orth(np.hstack([_dummies(codes[first]) for codes in (condition, level, stratum)]))
    extra = _dummies(crossing[first])
    if np.linalg.matrix_rank(np.hstack([main, extra])) == main.shape[1]:
        return untestable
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
        return untestable

    mean = fitted[cell]
    residuals = (totals - rows.size * mean) * live[cell]
    squares = (totals if shares else totals**2) - 2 * mean * totals + rows.size * mean**2
    if squares.sum() < 1e-9:
        return untestable
    scaled = np.where(live, spread, np.inf)[cell]
    common = within_cluster_covariance(residuals / scaled, squares / scaled**2, rows.size, rows.cluster)
    freedom = max(1.0, trials[live].sum() - main.shape[1])
    dispersion = 1.0 if shares else float((squares / scaled**2).sum()) / freedom
    scores, loads = (
        sparse.csr_array((values, (rows.cluster, cell))) @ extra
        for values in (residuals, rows.size * spread[cell])
    )
    modelled = max(0.0, dispersion - common) * (extra * root).T @ (extra * root) + common * loads.T @ loads
    score = scores.sum(axis=0)
    # As for pairs, the modelled and the observed variance guard each other.
    statistic = min(float(score @ linalg.pinvh(v) @ score) for v in (modelled, scores.T @ scores))
    statistic = max(0.0, statistic)
    return Interaction(method, statistic, df, float(special.chdtrc(df, statistic)), caveats)


def _dummies(codes: Codes) -> Floats:
    return np.eye(codes.max() + 1)[codes]


def _fit(totals: Floats, trials: Floats, design: Floats) -> Floats:
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM

    with warnings.catch_warnings(), np.errstate(all="ignore"):
        # Under separation the coefficients run away, but the fitted shares, which alone are used, settle.
        warnings.simplefilter("ignore")
        return np.asarray(GLM(totals / trials, design, Binomial(), var_weights=trials).fit().mu)
