"""Made-up studies in which a person meets several systems, in a balanced order, and learns on the way."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import permutations

import numpy as np
from scipy import stats

from benchmarks.calibration.checks import Checks, Design, covers, rejects
from benchmarks.calibration.games import Values, likert, shares, successes, times
from give_analysis.statistics import Kind, Observation, breakdown, compare, people_needed
from give_analysis.statistics.sample import SHARES


@dataclass(frozen=True)
class Crossover:
    kind: Kind
    values: Values
    people: int
    gain: float = 0.0
    """Of each system over the one before it."""
    learning: float = 0.5
    """The gain of each place in the order over the one before it."""
    leave: float = 0.0
    """The share who leave after one episode: the unlucky ones, and mostly from the first system."""
    systems: int = 2
    worlds: int = 3
    correlation: float = 0.5

    def draw(self, random: np.random.Generator) -> tuple[np.ndarray, ...]:
        """Each episode's value, trials, system, world, person and place. A person has two."""
        orders = np.array(list(permutations(range(self.systems), 2)))
        system = orders[np.arange(self.people) % len(orders)]
        person, place = np.indices(system.shape)
        world = (random.integers(self.worlds, size=(self.people, 1)) + place) % self.worlds
        luck = self.correlation**0.5 * random.normal(size=(self.people, 1))
        luck = luck + (1 - self.correlation) ** 0.5 * random.normal(size=system.shape)
        value = self.values(luck, self.gain * system + self.learning * place, world).astype(float)
        trials = np.ones(system.shape)
        if self.kind == "proportion":
            trials = random.geometric(1 / 12, system.shape)
            value = random.binomial(trials, value)
        risk = self.leave * np.where(system == 0, 1.5, 0.5) * np.where(luck > 0, 1.5, 0.5)
        stays = (place == 0) | (random.random(self.people) >= risk[:, 0])[:, None]
        return tuple(column[stays] for column in (value, trials, system, world, person, place))

    @cached_property
    def truth(self) -> tuple[float, float]:
        """The difference and the effect size of the first two systems, had nobody left."""
        if not self.gain:
            return 0, 1 if self.kind in SHARES else 0.5
        value, trials, system, world, *_ = replace(self, people=600_000, leave=0).draw(
            np.random.default_rng(0)
        )
        a, b = (value[system == s].sum() / trials[system == s].sum() for s in (0, 1))
        if self.kind in SHARES:
            return a - b, a * (1 - b) / (b * (1 - a))
        cells = [[value[(system == s) & (world == w)] for s in (0, 1)] for w in range(self.worlds)]
        return a - b, np.mean([stats.mannwhitneyu(x, y).statistic / len(x) / len(y) for x, y in cells])

    def observations(self, random: np.random.Generator, *, by_place: bool = False) -> list[Observation]:
        rows = zip(*(column.tolist() for column in self.draw(random)), strict=True)
        if by_place:
            return [Observation(v, f"{at}", f"{s} {w}", f"p{p}", n, (f"{s}",)) for v, n, s, w, p, at in rows]
        return [Observation(v, f"s{s}", f"w{w}", f"p{p}", n, (f"{at}",)) for v, n, s, w, p, at in rows]

    def __call__(self, random: np.random.Generator) -> Checks:
        result = compare(self.observations(random), self.kind, covariates=["position"])
        pair, (difference, effect) = result.pairs[0], self.truth
        return {
            "Coverage: difference, within people": covers(pair.difference, difference),
            "Coverage: effect size, within people": covers(pair.effect, effect),
            "False alarms: pair, within people": None if self.gain else rejects(pair.p),
        }


def no_order_effect(study: Crossover, random: np.random.Generator) -> Checks:
    result = compare(study.observations(random, by_place=True), study.kind, covariates=["system"])
    return {"False alarms: order effect": rejects(result.pairs[0].p)}


def no_carry_over(study: Crossover, random: np.random.Generator) -> Checks:
    rows = study.observations(random)
    found = breakdown(rows, study.kind, [row.covariates[0] for row in rows], factor="position")
    return {"False alarms: interaction with the order": rejects(found.interaction.p)}


def planned_means(systems: int, random: np.random.Generator) -> Checks:
    gap = 0.5 if systems == 2 else 0.8
    people = people_needed(gap, sd=1, conditions=systems, each=2, correlation=0.5).total
    study = Crossover("continuous", lambda luck, gain, _: luck + gain, people, gap, 0.2, 0, systems, 2)
    pair = compare(study.observations(random), "continuous", covariates=["position"]).pairs[0]
    return {"Power: planned people, within people": pair.p < 0.05 / (systems * (systems - 1) / 2)}


def planned_shares(a: float, b: float, correlation: float, random: np.random.Generator) -> Checks:
    people = people_needed(b - a, baseline=a, each=2, correlation=correlation).total
    both = a * b + correlation * (a * (1 - a) * b * (1 - b)) ** 0.5
    drawn = random.choice(4, people, p=[1 - a - b + both, a - both, b - both, both]).tolist()
    rows = [
        Observation(float(wins >> s & 1), f"s{s}", "", f"p{p}", 1, (f"{(p + s) % 2}",))
        for p, wins in enumerate(drawn)
        for s in (0, 1)
    ]
    found = compare(rows, "binary", covariates=["position"])
    return {"Power: planned people, within people": found.pairs[0].differs}


DESIGNS: dict[str, Design] = {
    "crossover, success, 16 people": Crossover("binary", successes, 16),
    "crossover, success, 60 people, 30% leave": Crossover("binary", successes, 60, leave=0.3),
    "crossover, 90% success, 40 people": Crossover("binary", partial(successes, odds=1), 40, 0.8),
    "crossover, proportion, 30 people": Crossover("proportion", shares, 30, leave=0.2),
    "crossover, times, 12 people": Crossover("continuous", times, 12, learning=-0.3),
    "crossover, times, 40 people, 30% leave": Crossover("continuous", times, 40, 0.26, -0.3, 0.3),
    "crossover, Likert, 2 of 3 systems, 30% leave": Crossover("ordinal", likert, 48, leave=0.3, systems=3),
    "crossover, order of successes": partial(
        no_order_effect, Crossover("binary", successes, 40, 0.8, 0, 0.2)
    ),
    "crossover, order of times": partial(no_order_effect, Crossover("continuous", times, 30, 0.26, 0, 0.2)),
    "crossover, carry-over in times": partial(no_carry_over, Crossover("continuous", times, 40, 0.26, -0.3)),
    "crossover, plan for 0.5 standard deviations": partial(planned_means, 2),
    "crossover, plan for 50% against 70%": partial(planned_shares, 0.5, 0.7, 0.3),
    "crossover, plan for 60% against 95%": partial(planned_shares, 0.6, 0.95, 0.2),
    "crossover, plan for 2 of 3 systems": partial(planned_means, 3),
}
