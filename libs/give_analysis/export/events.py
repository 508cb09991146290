"""The table of events. Fields are lifted out of an event by name, whatever its task and type."""

from typing import Any

import msgspec
from msgspec import Struct

from give_analysis.export.columns import Column, Table, Values
from give_analysis.export.episodes import SIMULATED

EVENTS = Table(
    "events",
    (
        Column("episode", "text", "The episode's id."),
        Column("seq", "integer", "The event's number in its episode, from 1."),
        Column("type", "text", "What happened, such as instructed, moved or pressed."),
        SIMULATED,
        Column("at", "number", "Seconds on the episode's own clock."),
        Column("wall", "number", "Unix time at the world service."),
        Column("client_at", "number", "Unix time on the browser's clock, for what the participant did."),
        Column("cause", "integer", "For what the system did: the seq of the event that it was answering."),
        Column("text", "text", "The words of an instruction, an utterance, a draft, an answer or a note."),
        Column("number", "integer", "Which instruction was sent or displayed, from 1."),
        Column("refers_to", "text", "The object that the system said an instruction was about."),
        Column("highlight", "text", "The object that an instruction highlighted."),
        Column("distance", "number", "The length of a walk in free movement, in tiles."),
        Column("direction", "text", "The direction of a step or a turn."),
        Column("button", "text", "The button that was pressed."),
        Column("x", "number", "The player's position after the event, in tiles to the east."),
        Column("y", "number", "The player's position after the event, in tiles to the north."),
        Column("heading", "number", "The player's heading after the event, in degrees clockwise from north."),
        Column("round", "integer", "The round of a co-writing prompt or draft."),
        Column("step", "integer", "The step of a language lesson."),
        Column("decision", "text", "An entailment decision."),
        Column("justification", "text", "The reasons that came with a decision."),
        Column("role", "text", "Who connected, disconnected or was woken."),
        Column("outcome", "text", "How the episode ended, in its last event."),
        Column("v", "integer", "The version of the log's format."),
        Column("data", "json", "The whole event as it was logged. The first holds the configuration."),
    ),
)


class _Pose(Struct):
    x: float
    y: float
    heading: float


class _Situation(Struct):
    pose: _Pose | None = None


class _Fields(Struct):
    text: str | None = None
    number: int | None = None
    refers_to: str | None = None
    highlight: str | None = None
    distance: float | None = None
    direction: str | None = None
    button: str | None = None
    round: int | None = None
    step: int | None = None
    decision: str | None = None
    justification: str | None = None
    role: str | None = None
    outcome: str | None = None
    pose: _Pose | None = None
    situation: _Situation | None = None


_decode = msgspec.json.Decoder(_Fields).decode


def event_row(row: dict[str, Any]) -> Values:
    """Adds the flat columns to a stored event."""
    try:
        fields = _decode(row["data"])
    except msgspec.ValidationError:  # It means something else by these names, and `data` has it all.
        return row
    row.update(msgspec.structs.asdict(fields))
    if pose := fields.pose or (fields.situation and fields.situation.pose):
        row.update(msgspec.structs.asdict(pose))
    return row
