"""Made-up studies that compare systems by episode: the hunt, dialogs and the automatic tasks."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from scipy import special, stats

from benchmarks.calibration.checks import Checks, Design, covers, rejects
from give_analysis.statistics import Kind, Observation, compare, sample_size, success_curves
from give_analysis.statistics.interaction import interaction
from give_analysis.statistics.pairs import Settings
from give_analysis.statistics.sample import SHARES, read

MEDIANS = np.array([100, 140, 300])
"""Seconds, by world."""
Values = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""From each episode's standard normal luck, its system's gain and its world to its value."""


def times(luck, gain, world, sigma=0.5):
    return MEDIANS[world] * np.exp(gain + sigma * luck)


def unequal_spreads(luck, gain, world):
    return 100 + 20 * world + luck * np.where(gain > 0, 20, 5)


def successes(luck, gain, world, odds=0.0):
    return special.ndtr(luck) < special.expit(odds + gain + 0.7 * world)


def likert(luck, gain, world, centre=0.0):
    return 1 + np.digitize(luck + gain + centre, [-1.5, -0.5, 0.5, 1.5])


def counts(luck, gain, world):
    """Mostly none or one, as of requests for help."""
    return np.floor(np.log(special.ndtr(luck)) / np.log(special.expit(gain - 0.5)))


def shares(luck, gain, world, odds=0.0):
    return special.expit(odds + gain + 0.5 * world + luck)


@dataclass(frozen=True)
class Study:
    kind: Kind
    values: Values
    people: tuple[int, ...]
    """How many meet each system. With `within`, the first number of people meet all."""
    gain: float = 0.0
    """Of each system over the one before it."""
    worlds: int = 3
    each: int = 1
    """Episodes by one person with one system. Half of the variance of their luck is the person's."""
    within: bool = False

    def draw(self, random: np.random.Generator) -> tuple[np.ndarray, ...]:
        """Each episode's value, trials, system, world and person."""
        system = np.repeat(np.arange(len(self.people)), self.people)
        person = np.arange(len(system)) % (self.people[0] if self.within else len(system))
        system, person = np.repeat(system, self.each), np.repeat(person, self.each)
        luck = random.normal(size=len(person))
        if self.within or self.each > 1:
            luck = (luck + random.normal(size=len(person))[person]) / 2**0.5
        world = random.integers(self.worlds, size=len(person))
        value, trials = self.values(luck, self.gain * system, world).astype(float), np.ones(len(person))
        if self.kind == "proportion":
            trials = random.geometric(1 / 12, len(person))
            value = random.binomial(trials, value)
        return value, trials, system, world, person

    def observations(self, random: np.random.Generator) -> list[Observation]:
        rows = zip(*(column.tolist() for column in self.draw(random)), strict=True)
        return [Observation(value, f"s{s}", f"w{w}", f"p{p}", trials) for value, trials, s, w, p in rows]

    @cached_property
    def truth(self) -> dict[str, float]:
        """The first system's figures, alone and against the second, in a million episodes each."""
        huge = replace(self, people=(10**6 // self.each,) * 2)
        value, trials, system, world, _ = huge.draw(np.random.default_rng(0))
        cells = [[(system == s) & (world == w) for w in range(self.worlds)] for s in (0, 1)]
        a, b = (np.array([value[cell].sum() / trials[cell].sum() for cell in own]) for own in cells)
        if self.kind in SHARES:
            effect = (a * (1 - b)).sum() / (b * (1 - a)).sum()
        else:
            pairs = [(value[x][:200_000], value[y][:200_000]) for x, y in zip(*cells, strict=True)]
            effect = np.mean([stats.mannwhitneyu(x, y).statistic / len(x) / len(y) for x, y in pairs])
        if not self.gain:
            b, effect = a, 1 if self.kind in SHARES else 0.5
        median = np.median(value[system == 0])
        return {"mean": a.mean(), "median": median, "difference": (a - b).mean(), "effect": effect}

    def __call__(self, random: np.random.Generator) -> Checks:
        result = compare(self.observations(random), self.kind, paired=self.within and self.worlds == 1)
        first, pair, truth = result.estimates[0], result.pairs[0], self.truth
        what = "share" if self.kind in SHARES else "mean"
        checks = {
            f"Coverage: {what}": covers(first.mean, truth["mean"]),
            "Coverage: median": covers(first.median, truth["median"]),
            f"Coverage: difference of {what}s": covers(pair.difference, truth["difference"]),
            f"Coverage: {result.effect_name}": covers(pair.effect, truth["effect"]),
        }
        if not self.gain or self.values is unequal_spreads:
            checks[f"False alarms: pair, by {'shares' if self.kind in SHARES else 'ranks'}"] = rejects(pair.p)
            if len(result.pairs) > 1:
                checks["False alarms: any pair, after Holm"] = any(each.differs for each in result.pairs)
        return checks


def no_interaction(study: Study, random: np.random.Generator, groups: tuple[float, ...] = ()) -> Checks:
    """By world, or by groups of people that have the given shares."""
    sample, _ = read(study.observations(random), study.kind, None)
    level = sample.stratum
    if groups:
        level = random.choice(len(groups), sample.clusters, p=groups)[sample.cluster]
    found = interaction(sample, level, Settings(study.kind, 0.05, None, "world", "participant"))
    return {
        f"False alarms: interaction, by {'shares' if study.kind in SHARES else 'ranks'}": rejects(found.p)
    }


def one_estimate(study: Study, random: np.random.Generator) -> Checks:
    figure = f"Coverage: {'share' if study.kind in SHARES else 'mean'}"
    return {f"{figure}, at a known limit": study(random)[figure]}


def curve(people: int, each: int, random: np.random.Generator) -> Checks:
    """Seven games in ten are won, after a log-normal time."""
    study = Study("continuous", times, (people,), worlds=1, each=each)
    limit = MEDIANS[0] * np.exp(0.5 * special.ndtri(0.7))
    games = study.observations(random)
    # The last time on the curve is that of the slowest win, so another system's game fixes it.
    rows = [Observation(g.value if g.value < limit else None, "a", cluster=g.cluster) for g in games]
    found = success_curves([*rows, Observation(limit, "b")], points=3)
    band, truths = found.curves[0], special.ndtr(np.log(np.array(found.times[1:]) / MEDIANS[0]) / 0.5)
    at = random.integers(2)
    return {"Coverage: success by time": band.low[at + 1] <= truths[at] <= band.high[at + 1]}


def planned(kind: Kind, random: np.random.Generator) -> Checks:
    if kind == "binary":
        n = sample_size(0.3, baseline=0.35).per_condition
        a, b = random.random((2, n)) < [[0.35], [0.65]]
    else:
        a, b = random.normal([[0], [0.8]], size=(2, sample_size(0.8, sd=1).per_condition))
    rows = [Observation(float(x), name) for name, own in (("a", a), ("b", b)) for x in own]
    return {"Power: planned sample size": compare(rows, kind).pairs[0].differs}


SLOWER = float(np.log(1.3))
easy, long_tail = partial(successes, odds=1.5), partial(times, sigma=0.8)
DESIGNS: dict[str, Design] = {
    "success, 15 games each": Study("binary", successes, (15, 15)),
    "90% success, 20 and 60 games": Study("binary", easy, (20, 60), 0.5),
    "success, 6 givers of 8 games each": Study("binary", successes, (6, 6), each=8),
    "success, 20 people meet both": Study("binary", successes, (20, 20), 0.8, within=True),
    "entailment, 100 pairs": Study("binary", successes, (100, 100), 0.4, worlds=1, within=True),
    "entailment, 30 pairs": Study("binary", successes, (30, 30), worlds=1, within=True),
    "proportion, 15 and 45 games": Study("proportion", shares, (15, 45)),
    "rare proportion, 30 games each": Study("proportion", partial(shares, odds=-3.5), (30, 30), 0.5),
    "co-writing, 10 stories": Study("proportion", partial(shares, odds=-1), (10, 10), worlds=1, within=True),
    "times, 3 systems of 10 games": Study("continuous", times, (10, 10, 10)),
    "times, 50 games each": Study("continuous", times, (50, 50), SLOWER),
    "long-tailed times, 20 and 60 games": Study("continuous", long_tail, (20, 60)),
    "times, 6 givers of 8 games each": Study("continuous", times, (6, 6), each=8),
    "unequal spreads, 60 and 30 games": Study("continuous", unequal_spreads, (60, 30), 1.0),
    "unequal spreads, 40 pairs": Study("continuous", unequal_spreads, (40, 40), 1.0, worlds=1, within=True),
    "small counts, 20 games each": Study("count", counts, (20, 20), 0.4),
    "Likert near its top, 15 answers each": Study("ordinal", partial(likert, centre=1.5), (15, 15)),
    "Likert, 20 people meet both": Study("ordinal", likert, (20, 20), worlds=1, within=True),
    "language, 5 lessons": Study("continuous", shares, (5, 5), 0.5, worlds=1, within=True),
    "language near 100%, 20 lessons": Study(
        "continuous", partial(shares, odds=2.5), (20, 20), worlds=1, within=True
    ),
    "30% slower, 50 games a cell": partial(no_interaction, Study("continuous", times, (150,) * 2, SLOWER)),
    "30% slower, 150 games a cell": partial(no_interaction, Study("continuous", times, (450,) * 2, SLOWER)),
    "4 systems, 4 to 20 games a cell": partial(
        no_interaction, Study("continuous", times, (12, 30, 30, 60), SLOWER)
    ),
    "5 systems, 4 games a cell": partial(no_interaction, Study("continuous", times, (12,) * 5, SLOWER)),
    "unequal spreads by world": partial(no_interaction, Study("continuous", unequal_spreads, (120, 45), 1.0)),
    "proportion, 8 to 30 games a cell": partial(
        no_interaction, Study("proportion", shares, (24, 45, 90), 0.5)
    ),
    "Likert by uneven groups, 60 people meet 3 systems": partial(
        no_interaction, Study("ordinal", likert, (60,) * 3, 0.5, within=True), groups=(0.6, 0.3, 0.1)
    ),
    "success, 3 systems, 20 games a cell": partial(
        no_interaction, Study("binary", successes, (60,) * 3, 0.5)
    ),
    "proportion, 20 games a cell": partial(no_interaction, Study("proportion", shares, (60, 60), 0.5)),
    "entailment by task, 120 pairs": partial(
        no_interaction, Study("binary", successes, (120, 120), 0.5, worlds=1, within=True), groups=(0.25,) * 4
    ),
    "curve of 40 games": partial(curve, 40, 1),
    "curve of 10 givers": partial(curve, 10, 5),
    "plan for 30 points of success": partial(planned, "binary"),
    "plan for 0.8 standard deviations": partial(planned, "continuous"),
}
KNOWN_LIMITS: dict[str, Design] = {
    "long-tailed times, 10 games": partial(one_estimate, Study("continuous", long_tail, (10, 10))),
    "99% success, 17 games": partial(
        one_estimate, Study("binary", partial(successes, odds=4.6), (17, 17), worlds=1)
    ),
}
"""Where an interval is known to fall short. These are measured and shown, and fail nothing."""
