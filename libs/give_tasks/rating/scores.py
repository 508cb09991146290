"""Turns each kind of answer into the numbers by which systems are compared."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from msgspec.structs import replace

from give_analysis.statistics.crossed import Score
from give_schemas.questionnaire import Direction, Preference, Slider
from give_schemas.rating import (
    LETTERS,
    TIE,
    BestWorst,
    DirectAssessment,
    Esa,
    Marking,
    Mqm,
    RatingAnswer,
    RatingQuestion,
)
from give_tasks.rating.spans import penalty, score
from give_tasks.rating.summary import Judgement


class Vote(NamedTuple):
    rater: str
    judgement: Judgement
    answer: RatingAnswer
    is_imported: bool = False

    def score(self, value: float) -> Score:
        """Outputs for one input share a cluster, so that systems are compared in pairs."""
        return Score(value, self.rater, self.judgement.group or self.judgement.content)


class Derived(Slider, frozen=True, tag="score", kw_only=True):
    """A score that is worked out from the answers to a question. An end that is infinite is null in JSON."""

    name: str


Scored = tuple[str, RatingQuestion | Derived, list[Vote]]


def scored(question: RatingQuestion, votes: Sequence[Vote]) -> Iterator[Scored]:
    """Yield each score of a question, the main one first: an ending for its id, its scale, and its votes."""

    def scale(name: str, low: float, high: float, better: Direction) -> Derived:
        return Derived(id=question.id, text=question.text, name=name, min=low, max=high, better=better)

    def read(value: Callable[[Marking], float]) -> list[Vote]:
        return [v._replace(answer=value(v.answer)) for v in votes if isinstance(v.answer, Marking)]

    if isinstance(question, Mqm):
        yield "", scale("MQM penalty", 0, math.inf, "lower"), read(penalty)
    elif isinstance(question, Esa):
        yield "", scale("ESA score", 0, 100, "higher"), read(score)
        yield ":errors", scale("error penalty", 0, math.inf, "lower"), read(penalty)
    elif isinstance(question, DirectAssessment):
        yield "", scale("z-score", -math.inf, math.inf, question.better), standardised(votes)
        yield ":raw", scale("raw score", question.min, question.max, question.better), [*votes]
    elif isinstance(question, BestWorst):
        yield "", scale("best minus worst", -1, 1, "higher"), by_side(votes)
    else:
        yield "", question, [*votes]


def per_system(question: RatingQuestion, votes: Sequence[Vote]) -> Scored:
    """Give a question's main score, with an A/B question as each system's share of wins.

    Z-scores depend on which items a rater met, so direct assessment stays raw.
    """
    if isinstance(question, DirectAssessment):
        return "", question, [*votes]
    if isinstance(question, Preference):
        return "", Derived(id=question.id, text=question.text, name="share of wins", max=1), by_side(votes)
    return next(scored(question, votes))


def standardised(votes: Sequence[Vote]) -> list[Vote]:
    """Make z-scores by each rater's own mean and deviation. A rater whose answers never vary gives none."""
    own = defaultdict(list)
    for vote in votes:
        own[vote.rater].append(number(vote))
    norms = {rater: (fmean(given), stdev(given)) for rater, given in own.items() if len(set(given)) > 1}
    kept = (vote for vote in votes if vote.rater in norms)
    return [v._replace(answer=(number(v) - norms[v.rater][0]) / norms[v.rater][1]) for v in kept]


def by_side(votes: Sequence[Vote]) -> list[Vote]:
    """Split each comparison into a vote about each alternative."""
    split = []
    for vote in votes:
        whole, answer = vote.judgement, vote.answer
        for letter, system in zip(LETTERS, whole.systems, strict=False):
            if isinstance(answer, list):
                value = float((letter == answer[0]) - (letter == answer[1]))
            else:
                value = 1 / len(whole.systems) if answer == TIE else float(answer == letter)
            part = replace(whole, systems=(system,), content=whole.content + letter)
            part = replace(part, group=whole.group or whole.content)
            split.append(vote._replace(judgement=part, answer=value))
    return split


def number(vote: Vote) -> float:
    assert isinstance(vote.answer, float | int)
    return vote.answer
