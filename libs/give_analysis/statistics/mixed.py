"""A linear mixed model with a random intercept for each person, for people who meet both conditions."""

import math
from typing import NamedTuple

import numpy as np
from scipy import optimize

from give_analysis.statistics.sample import Codes, Floats, renumber

_MOST_CORRELATION = 0.999
_TINY = 1e-9


class Coefficient(NamedTuple):
    value: float
    error: float
    df: float
    correlation: float
    """Between two episodes of one person, after the fixed effects."""


def fixed_effects(side: Floats, terms: Codes) -> Floats | None:
    """Make the design matrix: an orthonormal basis for the terms' levels, then what they leave of `side`.

    `terms` has a column of level codes for each term. Returns None if the terms determine `side`.
    """
    dummies = np.hstack([codes[:, None] == np.arange(codes.max() + 1) for codes in map(renumber, terms.T)])
    basis, weights, _ = np.linalg.svd(dummies.astype(float), full_matrices=False)
    basis = basis[:, weights > _TINY * weights[0]]
    rest = side - basis @ (basis.T @ side)
    return np.column_stack([basis, rest]) if rest @ rest > _TINY else None


def fit(values: Floats, design: Floats, person: Codes) -> Coefficient:
    """Estimate the last column's coefficient, as statsmodels' `MixedLM` does by REML.

    `MixedLM` loops over people in Python, which is too slow for every measure and pair of a report. With one
    random intercept the model is least squares, once a part of each person's mean has been taken off.
    """
    from statsmodels.regression.linear_model import OLS

    spread = float(values.std()) or 1.0
    data, sizes = np.column_stack([design, (values - values.mean()) / spread]), np.bincount(person)
    totals = np.zeros((len(sizes), data.shape[1]))
    np.add.at(totals, person, data)
    correlation = _correlation(data, totals, sizes)
    part = 1 - np.sqrt((1 - correlation) / (1 + (sizes - 1) * correlation))
    whitened = data - (totals * (part / sizes)[:, None])[person]
    model = OLS(whitened[:, -1], whitened[:, :-1], hasconst=False)
    found = model.fit()
    error, df = _robust_error(model.exog, model.pinv_wexog, found.resid, person)
    return Coefficient(spread * float(found.params[-1]), spread * error * (error > _TINY), df, correlation)


def _correlation(data: Floats, totals: Floats, sizes: Codes) -> float:
    """Maximise the restricted likelihood. The last column of `data` has the values."""
    distinct, people = np.unique(sizes, return_counts=True)
    between = np.array([totals[sizes == size].T @ totals[sizes == size] for size in distinct])
    squares, free = data.T @ data + _TINY * np.eye(data.shape[1]), len(data) - data.shape[1] + 1

    def deviance(correlation: float) -> float:
        ratio = correlation / (1 - correlation)
        reduced = squares - (between.T @ (ratio / (1 + distinct * ratio)))
        logs = np.log(np.linalg.cholesky(reduced).diagonal())
        return float(2 * (logs[:-1].sum() + free * logs[-1]) + people @ np.log1p(distinct * ratio))

    return float(optimize.minimize_scalar(deviance, bounds=(0, _MOST_CORRELATION), method="bounded").x)


def _robust_error(design: Floats, inverse: Floats, residuals: Floats, person: Codes) -> tuple[float, float]:
    """Give Bell and McCaffrey's robust error (CR2) of the last coefficient, and its degrees of freedom.

    The error holds even if the values are not normal, or not equally variable.
    """
    order, sizes = np.argsort(person, kind="stable"), np.bincount(person)
    starts, basis = sizes.cumsum() - sizes, np.linalg.qr(design)[0]
    variance, own, shared = 0.0, [], []
    for size in np.unique(sizes):
        rows = order[starts[sizes == size][:, None] + np.arange(size)]
        block = basis[rows]
        roots, vectors = np.linalg.eigh(np.eye(size) - block @ block.transpose(0, 2, 1))
        scaled = np.einsum("pij,pi->pj", vectors, inverse[-1][rows]) / np.sqrt(roots.clip(_TINY))
        weights = np.einsum("pij,pj->pi", vectors, scaled * (roots > _TINY))
        variance += float(((weights * residuals[rows]).sum(axis=1) ** 2).sum())
        own.append((weights**2).sum(axis=1))
        shared.append(np.einsum("pi,pik->pk", weights, block))
    diagonal, links = np.concatenate(own), np.vstack(shared)
    overlap = (links**2).sum(axis=1)
    square = diagonal @ (diagonal - 2 * overlap) + ((links.T @ links) ** 2).sum()
    return math.sqrt(variance), max(
        1.0, float((diagonal - overlap).sum() ** 2 / square)
    ) if square > 0 else 1.0
