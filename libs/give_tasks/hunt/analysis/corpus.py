"""The hunt's aligned corpus: each instruction, with what the player saw then and did next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from give_analysis.export.columns import SIMULATED, Column, Table, Values
from give_plugins.registry import rules_of
from give_schemas import hunt
from give_schemas.base import Event, tag_of
from give_schemas.episode import Record, Started
from give_tasks.hunt.analysis.in_words import deed_in_words, in_view, joined, name_in
from give_tasks.hunt.analysis.summary import Log, first_shown
from give_tasks.hunt.geometry import tile_of
from give_tasks.hunt.rules import Hunt, State
from give_tasks.hunt.visibility import visible_objects

GIVER = Column("giver", "text", "The id of the person who gave the instructions. Missing for a program.")
CORPUS = Table(
    "corpus",
    (
        Column("episode", "text", "The game's id."),
        Column("number", "integer", "The instruction's number, from 1. 0 is for what came before the first."),
        Column("condition", "text", "The report's name for the system."),
        GIVER,
        Column("material", "text", "The world."),
        SIMULATED,
        Column("counted", "boolean", "Whether the report counts the game."),
        Column("text", "text", "The instruction."),
        Column("refers_to", "text", "The object that the system said it was about."),
        Column("arrow", "json", "The x, y and heading of the arrow that came with it."),
        Column("highlight", "text", "The object that it highlighted."),
        Column("sent_at", "number", "When the world accepted it, on the game's clock."),
        Column("shown_at", "number", "When it was shown. If it never was, the later columns are missing."),
        Column("x", "number", "The player's position then, in tiles to the east."),
        Column("y", "number", "The player's position then, in tiles to the north."),
        Column("heading", "number", "The player's heading then, in degrees clockwise from north."),
        Column("room", "text", "The id of the player's room then."),
        Column("visible", "json", "The ids of the objects in view then."),
        Column("actions", "json", "What the player did and said until the next was shown, in order."),
        Column("utterances", "json", "The texts of what the player said in that time."),
        Column("pressed", "text", "The first button that was pressed in that time."),
        Column("first_seq", "integer", "The seq of the event that showed it."),
        Column("last_seq", "integer", "The seq of the last event before the next was shown."),
        Column("refers_to_words", "text", "The object that it was about, in words, such as red button."),
        Column("visible_words", "text", "The objects in view then, in words, the nearest first."),
        Column(
            "actions_words", "text", "The actions in words, such as: left, forward 2, press the red button."
        ),
    ),
)

_DEEDS = (hunt.Moved, hunt.Turned, hunt.Walked, hunt.Pressed, hunt.Taken, hunt.AlarmSounded)
_RESPONSES = (*_DEEDS, hunt.HelpRequested, hunt.Said)
READ = frozenset(tag_of(kind) for kind in (Started, *_RESPONSES, hunt.Instructed, hunt.Displayed))
"""The types of event that the corpus needs."""

_PAUSE_SECONDS = 1.0
"""Walks that are logged closer together than this are one action."""


def corpus_rows(episode: Values, events: Sequence[Values], last_seq: int) -> Iterator[Values]:
    """`episode` is the row of the episodes table. A log that cannot be read gives no rows."""
    rules = rules_of("hunt")
    records = [
        Record(
            e["episode"], e["seq"], e["type"], round(e["at"], 3), e["wall"], msgspec.Raw(e["data"]), e["v"]
        )
        for e in events
    ]
    try:
        config = rules.config(bytes(msgspec.json.decode(records[0].data, type=Started).config))
        log: Log = [(record, event) for record in records[1:] if (event := rules.event(record))]
    except msgspec.DecodeError:
        return
    shared = {
        name: episode.get(name)
        for name in ("episode", "condition", "giver", "material", "simulated", "counted")
    }
    for number, row in sorted(_align(config, log, last_seq, simulated=episode["simulated"]).items()):
        if "actions" in row:
            actions, row["actions_words"] = row["actions"], joined(row.pop("deeds"))
            row["pressed"] = next((each["button"] for each in actions if "button" in each), None)
            row["utterances"] = [each["text"] for each in actions if "text" in each]
        if number or row["actions"]:
            lists = {name: _json(row.get(name)) for name in ("arrow", "visible", "actions", "utterances")}
            yield shared | row | lists | {"number": number}


def _json(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()


def _align(config: hunt.HuntConfig, log: Log, last_seq: int, *, simulated: bool) -> dict[int, dict[str, Any]]:
    shown, task = first_shown(log, simulated=simulated), Hunt()
    state = task.start(config, 0)
    rows: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    current = rows[0] = _sight(state) | {"first_seq": 1}
    for record, event in log:
        state = task.fold(state, event, record.at)
        if isinstance(event, hunt.Instructed):
            rows[event.number] |= msgspec.structs.asdict(event) | {"sent_at": record.at}
            if event.refers_to in state.mechanics.layout.places:
                rows[event.number]["refers_to_words"] = name_in(state, str(event.refers_to))
        if record.seq in shown:
            current["last_seq"] = record.seq - 1
            current = rows[shown[record.seq].number]
            current |= _sight(state) | {"shown_at": record.at, "first_seq": record.seq}
        elif isinstance(event, _RESPONSES):
            _add(current["actions"], record, event, state.situation.pose)
            current["deeds"].append(deed_in_words(state, event))
    current["last_seq"] = last_seq
    return rows


def _sight(state: State) -> dict[str, Any]:
    scene, situation = state.config.world.scene, state.situation
    room = next((room.id for room in scene.rooms if tile_of(situation.pose) in room.tiles), None)
    seen: dict[str, Any] = {"room": room, "visible": visible_objects(scene, situation), "actions": []}
    seen |= {"visible_words": ", ".join(name for name, _ in in_view(state)), "deeds": []}
    return msgspec.structs.asdict(situation.pose) | seen


def _add(actions: list[dict[str, Any]], record: Record, event: Event, pose: hunt.Pose) -> None:
    """Add an event to the actions. Each has the time and the pose at its end."""
    action = {"type": record.type, "at": record.at, **msgspec.structs.asdict(pose)}
    for name in ("direction", "distance", "button", "source", "text", "spoken"):
        if hasattr(event, name):
            action[name] = getattr(event, name)
    last = actions[-1] if actions else None
    if last and last["type"] == record.type == "walked" and record.at - last["at"] < _PAUSE_SECONDS:
        action["distance"] = round(actions.pop()["distance"] + action["distance"], 3)
    actions.append(action)
