"""What tasks need to tell an episode as a chat, and how any task's episode is told by default."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Self

import msgspec

from give_core.rules import Rules
from give_core.timeline import seat_of
from give_plugins.registry import rules_of, task_spec
from give_schemas.base import Command, Event, Role, tag_of
from give_schemas.episode import Record, Started


class Log(NamedTuple):
    """An episode's log, decoded."""

    started: Started
    rules: Rules
    config: Any
    events: list[tuple[Record, Event]]
    """All but the first."""

    @classmethod
    def read(cls, records: Sequence[Record]) -> Self:
        started = msgspec.json.decode(records[0].data, type=Started)
        rules = rules_of(started.task)
        events = [(record, event) for record in records[1:] if (event := rules.event(record))]
        return cls(started, rules, rules.config(bytes(started.config)), events)


class Turn(NamedTuple):
    """One message. Neighbours of the same role are joined."""

    role: Literal["system", "user", "assistant"]
    text: str
    frame: Callable[[], bytes] | None = None
    """Draws the PNG file that goes with it, if frames are asked for."""


class Verdict(NamedTuple):
    """A reply's score. Within a group, question and prompt, the best is paired with each worse one."""

    group: str
    question: str
    prompt: tuple[Turn, ...]
    reply: tuple[Turn, ...]
    system: str
    score: float


def in_json(log: Log, seat: Role) -> Iterator[Turn]:
    """Show the seat its view and its events as JSON. It answers with its commands."""
    task, spec = log.rules.task, task_spec(log.started.task)
    yield Turn("system", f"{spec.description} You are the {seat}. Reply with a command as JSON.".strip())
    yield Turn("user", _json(task.view(task.start(log.config, log.started.seed), seat)))
    for record, event in log.events:
        if type(event) not in log.rules.own_events:
            continue
        is_own = seat_of(record, log.started) == seat
        if is_own and (command := _command_behind(event, task.commands.get(seat, ()))):
            yield Turn("assistant", _json(command))
        if (shown := task.project(event, seat)) is not None:
            yield Turn("user", _json(shown))


def _command_behind(event: Event, kinds: Sequence[type[Command]]) -> Command | None:
    """Rebuild the command that shares most fields with an event, or else its stem. Logs keep only events."""
    fields = msgspec.to_builtins(event)
    tag, found = fields.pop("type"), []
    for kind in kinds:
        shared = {name: fields[name] for name in kind.__struct_encode_fields__ if name in fields}
        fit = len(shared), tag[:3] == tag_of(kind)[:3]
        try:
            found += [(fit, msgspec.convert(shared, kind))] if any(fit) else []
        except msgspec.ValidationError:
            continue
    return max(found, key=lambda each: each[0])[1] if found else None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
