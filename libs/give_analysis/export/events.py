"""The table of events. Fields are lifted out of an event by name, whatever its task and type."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, inspect

from give_analysis.export.columns import SIMULATED, Column, Kind, Table, Values
from give_plugins.registry import rules_of
from give_plugins.spec import TaskError

EVENTS = Table(
    "events",
    (
        Column("episode", "text", "The episode's id."),
        Column("seq", "integer", "The event's number in its episode, from 1."),
        Column("type", "text", "What happened, such as instructed, moved or pressed."),
        SIMULATED,
        Column("seat", "text", "The seat whose command caused the event, if the task has named seats."),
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
        Column("round", "integer", "The round in which it happened."),
        Column("step", "integer", "The step of a lesson."),
        Column("decision", "text", "A system's decision."),
        Column("justification", "text", "The reasons that came with a decision."),
        Column("role", "text", "Who connected, disconnected or was woken."),
        Column("outcome", "text", "How the episode ended, in its last event."),
        Column("v", "integer", "The version of the log's format."),
        Column("data", "json", "The whole event as it was logged. The first holds the configuration."),
    ),
)


_LARGEST = 2**63 - 1
"""Of the whole numbers that a Parquet column holds."""
_Whole = Annotated[int, Meta(ge=-_LARGEST, le=_LARGEST)]
_KINDS: dict[type, Kind] = {str: "text", int: "integer", float: "number", bool: "boolean"}
_DECLARED: dict[type, type] = {
    inspect.StrType: str,
    inspect.IntType: int,
    inspect.FloatType: float,
    inspect.BoolType: bool,
}


class _Pose(Struct):
    x: float
    y: float
    heading: float


class _Situation(Struct):
    pose: _Pose | None = None


class _Fields(Struct):
    text: str | None = None
    number: _Whole | None = None
    refers_to: str | None = None
    highlight: str | None = None
    distance: float | None = None
    direction: str | None = None
    button: str | None = None
    round: _Whole | None = None
    step: _Whole | None = None
    decision: str | None = None
    justification: str | None = None
    role: str | None = None
    outcome: str | None = None
    pose: _Pose | None = None
    situation: _Situation | None = None


_decode = msgspec.json.Decoder(_Fields).decode


def own_columns(task: str) -> tuple[Column, ...]:
    """Make a column for each plain field of a task's events that has none. A missing task has no fields."""
    try:
        events = rules_of(task).task.events
    except TaskError:
        return ()
    kinds: defaultdict[str, set[type | None]] = defaultdict(set)
    users: defaultdict[str, list[str]] = defaultdict(list)
    for event in inspect.multi_type_info(events):
        assert isinstance(event, inspect.StructType)
        for field in event.fields:
            kinds[field.encode_name] |= _plain_types(field.type)
            users[field.encode_name].append(str(event.tag))
    taken = {column.name for column in EVENTS.columns}
    return tuple(
        Column(name, _KINDS[kind], f"The field of that name in the events {', '.join(users[name])}.")
        for name, types in kinds.items()
        if name not in taken and name.isidentifier() and len(types) == 1 and (kind := types.pop())
    )


def _plain_types(declared: inspect.Type) -> set[type | None]:
    """List the types that a field can have besides null. None stands for a list or an object."""
    match declared:
        case inspect.NoneType():
            return set()
        case inspect.Metadata():
            return _plain_types(declared.type)
        case inspect.UnionType():
            return set().union(*map(_plain_types, declared.types))
        case inspect.LiteralType():
            return {type(value) for value in declared.values}
    return {_DECLARED.get(type(declared))}


def event_row(row: dict[str, Any], own: Sequence[Column] = ()) -> Values:
    """Add the flat columns to a stored event. `own` are those of `own_columns`."""
    if own and row["type"] != "started":
        found = msgspec.json.decode(row["data"])
        row |= {name: value for name, kind, _ in own if _fits(value := found.get(name), kind)}
    try:
        fields = _decode(row["data"])
    except msgspec.ValidationError:  # It means something else by these names, and `data` has it all.
        return row
    row.update(msgspec.structs.asdict(fields))
    if pose := fields.pose or (fields.situation and fields.situation.pose):
        row.update(msgspec.structs.asdict(pose))
    return row


def _fits(value: object, kind: Kind) -> bool:
    if type(value) is int:
        return kind in ("integer", "number") and abs(value) <= _LARGEST
    return _KINDS.get(type(value)) == kind
