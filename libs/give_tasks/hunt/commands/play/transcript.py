"""A game's log as its system met it: callbacks with their arguments, instructions and notes."""

from typing import Literal

import msgspec
from msgspec import Struct

from give import Action, Direction, NlgSystem, Orientation, Position, Updates, Utterance, World
from give_plugins.registry import rules_of
from give_schemas.episode import Ended, Noted, Record
from give_schemas.hunt import HuntConfig, Instructed, PointerRefused, Room, Status, SystemView, Tile


class Entry(Struct):
    seq: int
    at: float
    kind: Literal["callback", "send", "note"]
    text: str
    """A callback's name, or what the system wrote."""
    detail: str = ""
    cause: int | None = None
    """The `seq` of the callback that this answers."""
    routine: bool = False
    """A pose, a change of tile, or a status that says the same as the one before."""


_ROUTINE = ("handle_pose", "handle_tile_change")


def _pose(position: Position, orientation: Orientation) -> str:
    facing = f"{orientation.degrees:.0f}°" if orientation.degrees % 90 else orientation
    return f"({round(position.x, 2):g}, {round(position.y, 2):g}) {facing}"


class _Listener(NlgSystem):
    """The SDK works out the arguments, so they are those that the author's system got.

    In free movement the poses are exact, even if that system is one for the grid and got them rounded.
    """

    def __init__(self) -> None:
        self.calls: list[tuple[str, str]] = []

    async def handle_status_information(
        self, position: Position, orientation: Orientation, visible_objects: tuple[str, ...]
    ) -> None:
        seen = ", ".join(visible_objects) or "nothing"
        self.calls.append(("handle_status_information", f"{_pose(position, orientation)}, sees {seen}"))

    async def handle_pose(self, position: Position, orientation: Orientation) -> None:
        self.calls.append(("handle_pose", _pose(position, orientation)))

    async def handle_tile_change(self, tile: Tile) -> None:
        self.calls.append(("handle_tile_change", str(tile)))

    async def handle_room_change(self, room: Room) -> None:
        self.calls.append(("handle_room_change", room.name))

    async def handle_move_turn_action(self, direction: Direction) -> None:
        self.calls.append(("handle_move_turn_action", str(direction)))

    async def handle_action(self, action: Action, updates: Updates) -> None:
        added, removed = sorted(map(str, updates.added)), sorted(map(str, updates.removed))
        changes = [*(f"+{fact}" for fact in added), *(f"−{fact}" for fact in removed)]
        self.calls.append(("handle_action", f"{action}: {' '.join(changes) or 'no change'}"))

    async def handle_did_not_understand(self) -> None:
        self.calls.append(("handle_did_not_understand", ""))

    async def handle_utterance(self, utterance: Utterance) -> None:
        heard = "" if utterance.confidence is None else f", confidence {utterance.confidence:g}"
        self.calls.append(("handle_utterance", f"{utterance!r}{heard}"))

    async def handle_pointer_refused(self, refusal: PointerRefused) -> None:
        self.calls.append(("handle_pointer_refused", refusal.reason))


class Transcript:
    def __init__(self, config: HuntConfig) -> None:
        self.entries: list[Entry] = []
        self.seq = 0
        self.ended: Ended | None = None
        self.instruction: Instructed | None = None
        self._status: Status | None = None
        self._listener = _Listener()
        view = SystemView(config.world, config.world.start, options=config.options)
        self._listener._give_begin(msgspec.Raw(msgspec.json.encode(view)))

    @property
    def world(self) -> World:
        return self._listener.world

    async def read(self, record: Record) -> None:
        """Take in the record after `seq`."""
        self.seq = seq = record.seq
        event, at = rules_of(NlgSystem.task).event(record), record.at
        if isinstance(event, Instructed):
            self.instruction = event
            extras = {"refers_to": event.refers_to, "arrow": event.arrow, "highlight": event.highlight}
            detail = ", ".join(f"{name}={value}" for name, value in extras.items() if value)
            self._add(Entry(seq, at, "send", event.text, detail, record.cause))
        elif isinstance(event, Noted):
            detail = ", ".join(f"{key}={value!r}" for key, value in event.data.items())
            self._add(Entry(seq, at, "note", event.text, detail, record.cause))
        elif isinstance(event, Ended):
            self.ended = event
            self._add(Entry(seq, at, "callback", "connection_disconnected", event.outcome))
        elif isinstance(event, NlgSystem._give_events) and (call := self._listener._give_handle(event)):
            await call
            for name, detail in self._listener.calls:
                routine = name in _ROUTINE or event == self._status
                self._add(Entry(seq, at, "callback", name, detail, routine=routine))
            self._listener.calls.clear()
            self._status = event if isinstance(event, Status) else None

    def _add(self, entry: Entry) -> None:
        if not self.entries:
            self.entries.append(Entry(0, 0, "callback", "connection_established"))
        self.entries.append(entry)
