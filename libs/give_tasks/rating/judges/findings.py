"""How far a model judge can be trusted. Field names are those of the report's JSON."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from statistics import fmean

from msgspec import Struct
from scipy import stats

from give_analysis.dataset import Dataset
from give_analysis.statistics import crossed
from give_analysis.statistics.agreement import Agreement
from give_analysis.statistics.estimates import wilson
from give_analysis.statistics.prediction_powered import Powered, prediction_powered
from give_analysis.statistics.results import Interval
from give_schemas.questionnaire import Likert, OpenEnded, Preference, Slider
from give_schemas.rating import LETTERS, TIE, BestWorst, Marking, RatingItem, RatingQuestion
from give_tasks.rating import findings
from give_tasks.rating.other import OtherRating
from give_tasks.rating.passages import text_of
from give_tasks.rating.scores import Vote, per_system
from give_tasks.rating.spans import score
from give_tasks.rating.studyitems import Pool

MOST_DIFFERENCES = 10


class Estimate(Struct, frozen=True):
    system: str
    choice: str
    """The choice whose share is estimated, or "" for a mean."""
    judge: float
    """The judge's own figure, which may be biased."""
    people: Interval
    combined: Powered | None


class Difference(Struct, frozen=True):
    item: str
    judge: str
    people: list[str]


class Trust(Struct, frozen=True):
    """One judge, on one question. All its ratings are model-labelled."""

    judge: str
    version: str
    question: str
    text: str
    score: str
    asked: int
    missing: int
    with_people: dict[str, Agreement]
    """Between the judge and one rater of each item, drawn at random. The keys are as in `agreement`."""
    among_people: dict[str, Agreement]
    first_shown: Interval | None
    """How often it prefers the first alternative to the last, over both orders."""
    consistent: float | None
    """The share of comparisons that it answers alike in both orders."""
    length: tuple[float | None, float | None]
    """The rank correlation of an output's length with the judge's score, and with people's."""
    differences: list[Difference]
    estimates: list[Estimate]


def trust_of(dataset: Dataset, votes: Mapping[str, tuple[RatingQuestion, list[Vote]]]) -> Iterator[Trust]:
    items = dataset.pool.items if isinstance(dataset.pool, Pool) else {}
    judges: defaultdict[tuple[str, str], list[OtherRating]] = defaultdict(list)
    for each in dataset.other_results:
        if each.kind == "model" and each.judgement.content in items:
            judges[each.label, each.version].append(each)
    for (name, version), ratings in sorted(judges.items()):
        for id, (question, people) in votes.items():
            # A question that was asked again, beside a new one, counts once.
            own = {
                (r.judgement.content, r.judgement.order): r.judgement
                for r in ratings
                if question in r.questions
            }
            if not own or isinstance(question, OpenEnded):
                continue
            given = [Vote(name, j, j.answers[question.id]) for j in own.values()]
            given = [vote for vote in given if vote.answer is not None]
            merged = _merged(question, given)
            people = [vote for vote in people if vote.judgement.content in items]
            yield Trust(
                name,
                version,
                id,
                question.text,
                getattr(per_system(question, ())[1], "name", ""),
                len(own),
                len(own) - len(given),
                *_agreements(question, merged, people),
                *_position(question, given),
                _length(question, given, people, items),
                _differences(question, merged, people),
                list(_estimates(question, given, people, items)),
            )


def _by_item(votes: Sequence[Vote]) -> dict[str, list[Vote]]:
    found = defaultdict(list)
    for vote in votes:
        found[vote.judgement.content].append(vote)
    return dict(found)


def _merged(question: RatingQuestion, votes: Sequence[Vote]) -> list[Vote]:
    """Give one answer for each item. A preference that changes with the order is a tie, if ties exist."""
    merged = []
    for own in _by_item(votes).values():
        vote = Random(own[0].judgement.content).choice(own)
        if isinstance(question, Preference) and question.allow_tie and own[0].answer != own[-1].answer:
            vote = vote._replace(answer=TIE)
        merged.append(vote)
    return merged


def _agreements(
    question: RatingQuestion, judged: Sequence[Vote], people: Sequence[Vote]
) -> tuple[dict[str, Agreement], dict[str, Agreement]]:
    theirs = _by_item(people)
    shared = {vote.judgement.content: vote for vote in judged if vote.judgement.content in theirs}
    drawn = [Random(id).choice(theirs[id]) for id in shared]
    both = [vote for id in shared for vote in theirs[id]]
    return findings.agreement(question, [*shared.values(), *drawn], raw=True), findings.agreement(
        question, both, raw=True
    )


def _position(question: RatingQuestion, votes: Sequence[Vote]) -> tuple[Interval | None, float | None]:
    pairs = [own for own in _by_item(votes).values() if len(own) == 2]
    if not pairs or not isinstance(question, Preference | BestWorst):
        return None, None
    shares = []
    for own in pairs:
        best = [(v.answer[0] if isinstance(v.answer, list) else v.answer, v.judgement.order) for v in own]
        ends = [
            pick == LETTERS[order[0]]
            for pick, order in best
            if pick in (LETTERS[order[0]], LETTERS[order[-1]])
        ]
        shares += [fmean(ends)] if ends else []
    first = Interval(fmean(shares), *wilson(fmean(shares), len(shares), crossed.ALPHA)) if shares else None
    return first, fmean(one.answer == other.answer for one, other in pairs)


def _means(question: RatingQuestion, votes: Sequence[Vote], choice: str = "") -> dict[str, float]:
    """Give each output's mean score, or its share of one choice. An alternative's key ends in its letter."""
    _, scale, split = per_system(question, votes)
    read = findings.readings(scale).get(choice)
    return {id: fmean(read(v.answer) for v in own) for id, own in _by_item(split).items()} if read else {}


def _length(
    question: RatingQuestion, judged: Sequence[Vote], people: Sequence[Vote], items: Mapping[str, RatingItem]
) -> tuple[float | None, float | None]:
    sizes: dict[str, float] = {}
    for id, item in items.items():
        own = [len(text_of(output.content)) for output in item.outputs]
        # In a comparison, what matters is being longer than the other alternatives.
        sizes |= (
            {id: own[0]}
            if len(own) == 1
            else {id + k: n - fmean(own) for k, n in zip(LETTERS, own, strict=False)}
        )
    ours, theirs = _means(question, judged), _means(question, people)
    ids = [id for id in ours if id in theirs] or [*ours]

    def correlation(means: Mapping[str, float]) -> float | None:
        columns = [[values[id] for id in ids if id in means] for values in (sizes, means)]
        return (
            float(stats.spearmanr(*columns).statistic) if all(len({*each}) > 1 for each in columns) else None
        )

    return correlation(ours), correlation(theirs)


def _differences(
    question: RatingQuestion, judged: Sequence[Vote], people: Sequence[Vote]
) -> list[Difference]:
    def value(vote: Vote) -> object:
        return score(vote.answer) if isinstance(vote.answer, Marking) else vote.answer

    def worded(vote: Vote) -> str:
        given = value(vote)
        return (
            f"{given:g}"
            if isinstance(given, float)
            else "|".join(given)
            if isinstance(given, list)
            else str(given)
        )

    def distance(vote: Vote) -> float:
        own, others = value(vote), [value(each) for each in theirs[vote.judgement.content]]
        if isinstance(own, float | int):
            return abs(own - fmean(each for each in others if isinstance(each, float | int)))
        return sum(own != each for each in others) / (len(others) + 1)

    theirs = _by_item(people)
    apart = sorted(
        (v for v in judged if v.judgement.content in theirs and distance(v)), key=distance, reverse=True
    )
    return [
        Difference(
            vote.judgement.item, worded(vote), [worded(each) for each in theirs[vote.judgement.content]]
        )
        for vote in apart[:MOST_DIFFERENCES]
    ]


def _estimates(
    question: RatingQuestion, judged: Sequence[Vote], people: Sequence[Vote], items: Mapping[str, RatingItem]
) -> Iterator[Estimate]:
    _, scale, split = per_system(question, people)
    ends: tuple[float, float] = (1, len(scale.labels)) if isinstance(scale, Likert) else (0, 1)
    ends = (scale.min, scale.max) if isinstance(scale, Slider) else ends
    outputs: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for id, item in items.items():
        for letter, output in zip(LETTERS, item.outputs, strict=False):
            if len(item.outputs) == 1 or isinstance(question, Preference | BestWorst):
                outputs[output.system][id + letter * (len(item.outputs) > 1)] = item.group or id
    for choice, read in findings.readings(scale).items():
        predicted = _means(question, judged, choice)
        for system, clusters in sorted(outputs.items()):
            if not (known := [predicted[id] for id in clusters if id in predicted]):
                continue
            # Where the judge gave no answer, its mean stands in. That costs precision, and biases nothing.
            usual = fmean(known)
            own = [vote for vote in split if vote.judgement.content in clusters]
            labels = [vote.score(read(vote.answer)) for vote in own]
            guesses = [predicted.get(vote.judgement.content, usual) for vote in own]
            everything = [(cluster, predicted.get(id, usual)) for id, cluster in clusters.items()]
            alone = crossed.share(labels) if choice else crossed.mean(labels, ends)
            combined = prediction_powered(labels, guesses, everything, ends)
            yield Estimate(system or findings.ALL, choice, usual, alone, combined)
