"""What one participant said about each of their items, and how carefully."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence

import msgspec
from msgspec import Struct

from give_core.measures import Measure
from give_core.summary import GAVE_UP, Conduct, Summariser, Summary
from give_core.timeline import Timeline, middle
from give_schemas.episode import Started
from give_schemas.questionnaire import QUESTIONNAIRE_ONLY, Likert
from give_schemas.rating import Marking, Purpose, RatingAnswer, RatingConfig, RatingQuestion, Showing
from give_tasks.rating.identity import fingerprint
from give_tasks.rating.judging import agree, gold_keys, in_file_order
from give_tasks.rating.spans import marked_text


class Judgement(Struct, frozen=True, omit_defaults=True):
    """One item, rated once. Letters and systems are in the order of the items' file."""

    item: str
    fingerprint: str
    """Of the id and the content."""
    content: str
    """The fingerprint of the content alone, by which results count an item."""
    purpose: Purpose
    systems: tuple[str, ...]
    order: tuple[int, ...]
    seconds: float
    answers: dict[str, RatingAnswer]
    passed: dict[str, bool] = {}
    """By question: whether a gold item's answer is right, or a repeat's agrees with the first."""
    group: str = ""
    kept: dict[str, str] = {}
    marked: dict[str, list[str]] = {}
    """By question: the text of each error span."""


class Worksheet(Struct, frozen=True):
    """The `detail` of a summary."""

    questions: tuple[RatingQuestion, ...]
    judgements: list[Judgement]


def worksheet_of(summary: Summary) -> Worksheet:
    return msgspec.json.decode(summary.detail, type=Worksheet)


def _hash(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:12]


def _asked(question: RatingQuestion) -> dict[str, object]:
    """Return a question's fields, without those that work only in a questionnaire."""
    fields = msgspec.to_builtins(question)
    return {name: value for name, value in fields.items() if name not in QUESTIONNAIRE_ONLY}


class RatingSummariser(Summariser[tuple[RatingQuestion, ...]]):
    version = 3
    successes = frozenset({"completed"})
    effort_unit = "item"
    measures = (
        Measure(
            "success", "Completed", "", "binary", "all assigned", "higher", "Whether every item was rated."
        ),
        Measure(
            "items_rated",
            "Items rated",
            "",
            "count",
            "games in which it occurs",
            "neither",
            "How many items were rated, without gold items and repeats.",
        ),
        Measure(
            "item_seconds",
            "Time per item",
            "s",
            "continuous",
            "games in which it occurs",
            "neither",
            "The median time for which an item was on the page, without disconnections.",
        ),
    )

    def material(self, started: Started) -> tuple[RatingQuestion, ...]:
        return msgspec.json.decode(started.config, type=RatingConfig).questions

    def summarise(self, timeline: Timeline) -> Summary:
        config = msgspec.json.decode(timeline.started.config, type=RatingConfig)
        judgements = list(_judgements(timeline, config))
        ordinary = [each for each in judgements if each.purpose == "ordinary"]
        values = {"success": float(timeline.outcome in self.successes), "items_rated": len(ordinary)}
        if (seconds := middle([each.seconds for each in judgements])) is not None:
            values["item_seconds"] = seconds
        return Summary(
            seed=timeline.started.seed,
            seconds=timeline.seconds,
            material_hash=_hash([_asked(each) for each in config.questions]),
            values=values,
            confounds=timeline.confounds,
            conduct=_conduct(config.questions, judgements, gave_up=timeline.outcome in GAVE_UP),
            detail=msgspec.Raw(msgspec.json.encode(Worksheet(config.questions, judgements))),
        )


def judgement_of(
    showing: Showing, questions: Sequence[RatingQuestion], given: Mapping[str, RatingAnswer]
) -> Judgement:
    """Record the answers to an item, whose letters are those of the page."""
    item = showing.item
    return Judgement(
        item.id,
        _hash((item.id, item.context, item.outputs, *item.panels)),
        fingerprint(item),
        showing.purpose,
        tuple(output.system for output in item.outputs),
        showing.order,
        0.0,
        {each.id: in_file_order(each, showing, given[each.id]) for each in questions},
        group=item.group,
        kept=item.kept,
        marked={
            id: [marked_text(item, span) for span in answer.spans]
            for id, answer in given.items()
            if isinstance(answer, Marking)
        },
    )


def _judgements(timeline: Timeline, config: RatingConfig) -> Iterator[Judgement]:
    questions, since = config.questions, 0.0
    first: dict[str, dict[str, RatingAnswer]] = {}
    for record, rated in timeline.events(frozenset({"rated"})):
        showing = config.showings[rated.number - 1]
        item, now = showing.item, timeline.attended(record)
        judged = judgement_of(showing, questions, rated.answers)
        answers = judged.answers
        earlier = first.setdefault(item.id, answers)
        if showing.purpose == "repeat":
            verdicts = {each.id: agree(each, earlier[each.id], answers[each.id]) for each in questions}
        else:
            keys = gold_keys(item, questions, stored=True)
            verdicts = {id: key(answers[id]) for id, key in keys.items() if answers[id] is not None}
        passed = {id: verdict for id, verdict in verdicts.items() if verdict is not None}
        yield msgspec.structs.replace(judged, seconds=round(now - since, 3), passed=passed)
        since = now


def _conduct(
    questions: Sequence[RatingQuestion], judgements: Sequence[Judgement], *, gave_up: bool
) -> Conduct:
    def tally(purpose: Purpose) -> tuple[int, int]:
        judged = [all(each.passed.values()) for each in judgements if each.purpose == purpose and each.passed]
        return sum(judged), len(judged)

    distinct = [each.answers for each in judgements if each.purpose != "repeat"]
    return Conduct(
        gold=tally("gold"),
        repeats=tally("repeat"),
        answers=sum(answer is not None for each in judgements for answer in each.answers.values()),
        scale=[
            [point for answers in distinct if isinstance(point := answers[question.id], float | int)]
            for question in questions
            if isinstance(question, Likert)
        ],
        effort=len(judgements),
        idle=gave_up and not judgements,
    )
