"""Reads a task's commands and events, and says what each seat is told."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Any

import msgspec

from give_core.seats import Seat
from give_core.task import RefusedError, Task
from give_schemas.base import MAX_COMMAND_CHARS, MAX_DEPTH, Command, Event, Role, tag_of
from give_schemas.episode import ERASED, SHARED_COMMANDS, SHARED_EVENTS, Ended, Record, Woken


class Rules:
    """A task's seats and rules, with the commands and events that all tasks share."""

    def __init__(self, task: Task[Any, Any], seats: Sequence[Seat]) -> None:
        self.task = task
        self.seats = {seat.name: seat for seat in seats}
        self._events = {tag_of(kind): msgspec.json.Decoder(kind) for kind in (*SHARED_EVENTS, *task.events)}
        self._commands: dict[Role, msgspec.json.Decoder[Command]] = {
            role: msgspec.json.Decoder(reduce(or_, (*shared, *task.commands.get(role, ()))))
            for role, shared in SHARED_COMMANDS.items()
        }
        self.config = lru_cache(maxsize=256)(self._config)
        """Decode a config. Episodes with the same one share the object, and what is cached on it."""

    def _config(self, data: bytes) -> Any:
        return msgspec.json.decode(data, type=self.task.config_type)

    def command(self, role: Role, text: str) -> Command:
        """Read a command from outside, or refuse it."""
        if len(text) > MAX_COMMAND_CHARS:
            raise RefusedError("too_large", f"A command may have {MAX_COMMAND_CHARS:,} characters at most.")
        try:
            if (
                text.count("[") + text.count("{") > MAX_DEPTH
                and _depth(msgspec.json.decode(text)) > MAX_DEPTH
            ):
                raise RecursionError
            return self._commands[role].decode(text)
        except RecursionError:
            raise RefusedError("malformed", f"A command may nest {MAX_DEPTH} levels at most.") from None
        except msgspec.DecodeError as error:
            raise RefusedError("malformed", f"Not a command that a {role} may send: {error}"[:300]) from None

    def event(self, record: Record) -> Event | None:
        """A logged event, or None if it is of a type that only a later version knows."""
        return self.decode(record.type, record.data)

    def decode(self, tag: str, data: msgspec.Raw) -> Event | None:
        decoder = self._events.get(tag)
        return decoder.decode(data) if decoder else None

    def shown(self, event: Event, role: Role) -> Event | None:
        """What a role is told of an event."""
        if type(event) not in _SHARED:
            return self.task.project(event, role)
        if isinstance(event, Ended):
            # The detail may hold a traceback, which would tell the participant who the system is.
            return Ended(event.outcome) if role == "participant" and event != ERASED else event
        return event if isinstance(event, Woken) and event.role == role else None


_SHARED = frozenset(SHARED_EVENTS)


def _depth(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0
