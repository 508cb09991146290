"""Made-up rating studies and preferences."""

from functools import cache, partial
from itertools import combinations

import numpy as np
from scipy import special, stats

from benchmarks.calibration.checks import Checks, Design, covers, rejects
from give_analysis.statistics import crossed
from give_analysis.statistics.agreement import Level, krippendorff
from give_analysis.statistics.crossed import Score
from give_analysis.statistics.ranking import Contest, Ranking, rank

LIKERT, TOP_HEAVY, RARE = (0.1, 0.3, 0.7, 0.9), (0.03, 0.08, 0.15, 0.35), (0.9,)
"""The share of the answers below each step of a scale."""
STRENGTHS = {"a": -0.3, "b": -0.3, "c": 0.6}


def answers(random: np.random.Generator, items: int, raters: int, alike: float, steps: tuple) -> np.ndarray:
    """Normal impressions of an item, with the correlation `alike`, put on a scale if it has steps."""
    felt = alike**0.5 * random.normal(size=(items, 1)) + (1 - alike) ** 0.5 * random.normal(
        size=(items, raters)
    )
    return np.digitize(special.ndtr(felt), steps) if steps else felt


@cache
def true_alpha(level: Level, alike: float, steps: tuple) -> float:
    """From two answers to each of a million items, without the code under test."""
    given = answers(np.random.default_rng(0), 10**6, 2, alike, steps)
    if level == "nominal":
        chance = 1 - ((np.bincount(given.ravel()) / given.size) ** 2).sum()
        return 1 - (given[:, 0] != given[:, 1]).mean() / chance
    return (stats.spearmanr if level == "ordinal" else stats.pearsonr)(*given.T).statistic


def agreement(level: Level, steps: tuple, items: int, raters: int, alike: float, random) -> Checks:
    found = krippendorff(answers(random, items, raters, alike, steps).tolist(), level)
    return {"Coverage: Krippendorff's alpha": covers(found.alpha, true_alpha(level, alike, steps))}


def impressions(random: np.random.Generator, raters: int, items: int, each: int) -> list[Score]:
    """Uniform from 0 to 1. A fifth of the underlying variance is the rater's, and two fifths the item's."""
    rater = np.repeat(np.arange(raters), each)
    item = random.permutation(items)[np.arange(len(rater)) % items]
    felt = 0.2**0.5 * random.normal(size=raters)[rater] + 0.4**0.5 * random.normal(size=items)[item]
    felt = special.ndtr(felt + 0.4**0.5 * random.normal(size=len(rater)))
    return [Score(*row) for row in zip(felt.tolist(), map(str, rater), map(str, item), strict=True)]


def rated(raters: int, items: int, each: int, steps: tuple, random: np.random.Generator) -> Checks:
    """Odd and even items come from two systems that are equally good."""
    felt = impressions(random, raters, items, each)
    points = [Score(1 + sum(s.value > step for step in steps), s.rater, s.item) for s in felt]
    lowest = [Score(float(s.value == 1), s.rater, s.item) for s in points]
    checks = {
        "Coverage: mean rating": covers(crossed.mean(points, (1, 5)), 5 - sum(steps)),
        "Coverage: share of ratings": covers(crossed.share(lowest), steps[0]),
    }
    for what, scores in (("mean ratings", points), ("shares of ratings", lowest)):
        gap, p = crossed.difference(*([s for s in scores if int(s.item) % 2 == half] for half in (0, 1)))
        checks |= {f"Coverage: difference of {what}": covers(gap, 0), f"False alarms: {what}": rejects(p)}
    return checks


def _contest(number: int, felt: float, ties: float) -> tuple[str, str, float]:
    """One of the three pairs, with a score whose mean is the Bradley-Terry chance."""
    a, b = list(combinations(STRENGTHS, 2))[number % 3]
    chance = special.expit(STRENGTHS[a] - STRENGTHS[b])
    return a, b, 0.5 if abs(felt - chance) < ties / 2 else float(felt < chance)


def _ranked(found: Ranking) -> Checks:
    [strongest] = (each for each in found.strengths if each.name == "c")
    pairs = {"".join(sorted(pair.a + pair.b)): pair for pair in found.pairs}
    chance = special.expit(STRENGTHS[pairs["ac"].a] - STRENGTHS[pairs["ac"].b])
    return {
        "Coverage: Bradley-Terry strength": covers(strongest.strength, STRENGTHS["c"]),
        "Coverage: Bradley-Terry preference": covers(pairs["ac"].chance, chance),
        "False alarms: Bradley-Terry pair": rejects(pairs["ab"].p),
    }


def preferred(people: int, each: int, ties: float, random: np.random.Generator) -> Checks:
    felt = impressions(random, people, people * each, each)
    return _ranked(rank([Contest(*_contest(n, s.value, ties), s.rater) for n, s in enumerate(felt)]))


def compared(raters: int, items: int, each: int, random: np.random.Generator) -> Checks:
    felt = impressions(random, raters, items, each)
    rows = [(*_contest(int(s.item), s.value, 0.1), s) for s in felt]
    return _ranked(crossed.ranking([(a, b, Score(score, s.rater, s.item)) for a, b, score, s in rows]))


DESIGNS: dict[str, Design] = {
    **{
        f"alpha, {what}, {items} items, {raters} raters, correlation {alike}": partial(
            agreement, level, steps, items, raters, alike
        )
        for what, level, steps, sizes in [
            ("Likert", "ordinal", LIKERT, [(10, 3, 0.6), (30, 3, 0.6), (200, 3, 0.6)]),
            ("Likert near its top", "ordinal", TOP_HEAVY, [(10, 2, 0.9), (12, 10, 0.6), (30, 5, 0.2)]),
            ("slider", "interval", (), [(10, 3, 0.97), (10, 2, 0.2), (30, 3, 0.6)]),
            ("three choices", "nominal", (0.5, 0.8), [(10, 2, 0.6), (10, 3, 0.95), (30, 3, 0)]),
            ("10% category", "nominal", RARE, [(10, 3, 0.8), (50, 2, 0.5), (50, 3, 0.8), (50, 5, 0.97)]),
        ]
        for items, raters, alike in sizes
    },
    "6 raters of 10 items": partial(rated, 6, 10, 10, LIKERT),
    "12 raters, 12 items, top-heavy": partial(rated, 12, 12, 6, TOP_HEAVY),
    "20 raters, 24 items, top-heavy": partial(rated, 20, 24, 8, TOP_HEAVY),
    "30 raters, 100 items": partial(rated, 30, 100, 10, LIKERT),
    "preferences of 12 people": partial(preferred, 12, 3, 0.2),
    "preferences of 60 people": partial(preferred, 60, 1, 0),
    "10 raters compare 15 items": partial(compared, 10, 15, 9),
    "18 raters compare 60 items": partial(compared, 18, 60, 10),
}
