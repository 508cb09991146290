"""Episodes as people read them, for the report, the console and `give replay`."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

import msgspec

from give_analysis.conditions import Condition, condition_labels
from give_analysis.seating import Holder, holder_of, in_seat_order
from give_analysis.summaries import Summary, summariser_of
from give_core.timeline import seat_of
from give_core.transcript import Script, Transcriber, line
from give_plugins.registry import rules_of, task_spec
from give_plugins.spec import TaskError
from give_schemas.episode import Ended, Record, Started
from give_schemas.task_runs import Line, Span, Transcript, Turn
from give_store.database import Database
from give_store.episodes import read_log

MAX_VALUE_CHARS = 2_000
"""A longer value of an event or a setting is cut in the default transcript."""
MAX_TURN_LINES = 50
_RESULTS_SHOWN = 2
_UNREAD = frozenset({"started", "connected", "observed", "woken", "ended"})
_ENDINGS = {"cancelled": "quit", "abandoned": "stayed away", "system_failed": "failed"}


async def read_transcript(db: Database, episode: str, shown: slice) -> Transcript | None:
    """Read an episode's transcript, with the turns in `shown`. Returns None if no event is stored."""
    log = [record for seq, record in enumerate(await read_log(db, episode), 1) if record.seq == seq]
    return await asyncio.to_thread(transcribe, log, shown) if log else None


def transcribe(log: Sequence[Record], shown: slice) -> Transcript:
    """Make the transcript of a log that has its first event, and may still be growing.

    A task that has no transcriber, or is not installed, gets a list of its events by seat.
    """
    started = msgspec.json.decode(log[0].data, type=Started)
    ended = msgspec.json.decode(log[-1].data, type=Ended) if log[-1].type == "ended" else None
    holders = _holders(started)
    if own := _transcriber(started.task):
        events = [event for event in map(rules_of(started.task).event, log[1:]) if event]
        opening, turns = own.script(started, events)
    else:
        opening, turns = _plain_script(started, holders, log)
    [cast] = condition_labels([Condition.seated(holders)]).values()
    return Transcript(
        episode=log[0].episode,
        task=started.task,
        item=started.material,
        system=cast if holders else started.system.name if started.system else "",
        outcome=ended.outcome if ended else None,
        detail=_ending(ended) if ended and ended.outcome not in ("won", "lost", "completed") else "",
        opening=opening,
        total=len(turns),
        turns=[make() for make in turns[shown]],
    )


def result_of(task: str, summary: Summary) -> str:
    """Give an episode's result in a few words, for a list. By default these are its first measures."""
    if own := _transcriber(task):
        return own.result(summary)
    labels = {id: id for id in (*summary.parts, *summary.values)}
    with suppress(TaskError):
        labels = {measure.id: measure.label for measure in summariser_of(task).measures}
    values = {id: f"{value:,.4g}" for id, value in summary.values.items() if id != "seconds"}
    values |= {id: f"{k:,} of {n:,}" for id, (k, n) in summary.parts.items()}
    return "; ".join(
        [f"{label}: {values[id]}" for id, label in labels.items() if id in values][:_RESULTS_SHOWN]
    )


def _transcriber(task: str) -> Transcriber | None:
    with suppress(TaskError):
        if (spec := task_spec(task)).transcriber and rules_of(task):
            return spec.make("transcriber", Transcriber)  # type: ignore[type-abstract]
    return None


def _holders(started: Started) -> tuple[Holder, ...]:
    holders = (
        holder_of(
            seat,
            who.kind,
            who.system.name if who.system else None,
            who.system.version if who.system else None,
            started.player,
        )
        for seat, who in started.seats.items()
    )
    return in_seat_order(started.task, holders)


def _ending(ended: Ended) -> str:
    who = f"The seat {ended.seat} {_ENDINGS.get(ended.outcome, 'ended it')}." if ended.seat else ""
    return f"{who} {ended.detail}".strip()


def _plain_script(started: Started, holders: Sequence[Holder], log: Sequence[Record]) -> Script:
    """Make a turn of each stretch of events that one seat caused. It needs nothing of the task."""
    opening = [line(each.seat.capitalize(), each.label) for each in holders]
    if settings := _spans(msgspec.json.decode(started.config)):
        opening.append(Line("Settings", settings))
    read = (record for record in log if record.type not in _UNREAD)
    turns = [
        partial(_turn, seat, records[start : start + MAX_TURN_LINES])
        for seat, group in groupby(read, lambda record: seat_of(record, started))
        for records in [list(group)]
        for start in range(0, len(records), MAX_TURN_LINES)
    ]
    return Script(opening, turns)


def _turn(seat: str | None, records: Sequence[Record]) -> Turn:
    lines = []
    for record in records:
        fields = msgspec.json.decode(record.data)
        rest = {
            name: value
            for name, value in fields.items()
            if name != "type" and (name, value) != ("seat", seat)
        }
        lines.append(Line(record.type.replace("_", " ").capitalize(), _spans(rest)))
    minutes, seconds = divmod(int(records[0].at), 60)
    return Turn(f"{(seat or 'the task').capitalize()}, at {minutes}:{seconds:02}", lines)


def _spans(fields: Any) -> list[Span]:
    """Show an object's `text` first, and then its other fields by name."""
    if not isinstance(fields, dict):
        return [] if fields is None else [Span(_shown(fields))]
    text = [Span(_shown(fields["text"]))] if "text" in fields else []
    rest = [
        f"{name}: {_shown(value)}" for name, value in fields.items() if name != "text" and value is not None
    ]
    return text + [Span(", ".join(rest), "open" if text else None)] * bool(rest)


def _shown(value: object) -> str:
    text = value if isinstance(value, str) else msgspec.json.encode(value).decode()
    return text if len(text) <= MAX_VALUE_CHARS else f"{text[:MAX_VALUE_CHARS]}…"
