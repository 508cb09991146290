"""The tables of participations and their answers."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from give_analysis.export.columns import Column, Table, Values
from give_analysis.flags import FLAGS
from give_analysis.people import Person
from give_schemas.questionnaire import Answer, BaseItem, Likert, Preference
from give_schemas.study import Flag
from give_studies.questions import Question

# Only listed columns are written. Recruitment ids have a table of their own, which can be withheld.
PARTICIPATIONS = Table(
    "participations",
    (
        Column("participation", "text", "The participation's random id. Every arrival has one."),
        Column("study", "text", "The study's id."),
        Column("study_version", "integer", "The version of the study that the participant saw."),
        Column("created_at", "time", "When they arrived."),
        Column(
            "reached", "text", "Their latest step, such as introduction, consent, episode, after or final."
        ),
        Column("step_at", "time", "When they reached that step."),
        Column(
            "exit", "text", "Their way out, such as completed. Missing if they never got to a final page."
        ),
        Column("mode", "text", "live or pilot."),
        Column("consented_at", "time", "When they agreed to the consent text."),
        Column("condition", "text", "The condition that they were assigned, such as a system with a world."),
        Column("status", "text", "Of that assignment: active, completed or dropped."),
        Column("systems", "json", "Their systems in order. The first is A in an answer of the kind ab."),
        Column("eligible", "json", "What could be drawn when they were assigned."),
        Column("excluded", "boolean", "Whether the plan or a researcher's decision excludes them."),
        Column("decision", "text", "A researcher's decision about them: approved, rejected or excluded."),
        Column("decision_reason", "text", "The reason that was recorded with it."),
        Column("waited", "number", "Seconds for which the study kept them waiting."),
        Column("exit_reason", "text", "The rule, quota or quiz by which they left."),
        *(Column(flag, "boolean", f"The flag: {name.lower()}.") for flag, name in FLAGS.items()),
    ),
)

RECRUITS = Table(
    "recruits",
    (
        Column("participation", "text", "The participation's random id."),
        Column("recruit_id", "text", "The recruitment platform's id for the person."),
        Column("parameters", "json", "The link's other parameters."),
    ),
)

ANSWERS = Table(
    "answers",
    (
        Column("participation", "text", "The participation's random id."),
        Column("episode", "text", "The episode that the answer is about, if it came after one."),
        Column("condition", "text", "That episode's condition."),
        Column("seat", "text", "Their seat in that episode, if the task has named seats."),
        Column("questionnaire", "text", "The questionnaire's id."),
        Column("item", "text", "The item's id."),
        Column("question", "text", "The report's name for the item, which keeps changed wordings apart."),
        Column("when", "text", "before, between or after the episodes."),
        Column("position", "integer", "Where the item stood on its page, from 0."),
        Column("kind", "text", "Such as likert, slider, single, multiple, ranking, text or ab."),
        Column("wording", "text", "The item as it was put."),
        Column("number", "number", "A slider's value, or a place on a Likert scale, from 1."),
        Column("text", "text", "The text written, the label or choice picked, or several joined by ' | '."),
        Column("preferred", "text", "For the kind ab, the system that the letter stands for, or tie."),
        Column("check", "boolean", "Whether the item is an attention check or a quiz's question."),
        Column("value", "json", "The answer as it was stored. null is an item that was skipped."),
        Column("created_at", "time", "When the page was sent."),
        Column("shown", "json", "The choices in the order in which they were shown, if they were shuffled."),
        Column("mistakes", "integer", "Of a quiz's question: in how many attempts it was answered wrongly."),
    ),
)


def person_row(stored: Mapping[str, Any], person: Person, exclude: Collection[Flag]) -> Values:
    row = {**stored, "participation": person.id, "reached": person.reached}
    row["excluded"] = person.excluded(exclude)
    if decided := person.decision:
        row |= {"decision": decided.decision, "decision_reason": decided.reason}
    return row | {flag: flag in person.flags for flag in FLAGS}


def answer_row(stored: Mapping[str, Any], question: Question | None, person: Person) -> Values:
    value = msgspec.json.decode(stored["value"])
    row = {**stored, **answer_columns(question.item if question else None, value)}
    if question:
        row |= {"question": question.id, "when": question.when, "check": bool(question.item.expected)}
        if isinstance(question.item, Preference):
            row["preferred"] = dict(zip("ABCDE", person.systems, strict=False)).get(value, value)
    return row


def answer_columns(item: BaseItem | None, value: Answer) -> dict[str, Any]:
    row: dict[str, Any] = {"wording": item.text, "kind": item.__struct_config__.tag} if item else {}
    if isinstance(value, int | float):
        row["number"] = value
        if isinstance(item, Likert) and value in range(1, len(item.labels) + 1):
            row["text"] = item.labels[int(value) - 1]
    elif value is not None:
        row["text"] = " | ".join(map(str, value)) if isinstance(value, list) else value
    return row
