"""The tables of participations and their answers."""

from collections.abc import Mapping
from typing import Any

import msgspec

from give_analysis.export.columns import Column, Table, Values
from give_analysis.questions import Question
from give_schemas.questionnaire import Likert

# Only listed columns are written. Recruitment ids never belong here: an option that asks for them
# should add a table of their own, keyed by `participation`, which can be withheld when data is shared.
PARTICIPATIONS = Table(
    "participations",
    (
        Column("participation", "text", "The participation's random id. Every arrival has one."),
        Column("study", "text", "The study's id."),
        Column("study_version", "integer", "The version of the study that the participant saw."),
        Column("created_at", "time", "When they arrived."),
        Column(
            "reached", "text", "Their latest step: introduction, before, tutorial, episode, after or final."
        ),
        Column("step_at", "time", "When they reached that step."),
        Column(
            "exit", "text", "Their way out, such as completed. Missing if they never got to a final page."
        ),
    ),
)

ANSWERS = Table(
    "answers",
    (
        Column("participation", "text", "The participation's random id."),
        Column("episode", "text", "The episode that the answer is about, if it came after one."),
        Column("condition", "text", "That episode's condition."),
        Column("questionnaire", "text", "The questionnaire's id."),
        Column("item", "text", "The item's id."),
        Column("question", "text", "The report's name for the item, which keeps changed wordings apart."),
        Column("when", "text", "before or after the episode."),
        Column("position", "integer", "Where the item stood on its page, from 0."),
        Column("kind", "text", "The kind of item, such as likert, slider, single, multiple or text."),
        Column("wording", "text", "The item as it was put."),
        Column("number", "number", "A slider's value, or a place on a Likert scale, from 1."),
        Column("text", "text", "The text written, the label or choice picked, or several joined by ' | '."),
        Column("value", "json", "The answer as it was stored. null is an item that was skipped."),
        Column("created_at", "time", "When the page was sent."),
    ),
)


def answer_row(stored: Mapping[str, Any], question: Question | None) -> Values:
    row, value = dict(stored), msgspec.json.decode(stored["value"])
    if isinstance(value, int | float):
        row["number"] = value
    elif isinstance(value, list):
        row["text"] = " | ".join(map(str, value))
    elif isinstance(value, str):
        row["text"] = value
    if question:
        item = question.item
        row |= {"question": question.id, "when": question.when, "wording": item.text}
        row["kind"] = item.__struct_config__.tag
        if isinstance(item, Likert) and value in range(1, len(item.labels) + 1):
            row["text"] = item.labels[int(value) - 1]
    return row
