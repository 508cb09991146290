"""Made-up error spans, direct assessment, best-worst scaling and model judges.

Run as a module, it prints how many ratings by people a judge saves.
"""

from functools import partial

import numpy as np
from scipy import special

from benchmarks.calibration.checks import Checks, Design, covers, rejects
from benchmarks.calibration.ratings import LIKERT, impressions
from give_analysis.statistics.crossed import Score
from give_analysis.statistics.prediction_powered import Powered, prediction_powered
from give_schemas.rating import LETTERS, BestWorst, DirectAssessment, ErrorSpan, Marking, Mqm
from give_tasks.rating.findings import findings_of
from give_tasks.rating.scores import Vote
from give_tasks.rating.summary import Judgement

MEAN_PENALTY = 1.2 * (0.75 * 1 + 0.25 * 5)


def vote(score: Score, systems: str, answer, group: str = "") -> Vote:
    judged = Judgement(score.item, "", score.item, "ordinary", (*systems,), (0,), 0, {}, group=group)
    return Vote(score.rater, judged, answer)


def scored(kind: str, raters: int, items: int, each: int, random: np.random.Generator) -> Checks:
    """All systems are equally good. Neighbouring items are two systems' outputs for one input."""
    votes, habits = [], random.normal(size=(items, 4))
    for felt in impressions(random, raters, items, each):
        item = int(felt.item)
        if kind == "best-worst":
            order = np.argsort(habits[item] + random.normal(size=4))
            votes.append(vote(felt, "abcd", [LETTERS[order[-1]], LETTERS[order[0]]]))
            continue
        serious = random.random(random.poisson(1.2 * 3 * felt.value**2)) < 0.25
        spans = Marking(tuple(ErrorSpan(0, 1, "major" if each else "minor") for each in serious))
        votes.append(vote(felt, "ab"[item % 2], spans if kind == "MQM" else 100 * felt.value, str(item // 2)))
    question = {"MQM": Mqm, "z-score": DirectAssessment, "best-worst": BestWorst}[kind](id="q", text="Q")
    found = findings_of("q", question, votes)[0]
    return {
        f"Coverage: mean {kind}": covers(found.groups["a"].mean, MEAN_PENALTY * (kind == "MQM")),
        f"False alarms: {kind}": rejects(found.pairs[0].p),
    }


def powered(rated: int, items: int, alike: float, random: np.random.Generator) -> Powered | None:
    """Twenty raters share a random part of the items. The judge is too kind, and squeezes the scale."""
    quality, rater = random.normal(size=items), np.arange(rated) % 20
    felt = 0.7**0.5 * quality[:rated] + 0.05**0.5 * random.normal(size=20)[rater]
    people = 1 + np.digitize(special.ndtr(felt + 0.25**0.5 * random.normal(size=rated)), LIKERT)
    judge = np.clip(
        np.round(4 + 0.8 * (alike * quality + (1 - alike**2) ** 0.5 * random.normal(size=items))), 1, 5
    )
    labels = [Score(float(y), str(r), str(n)) for n, (y, r) in enumerate(zip(people, rater, strict=True))]
    return prediction_powered(labels, judge[:rated], [(str(n), f) for n, f in enumerate(judge)], (1, 5))


def judged(rated: int, items: int, alike: float, random: np.random.Generator) -> Checks:
    found = powered(rated, items, alike, random)
    return {"Coverage: prediction-powered mean": covers(found and found.mean, 5 - sum(LIKERT))}


DESIGNS: dict[str, Design] = {
    **{
        f"{kind}, {raters} raters, {items} items": partial(scored, kind, raters, items, each)
        for kind in ("MQM", "z-score", "best-worst")
        for raters, items, each in [(6, 40, 20), (20, 100, 15)]
    },
    **{
        f"judge with correlation {alike}, {rated} of {items} rated": partial(judged, rated, items, alike)
        for rated, items in [(20, 300), (100, 1_000), (100, 100)]
        for alike in (0.95, 0, -0.5)
    },
}

if __name__ == "__main__":
    print("| The judge's correlation with quality | Coverage | Worth | Ratings saved |\n|---|---|---|---|")
    for alike in (0, 0.5, 0.8, 0.95):
        random = np.random.default_rng(0)
        runs = [powered(100, 1_000, alike, random).mean for _ in range(2_000)]
        blind = [powered(100, 1_000, 0, random).mean.value for _ in range(2_000)]
        worth = np.var(blind) / np.var([each.value for each in runs])
        coverage = np.mean([covers(each, 5 - sum(LIKERT)) for each in runs])
        print(f"| {alike} | {coverage:.1%} | {worth:.1f} | {max(0, 1 - 1 / worth):.0%} |")
