"""Stands where the browser does: it takes a participant's events, and shows a player only the view."""

import math
from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from random import Random
from types import MappingProxyType

from msgspec import Struct
from msgspec.structs import replace

from give_schemas import hunt
from give_schemas.base import Command, Event
from give_schemas.episode import Ended, Quit
from give_tasks.hunt.geometry import Layout, layout, opposite, place_of
from give_tasks.hunt.pixels import render
from give_tasks.hunt.players.player import Decision, Player
from give_tasks.hunt.players.strides import STRIDE_SECONDS, strides
from give_tasks.hunt.players.view import Floor, Seen, View, look, pointers_in_view
from give_tasks.hunt.reach import within_reach
from give_tasks.hunt.talking import may_say, rested_after

FRAME = 0.02
"""Seconds from an instruction's arrival to its display."""
SHORTEST_PAUSE = 0.15
"""With a display after every deed, this stays within the rate that the rules allow."""
ANSWER_SECONDS = 5.0
"""On a real clock, how long to wait for the event that a deed causes before deciding again."""

_MOVES = (hunt.Moved, hunt.Turned, hunt.Walked, hunt.AlarmSounded)

COMMANDS: dict[str, Command] = {
    "forward": hunt.Move("forward"),
    "backward": hunt.Move("backward"),
    "left": hunt.Turn("left"),
    "right": hunt.Turn("right"),
    "take": hunt.Take(),
    "help": hunt.AskForHelp(),
    "quit": Quit(),
}


class _Sight(Struct, frozen=True):
    things: tuple[Seen, ...]
    floor: Mapping[hunt.Tile, Floor]
    things_by_id: dict[str, Seen]
    floor_by_tile: dict[hunt.Tile, Floor]
    reach: frozenset[str]


@lru_cache(maxsize=16_384)
def _sight(plan: Layout, situation: hunt.Situation, free: bool) -> _Sight:
    things, floor = look(plan.scene, situation)
    place = place_of(situation.pose)
    reach = frozenset(
        thing.id
        for thing in things
        if thing.kind in ("button", "trophy")
        and (within_reach(plan, situation, thing.id) if free else (thing.tile, thing.wall) == place)
    )
    return _Sight(things, floor, {thing.id: thing for thing in things}, dict(floor), reach)


class Driver:
    """One simulated player in one game. It does no I/O and reads no clock.

    Pass every event to `observe`, and call `wake` when the episode's clock reaches `wake_at`. Either may
    change `wake_at`. The same seed, events and times give the same commands.
    """

    def __init__(self, player: type[Player], view: hunt.PlayerView, *, seed: int, now: float = 0.0) -> None:
        # A seed of its own kind, so that the player does not draw the same numbers as the system.
        self._player = player(Random(f"player {seed}"))
        self._layout = layout(view.scene)
        self._situation = view.situation
        self._free = view.options.movement == "free"
        self._strides: deque[hunt.Walk] = deque()
        """What is left of the deed in hand. The player decides again only once it is done."""
        self._stride_ends = self._pause_ends = now
        self._unshown = list(view.instructions)
        self._unread: list[hunt.Instructed] = []
        self._latest: hunt.Instructed | None = None
        self._things: dict[str, Seen] = {}
        self._floor: dict[hunt.Tile, Floor] = {}
        self._known = MappingProxyType(self._things), MappingProxyType(self._floor)
        self._answer_due = now
        self._rested_at = now if view.options.talk and not view.lesson else math.inf
        self.wake_at: float | None = now + FRAME
        """Later than the time of the last call, or None once the game is over."""
        self._show(view.situation)

    @property
    def unparsed(self) -> list[str]:
        """The instructions that the player could not parse, in order and with repeats."""
        return self._player.unparsed

    @property
    def instructions(self) -> int:
        """How many instructions the player has been given."""
        return self._latest.number if self._latest else 0

    @property
    def is_stuck(self) -> bool:
        """Whether the player could not parse the instruction that is on its screen."""
        return self._latest is not None and self._latest.text in self.unparsed[-2:]

    def observe(self, event: Event, now: float) -> None:
        """Take in an event as the participant gets it. Those that show nothing are ignored."""
        if self.wake_at is None:
            return
        if self.wake_at <= now:
            self.wake_at = now + FRAME
        if type(event) is hunt.Instructed:
            self._unshown.append(event)
            self.wake_at = min(self.wake_at, now + FRAME)
        elif isinstance(event, _MOVES):
            self._show(replace(self._situation, pose=event.pose))
        elif isinstance(event, hunt.Pressed):
            self._show(event.situation)
        elif isinstance(event, hunt.Taken):
            self._show(replace(self._situation, trophy_taken=True))
        elif isinstance(event, Ended):
            self.wake_at = None

    async def wake(self, now: float) -> list[Command]:
        """Return the commands to send: a `Display` for each new instruction, then at most one deed."""
        if self.wake_at is None:
            return []
        if now < self._answer_due:
            self.wake_at = now + SHORTEST_PAUSE
            return []
        commands: list[Command] = [hunt.Display(instruction.number) for instruction in self._unshown]
        self._unread += self._unshown
        self._unshown = []
        if now < self._stride_ends - 1e-6:
            self.wake_at = self._stride_ends
            return commands
        if self._strides:
            return [*commands, self._stride(now)]
        unread, self._unread = self._unread, []
        if unread:
            self._latest = unread[-1]
        pose, size = self._situation.pose, self._player.frame_size
        arrow, highlight = pointers_in_view(
            self._layout.scene, self._situation, self._sight.things, self._latest
        )
        decision = await self._player.decide(
            View(
                now,
                self._latest.text if self._latest else "",
                tuple([instruction.text for instruction in unread]),
                *place_of(pose),
                self._sight.things,
                self._sight.floor,
                *self._known,
                pose,
                self._free,
                self._sight.reach,
                arrow,
                highlight,
                may_say(self._rested_at, now),
                render(self._layout.scene, self._situation, size, self._latest) if size else None,
            )
        )
        if self.wake_at is None:
            return []
        self.wake_at = now + (FRAME if self._unshown else max(decision.pause, SHORTEST_PAUSE))
        if self._free and (walks := strides(pose, decision)):
            self._strides, self._pause_ends = deque(walks), self.wake_at
            commands.append(self._stride(now))
        elif decision.deed == "say":
            if may_say(self._rested_at, now) and (text := decision.text.strip()[: hunt.MAX_UTTERANCE_CHARS]):
                self._rested_at = rested_after(self._rested_at, now)
                commands.append(hunt.Say(text))
        elif command := self._command(decision):
            commands.append(command)
            if decision.deed != "help":
                self._answer_due = now + ANSWER_SECONDS
        return commands

    def _stride(self, now: float) -> hunt.Walk:
        walk = self._strides.popleft()
        self._stride_ends, self._answer_due = now + STRIDE_SECONDS, now + ANSWER_SECONDS
        is_busy = self._strides or self._unread
        self.wake_at = self._stride_ends if is_busy else max(self._stride_ends, self._pause_ends)
        return walk

    def _show(self, situation: hunt.Situation) -> None:
        self._situation, self._answer_due = situation, 0.0
        self._sight = sight = _sight(self._layout, situation, self._free)
        self._things |= sight.things_by_id
        self._floor |= sight.floor_by_tile

    def _command(self, decision: Decision) -> Command | None:
        """Return the deed's command, unless the rules would refuse it."""
        situation, deed = self._situation, decision.deed
        match deed:
            case "wait" | "walk":
                return None
            case "press":
                button = decision.button
                return (
                    hunt.Press(button)
                    if button in self._layout.buttons and button in self._sight.reach
                    else None
                )
            case "forward" | "backward":
                tile, facing = place_of(situation.pose)
                side = facing if deed == "forward" else opposite(facing)
                allowed = self._layout.passable(tile, side, situation.open_doors)
            case "take":
                allowed = hunt.TROPHY in self._sight.reach
            case _:
                allowed = True
        return COMMANDS[deed] if allowed else None
