"""Reads a task's commands and events, and says what each seat is told."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Any

import msgspec

from give_core.automatic import Automatic
from give_core.seats import Seat
from give_core.task import Rate, RefusedError, Task
from give_schemas.base import MAX_COMMAND_CHARS, MAX_DEPTH, Command, Event, Role, tag_of
from give_schemas.episode import ERASED, SHARED_EVENTS, Ended, Occupant, Record, Woken


class Rules:
    """A task's seats and rules, with the commands and events that all tasks share."""

    def __init__(self, task: Task[Any, Any], seats: Sequence[Seat]) -> None:
        self.task = task
        self.seats = {seat.name: seat for seat in seats}
        self.usual = {seat.name: Occupant(seat.default) for seat in seats}
        """Who holds each seat unless a study says otherwise."""
        self.own_events = frozenset(task.events) - _SHARED
        if unknown := task.commands.keys() - self.seats.keys():
            raise ValueError(f"its `commands` name the seat {min(unknown)!r}, which it does not have")
        self._events: dict[str, msgspec.json.Decoder[Event]] = {}
        for kind in (*SHARED_EVENTS, *self.own_events):
            if (tag := tag_of(kind)) in self._events:
                raise ValueError(f"the tag {tag!r} of its event {kind.__name__} is taken")
            if not re.fullmatch(r"[\w-]{1,64}", tag):
                raise ValueError(f"the tag {tag!r} may have only letters, digits, - and _, and 64 at most")
            self._events[tag] = msgspec.json.Decoder(kind)
        self._commands: dict[tuple[Role, str, bool], msgspec.json.Decoder[Command]] = {}
        for seat, occupant in self.usual.items():
            self._decoder(seat, occupant)
        self.config = lru_cache(maxsize=256)(self._config)
        """Decode a config. Episodes with the same one share the object, and what is cached on it."""

    def _config(self, data: bytes) -> Any:
        return msgspec.json.decode(data, type=self.task.config_type)

    def _decoder(self, seat: Role, occupant: Occupant) -> msgspec.json.Decoder[Command]:
        key = seat, occupant.kind, occupant.system is None
        if (decoder := self._commands.get(key)) is None:
            allowed = reduce(or_, (*occupant.shared_commands, *self.task.commands.get(seat, ())))
            decoder = self._commands[key] = msgspec.json.Decoder(allowed)
        return decoder

    def seated(self, occupants: Mapping[Role, Occupant]) -> dict[Role, Occupant]:
        """Put occupants in the order of the task's seats. Raises `ValueError` if they do not fit those."""
        if not occupants or occupants.keys() - self.seats.keys():
            raise ValueError(f"the seats are {', '.join(self.seats)}, not {', '.join(occupants) or 'none'}")
        return {seat: occupants[seat] for seat in self.seats if seat in occupants}

    def rates(self, occupants: Mapping[Role, Occupant]) -> dict[Role, Rate]:
        """Return each seat's rate limit. Workers with nobody to wait for get that of an automatic task."""
        own = {} if self.task.rates is Task.rates else self.task.rates
        unattended = all(each.as_system and each.kind != "person" for each in occupants.values())
        usual = Automatic.rates if unattended else Task.rates
        found = {}
        for seat, occupant in occupants.items():
            side = "system" if occupant.as_system else "participant"
            found[seat] = own.get(side if seat in Task.rates else seat) or own.get(side) or usual[side]
        return found

    def command(self, role: Role, text: str, occupant: Occupant | None = None) -> Command:
        """Read a command from outside, or refuse it. The occupant is by default the seat's usual one."""
        if len(text) > MAX_COMMAND_CHARS:
            raise RefusedError("too_large", f"A command may have {MAX_COMMAND_CHARS:,} characters at most.")
        try:
            if (
                text.count("[") + text.count("{") > MAX_DEPTH
                and _depth(msgspec.json.decode(text)) > MAX_DEPTH
            ):
                raise RecursionError
            return self._decoder(role, occupant or self.usual[role]).decode(text)
        except RecursionError:
            raise RefusedError("malformed", f"A command may nest {MAX_DEPTH} levels at most.") from None
        except msgspec.DecodeError as error:
            raise RefusedError("malformed", f"Not a command that a {role} may send: {error}"[:300]) from None

    def event(self, record: Record) -> Event | None:
        """Decode a logged event. Returns None if it is of a type that only a later version knows."""
        return self.decode(record.type, record.data)

    def decode(self, tag: str, data: msgspec.Raw) -> Event | None:
        decoder = self._events.get(tag)
        return decoder.decode(data) if decoder else None

    def shown(self, event: Event, role: Role, occupant: Occupant | None = None) -> Event | None:
        """Return what a seat is told of an event. The occupant is by default the seat's usual one."""
        if type(event) not in _SHARED:
            return self.task.project(event, role)
        if type(event) is Ended:
            # The detail may hold a traceback, which would tell the other seats who the system is.
            whole = event == ERASED or (
                (occupant or self.usual[role]).as_system and event.seat in (None, role)
            )
            return event if whole else Ended(event.outcome, seat=event.seat)
        return event if type(event) is Woken and event.role == role else None


_SHARED = frozenset(SHARED_EVENTS)


def _depth(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0
