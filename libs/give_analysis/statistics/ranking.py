"""Bradley-Terry rankings from pairwise preferences. docs/explanation/statistics.md explains the method."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from msgspec import Struct
from scipy import special
from scipy.sparse.csgraph import shortest_path

from give_analysis.statistics.comparison import holm
from give_analysis.statistics.estimates import FEW, t_value, wilson
from give_analysis.statistics.results import Duel, Interval
from give_analysis.statistics.sample import Floats, check_probability


class Contest(Struct, frozen=True, gc=False):
    """One judgement of `a` against `b`. Those of one `cluster` may depend on each other."""

    a: str
    b: str
    score: float
    """1 if `a` was preferred, 0 if `b` was, and 0.5 for a tie."""
    cluster: str | None = None


class Strength(Struct, frozen=True):
    name: str
    strength: Interval
    """In log odds, against the mean of its group. One that is alone in its group has none."""
    wins: int
    ties: int
    losses: int
    group: int
    """From 1. Strengths can be compared only within a group, and sound data make one group."""


class Ranking(Struct, frozen=True):
    strengths: list[Strength]
    """By group, and strongest first."""
    pairs: list[Duel]
    contests: int
    clusters: int
    method: str
    caveats: list[str]


def rank(contests: Sequence[Contest], *, alpha: float = 0.05, cluster_name: str = "participant") -> Ranking:
    check_probability("alpha", alpha)
    if wrong := [c for c in contests if c.score not in (0, 0.5, 1)]:
        raise ValueError(f"{wrong[0]} has a score other than 0, 0.5 or 1")
    contests = [contest for contest in contests if contest.a != contest.b]
    groups, caveats = _groups(contests)
    fits = [_Fit(names, contests, alpha) for names in groups]
    strengths = [
        Strength(name, fit.strength(name), *_record(name, contests), group)
        for group, fit in enumerate(fits, 1)
        for name in sorted(fit.names, key=lambda name: -round(fit.strength(name).value or 0, 9))
    ]
    pairs = [
        fits[a.group - 1].duel(a.name, b.name) if a.group == b.group else _one_sided(a, b, contests, alpha)
        for a, b in combinations(strengths, 2)
    ]
    clusters = len(set(_clusters(contests)))
    if 0 < clusters < FEW:
        caveats.append(f"With fewer than {FEW} {cluster_name}s, the figures are rough.")
    method = (
        "Preferences were ranked by a Bradley-Terry model, with a tie as half a win for each side. Its "
        f"{100 * (1 - alpha):g}% intervals and Holm-corrected tests allow for clustering by {cluster_name}."
    )
    return Ranking(strengths, holm(pairs, alpha), len(contests), clusters, method, caveats)


def _groups(contests: Sequence[Contest]) -> tuple[list[list[str]], list[str]]:
    """Finite strengths exist only where each member has scored against each other one, directly or not."""
    names = sorted({name for contest in contests for name in (contest.a, contest.b)})
    if not names:
        return [], []
    index, scored = {name: i for i, name in enumerate(names)}, np.zeros((len(names), len(names)))
    for contest in contests:
        scored[index[contest.a], index[contest.b]] += contest.score
        scored[index[contest.b], index[contest.a]] += 1 - contest.score
    above, linked = (np.isfinite(shortest_path(scored, directed=way)) for way in (True, False))
    mutual = above & above.T
    order = sorted(range(len(names)), key=lambda i: (linked[i].argmax(), -above[i].sum()))
    groups = dict.fromkeys(tuple(names[j] for j in np.flatnonzero(mutual[i])) for i in order)
    caveats = []
    if not linked.all():
        caveats.append("No chain of comparisons links some of the groups, so their order means nothing.")
    if (linked & ~mutual).any():
        caveats.append(
            "One group won every comparison with another, so no finite strength describes the gap. "
            "Such pairs are judged by their own comparisons, with a sign test."
        )
    return [list(group) for group in groups], caveats


def _clusters(contests: Sequence[Contest]) -> list[int]:
    seen: dict[object, int] = {}
    return [seen.setdefault(i if c.cluster is None else c.cluster, len(seen)) for i, c in enumerate(contests)]


def _record(name: str, contests: Sequence[Contest]) -> tuple[int, int, int]:
    scores = [c.score if c.a == name else 1 - c.score for c in contests if name in (c.a, c.b)]
    return scores.count(1), scores.count(0.5), scores.count(0)


def _one_sided(a: Strength, b: Strength, contests: Sequence[Contest], alpha: float) -> Duel:
    """Between groups, the earlier one has won whenever the two met."""
    n = len(set(_clusters([c for c in contests if {c.a, c.b} == {a.name, b.name}])))
    if not n:
        return Duel(a.name, b.name, Interval())
    return Duel(a.name, b.name, Interval(1.0, *wilson(1, n, alpha)), min(1.0, 2 * 0.5**n))


class _Fit:
    """The maximum-likelihood strengths of one group, which add up to zero."""

    def __init__(self, names: list[str], contests: Sequence[Contest], alpha: float) -> None:
        self.names, self._alpha = names, alpha
        self._unit = dict(zip(names, np.eye(len(names)), strict=True))
        own = [c for c in contests if c.a in self._unit and c.b in self._unit]
        if not own:
            return
        x = np.array([self._unit[c.a] - self._unit[c.b] for c in own])
        y = np.array([c.score for c in own], dtype=float)
        self._theta = np.zeros(len(names))
        for _ in range(200):
            chance = special.expit(x @ self._theta)
            # The constant makes the matrix invertible, and changes no contrast between strengths.
            inverse = np.linalg.inv(x.T * (chance * (1 - chance)) @ x + 1)
            step = inverse @ x.T @ (y - chance)
            if (longest := np.abs(step).max()) < 1e-10:
                break
            self._theta += step / max(1.0, longest)
        cluster = _clusters(own)
        self._df = max(cluster)
        scores = np.zeros((self._df + 1, len(names)))
        np.add.at(scores, cluster, x * (y - chance)[:, None])
        robust = inverse @ scores.T @ scores @ inverse * (self._df + 1) / max(1, self._df)
        # With few clusters the robust variance can vanish by luck, so the model's own is its floor.
        self._covariances = robust, inverse * (float((y != 0.5).mean()) or 1)

    def strength(self, name: str) -> Interval:
        if len(self.names) == 1:
            return Interval()
        return self._contrast(self._unit[name] - 1 / len(self.names))[0]

    def duel(self, a: str, b: str) -> Duel:
        gap, p = self._contrast(self._unit[a] - self._unit[b])
        chances = (None if x is None else float(special.expit(x)) for x in (gap.value, gap.low, gap.high))
        return Duel(a, b, Interval(*chances), p)

    def _contrast(self, weights: Floats) -> tuple[Interval, float | None]:
        value = float(weights @ self._theta)
        if not self._df:
            return Interval(value), None
        error = math.sqrt(max(weights @ covariance @ weights for covariance in self._covariances))
        half = t_value(self._alpha, self._df) * error
        p = 2 * float(special.stdtr(self._df, -abs(value) / error))
        return Interval(value, value - half, value + half), p
