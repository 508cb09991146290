"""The table that each automatic task adds to an export. Its rows come from the summaries."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import asdict

from give_analysis.export.columns import Column, Table, Values
from give_analysis.summaries import Summary
from give_tasks.cowrite.scores import read_detail
from give_tasks.entailment import summary as entailment
from give_tasks.language import summary as language

_SHARED = (
    Column("episode", "text", "The episode's id."),
    Column("condition", "text", "The report's name for the system."),
    Column("material", "text", "The item, as the report names it."),
    Column("counted", "boolean", "Whether the report counts the episode."),
)


class TaskTable(NamedTuple):
    table: Table
    parts: Callable[[Summary], Iterator[Values]]

    def rows(self, episode: Values, summary: Summary | None) -> list[Values]:
        """`episode` is the row of the episodes table."""
        shared = {column.name: episode[column.name] for column in _SHARED}
        return [{**part, **shared} for part in self.parts(summary)] if summary else []


def _rounds(summary: Summary) -> Iterator[Values]:
    for number, each in enumerate(read_detail(summary.detail).rounds, 1):
        yield asdict(each) | {"round": number}


def _decisions(summary: Summary) -> Iterator[Values]:
    mark, detail = summary.values.get("accuracy"), entailment.detail_of(summary)
    yield asdict(detail) | {"application": detail.task, "right": None if mark is None else bool(mark)}


def _questions(summary: Summary) -> Iterator[Values]:
    return map(asdict, language.detail_of(summary).questions)


_ROUNDS = (
    Column(
        "round", "integer", "The round, from 1. One that a failed system left unanswered is an empty draft."
    ),
    Column("accepts", "integer", "How many words had been accepted before it."),
    Column("keywords", "integer", "How many keywords it had."),
    Column("available", "integer", "How many slots were open."),
    Column("new", "integer", "How many of those the draft filled correctly."),
    Column("bleu_in", "number", "The BLEU of the input, with UNK in the open slots, from 0 to 100."),
    Column("bleu_out", "number", "The BLEU of the draft."),
)
_DECISIONS = (
    Column("application", "text", "The application from which the pair comes, such as QA."),
    Column("length", "text", "The pair's length, as its file gives it."),
    Column("ways", "integer", "How many labels the key tells apart: 2 or 3."),
    Column("gold", "text", "YES, NO (contradicted) or UNKNOWN; in a two-way key, YES or NOT_ENTAILED."),
    Column("decision", "text", "YES, NO or UNKNOWN. Missing if the system failed."),
    Column("right", "boolean", "Whether the decision is the key's. Missing if there is no key."),
)
_QUESTIONS = (
    Column("step", "integer", "The step, from 1."),
    Column("stage", "text", "What was asked about: naming, parts, features, location or counting."),
    Column("unseen", "boolean", "Whether its words had all been heard, but never together."),
    Column("points", "integer", "The points earned, follow-ups included. 0 if the step was never reached."),
    Column("possible", "integer", "The points that could be earned."),
)

TASK_TABLES = {
    "cowrite": TaskTable(Table("rounds", (*_SHARED, *_ROUNDS)), _rounds),
    "entailment": TaskTable(Table("decisions", (*_SHARED, *_DECISIONS)), _decisions),
    "language": TaskTable(Table("questions", (*_SHARED, *_QUESTIONS)), _questions),
}
