"""Seeded simulations. A rate may pass its level by two standard errors of the simulation."""

import numpy as np
import pytest
from scipy.special import expit

from give_analysis.statistics import Observation, breakdown, compare

RUNS = 200
LIMIT = 0.05 + 2 * (0.05 * 0.95 / RUNS) ** 0.5
KINDS = ["binary", "continuous", "ordinal", "proportion"]


def study(rng, kind, *, people=30, each=1, systems=2, within=False, gain=0.0, twist=0.0, clustered=True):
    """People of varied skill in an easy and a hard world. s0 gains everywhere, and by `twist` in one."""
    person = np.repeat(np.arange(people), each)
    system = (np.arange(len(person)) if within else person) % systems
    world = rng.integers(2, size=len(person))
    skill = 1.5 * rng.normal(size=people)[person] + world - 0.5 + (system == 0) * (gain + twist * world)
    latent = skill + rng.logistic(size=len(person))
    values = {
        "binary": latent > 0,
        "continuous": np.exp(latent / 2),
        "ordinal": 1 + np.digitize(latent, [-3, -1, 1, 3]),
        "proportion": rng.binomial(6, expit(skill)),
    }[kind]
    return [
        Observation(float(v), f"s{s}", f"w{w}", f"p{p}" if clustered else None, 6)
        for v, s, w, p in zip(values, system, world, person, strict=True)
    ]


def called_different(kind, runs=RUNS, **design):
    rng = np.random.default_rng(0)
    results = (compare(study(rng, kind, **design), kind) for _ in range(runs))
    return np.mean([any(pair.differs for pair in result.pairs) for result in results])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "design",
    [{"systems": 3, "people": 45}, {"people": 12, "each": 8}, {"people": 12, "each": 4, "within": True}],
    ids=["independent", "clustered", "within"],
)
def test_identical_systems_are_rarely_called_different(kind, design):
    assert called_different(kind, **design) <= LIMIT


@pytest.mark.parametrize("kind", ["binary", "ordinal"])
def test_ignoring_clusters_would_exceed_the_level(kind):
    assert called_different(kind, runs=80, people=12, each=8, clustered=False) > 2 * LIMIT


@pytest.mark.parametrize("kind", KINDS)
def test_a_planted_difference_is_found(kind):
    assert called_different(kind, runs=20, people=160, gain=2) >= 0.9
    assert called_different(kind, runs=20, people=40, each=4, within=True, gain=2) >= 0.9


@pytest.mark.parametrize(("kind", "truth", "null"), [("binary", 0.5, 1), ("ordinal", 3, 0.5)])
def test_intervals_cover_on_clustered_data(kind, truth, null):
    rng, covered = np.random.default_rng(0), []
    for _ in range(RUNS):
        result = compare(study(rng, kind, each=4), kind)
        checks = (
            (result.estimates[0].mean, truth),
            (result.pairs[0].difference, 0),
            (result.pairs[0].effect, null),
        )
        covered.append([interval.low <= value <= interval.high for interval, value in checks])
    assert np.mean(covered, axis=0).min() >= 1 - LIMIT


@pytest.mark.parametrize("kind", ["binary", "ordinal"])
def test_an_interaction_is_found_only_where_it_was_planted(kind):
    rng = np.random.default_rng(0)

    def found(**design):
        rows = study(rng, kind, each=3, **design)
        return breakdown(rows, kind, [row.stratum for row in rows]).interaction.p < 0.05

    assert np.mean([found(people=40, gain=1) for _ in range(100)]) <= 0.05 + 2 * (0.05 * 0.95 / 100) ** 0.5
    assert all(found(people=300, gain=-1.5, twist=3) for _ in range(3))
