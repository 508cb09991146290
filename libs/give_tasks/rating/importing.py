"""Reads ratings that were collected elsewhere. docs/how-to/judges.md describes the columns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec

from give_core.answers import AnswerError
from give_files.tables import field_name
from give_files.text import read_bytes
from give_schemas.errors import UserError
from give_schemas.rating import (
    ErrorSpan,
    Esa,
    Marking,
    Mqm,
    RatingAnswer,
    RatingItem,
    RatingQuestion,
    Severity,
    Showing,
)
from give_tasks.rating.answers import check_answer
from give_tasks.rating.items.columns import SPAN_MARK
from give_tasks.rating.items.files import MAX_BYTES, file_rows
from give_tasks.rating.items.reader import Fields, at, filled_fields, name_in
from give_tasks.rating.passages import text_of
from give_tasks.rating.rules import card_of
from give_tasks.rating.summary import Judgement, judgement_of
from give_tasks.rating.written import choice_of, number_of, read_answer

_ITEM = ("item", "item_id", "seg_id", "segment_id", "id")
_RATER = ("rater", "rater_id", "annotator", "annotator_id", "worker", "worker_id", "participation")
_ANSWER = ("answer", "score", "rating")


class Imported(NamedTuple):
    ratings: list[tuple[str, Judgement]]
    """Each with its rater."""
    warnings: list[str]


class _Fields(dict[str, Any]):
    """A row that notes which of its columns are read."""

    read: set[str]

    def first(self, *names: str) -> str | None:
        name = next((name for name in names if name in self), None)
        self.read.add(name or "")
        return name

    def value(self, *names: str) -> Any:
        return self.get(self.first(*names) or "")


def read_ratings(
    path: Path,
    items: Mapping[str, RatingItem],
    questions: Sequence[RatingQuestion],
    item_columns: Sequence[str] = (),
    rater_column: str | None = None,
    encoding: str | None = None,
) -> Imported:
    """Read a file with a row for each rating, or for each error span. Raises `UserError`."""
    raters = (field_name(rater_column),) if rater_column else _RATER
    by_id, read, seen = {item.id: item for item in items.values()}, set[str](), dict[str, None]()
    given: defaultdict[tuple[str, str], dict[str, RatingAnswer]] = defaultdict(dict)
    data, needs = read_bytes(path, MAX_BYTES), f"a column `{raters[0]}`, or the one that --rater names"
    for row in file_rows(
        data, str(path), lambda names: any(map(names.__contains__, raters)), needs, encoding
    ):
        with at(row):
            fields = _Fields(filled_fields(row.value))
            fields.read = read
            seen |= dict.fromkeys(fields)
            if not (rater := fields.first(*raters)):
                raise ValueError(f"`{raters[0]}` is empty")
            item = _item(fields, by_id, [field_name(each) for each in item_columns])
            answers = given[name_in(fields, rater), item.id]
            for question in questions:
                _add(answers, question, fields, item, is_alone=len(questions) == 1)
    ratings = list(_judgements(given, by_id, questions))
    if not ratings:
        ids = ", ".join(f"`{each.id}`" for each in questions)
        raise UserError(f"{path}: no row has an answer. Name a column after its question: {ids}")
    unread = ", ".join(name for name in seen if name not in read)
    return Imported(ratings, [f"{path}: these columns were not imported: {unread[:500]}"] * bool(unread))


def _item(fields: _Fields, items: Mapping[str, RatingItem], columns: Sequence[str]) -> RatingItem:
    names = [fields.first(each) for each in columns] or [fields.first(*_ITEM)]
    if None in names:
        raise ValueError(
            f"the row needs a value in `{', '.join(columns) or _ITEM[0]}`; --item names the columns"
        )
    id = "/".join(name_in(fields, str(name)) for name in names)
    system = name_in(fields, column) if (column := fields.first("system", "model")) else ""
    item = items.get(f"{id}/{system}") or items.get(id)
    if item is None or (system and len(item.outputs) == 1 and item.outputs[0].system not in ("", system)):
        raise ValueError(f"the study has no item {id!r}{f' of {system!r}' * bool(system)} that people rate")
    return item


def _add(
    answers: dict[str, RatingAnswer],
    question: RatingQuestion,
    fields: _Fields,
    item: RatingItem,
    *,
    is_alone: bool,
) -> None:
    value = fields.value(field_name(question.id), *(_ANSWER if is_alone else ()))
    earlier = answers.get(question.id)
    if isinstance(question, Mqm | Esa):
        score = number_of(value) if isinstance(question, Esa) and value is not None else None
        if isinstance(question, Esa) and (score is None or not 0 <= score <= 100):
            raise ValueError(f"each row needs a score from 0 to 100 in `{question.id}`")
        if score is not None or fields.first("severity", "category"):
            spans = earlier.spans if isinstance(earlier, Marking) else ()
            answers[question.id] = Marking((*spans, *_spans(fields, item)), score)
    elif value is not None:
        card = card_of(Showing(item, tuple(range(len(item.outputs))), "ordinary"), 1)
        try:
            answers[question.id] = check_answer(question, read_answer(question, value), card)
        except (AnswerError, TypeError, ValueError) as error:
            raise ValueError(f"{str(value)[:60]!r} is no answer to '{question.id}': {error}") from None
        if earlier not in (None, answers[question.id]):
            raise ValueError(f"this rater has already given another answer to '{question.id}' for the item")


def _spans(fields: _Fields, item: RatingItem) -> Iterator[ErrorSpan]:
    """Read a row's error, if it has one: from `start` and `end`, or from a text with `<v>` marks."""
    category, severity = (str(fields.value(name) or "").strip() for name in ("category", "severity"))
    if {field_name(category), field_name(severity)} & {"no_error", "none"} or not (category or severity):
        return
    severity = msgspec.convert(choice_of(severity, get_args(Severity)), Severity)
    text = text_of(item.outputs[0].content)
    if fields.first("start") and fields.first("end"):
        start, end = (number_of(fields[name]) for name in ("start", "end"))
        if not (0 <= start <= end <= len(text) and start.is_integer() and end.is_integer()):
            raise ValueError(f"the span {start:g} to {end:g} does not fit a text of {len(text)} characters")
        yield ErrorSpan(int(start), int(end), severity, category)
        return
    for name, value in _texts(fields):
        if len(parts := SPAN_MARK.split(value)) > 1:
            fields.read.add(name)
            whole = "".join(parts)
            in_source, lead = whole.split() != text.split(), len(whole) - len(whole.lstrip())
            start, end = (max(0, len("".join(parts[:count])) - lead) for count in (1, 2))
            most = len(whole.strip() if in_source else text)
            yield ErrorSpan(min(start, most), min(end, most), severity, category, in_source)
            return
    yield ErrorSpan(len(text), len(text), severity, category)


def _texts(fields: Fields) -> Iterator[tuple[str, str]]:
    return ((name, value) for name, value in fields.items() if isinstance(value, str) and name != "comment")


def _judgements(
    given: Mapping[tuple[str, str], Mapping[str, RatingAnswer]],
    items: Mapping[str, RatingItem],
    questions: Sequence[RatingQuestion],
) -> Iterator[tuple[str, Judgement]]:
    for (rater, id), answers in given.items():
        if answers:
            showing = Showing(items[id], tuple(range(len(items[id].outputs))), "ordinary")
            yield (
                rater,
                judgement_of(showing, questions, {each.id: answers.get(each.id) for each in questions}),
            )
