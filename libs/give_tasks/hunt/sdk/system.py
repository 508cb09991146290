"""The class from which instruction-giving systems derive."""

import asyncio
import logging
from collections.abc import Awaitable
from functools import lru_cache

import msgspec

from give import System
from give_schemas import hunt
from give_schemas.base import Event
from give_schemas.questionnaire import Answer
from give_tasks.hunt.body import shows_on_grid
from give_tasks.hunt.facts import changing_facts
from give_tasks.hunt.geometry import KEPT_POSES, place_of, snapped
from give_tasks.hunt.mechanics import mechanics
from give_tasks.hunt.sdk import baselines, pointing
from give_tasks.hunt.sdk.steps import steps
from give_tasks.hunt.sdk.values import Action, Direction, Orientation, Position, Updates, Utterance
from give_tasks.hunt.sdk.world import World


class _View(msgspec.Struct):
    """`hunt.SystemView`, with the world left encoded so that games can share one decoded copy."""

    world: msgspec.Raw
    situation: hunt.Situation
    code_progress: int = 0
    player_answers: dict[str, Answer] = {}
    options: hunt.HuntOptions = hunt.HuntOptions()


@lru_cache(maxsize=64)
def _decode_world(data: bytes) -> hunt.World:
    # The rules' own copy, which their caches find by identity and need not compare.
    return mechanics(msgspec.json.decode(data, type=hunt.World)).world


@lru_cache(maxsize=KEPT_POSES)
def _placed(pose: hunt.Pose) -> tuple[Position, Orientation]:
    return Position(pose.x, pose.y), Orientation(pose.heading)


_DIRECTIONS = {direction.value: direction for direction in Direction}


class NlgSystem(System):
    """Guides one player through one treasure hunt. Override the callbacks that you need.

    They are called one at a time, in the order of the game's events.
    """

    task = "hunt"

    async def handle_status_information(
        self, position: Position, orientation: Orientation, visible_objects: tuple[str, ...]
    ) -> None:
        """Called once a second and after every action, with the ids of the objects in view."""

    async def handle_move_turn_action(self, direction: Direction) -> None:
        """The player stepped forward or backward, or turned left or right."""

    async def handle_pose(self, position: Position, orientation: Orientation) -> None:
        """Free movement: the exact pose, five times a second while it changes.

        A system that does not override this is taken to be written for the grid. It sees the player at the
        centre of their tile and facing the nearest compass side, in every callback and in `self.world`.
        """

    async def handle_tile_change(self, tile: hunt.Tile) -> None:
        """The player came on to another tile."""

    async def handle_room_change(self, room: hunt.Room) -> None:
        """The player came into another room."""

    async def handle_action(self, action: Action, updates: Updates) -> None:
        """The player pressed a button or took the trophy."""

    async def handle_did_not_understand(self) -> None:
        """The player pressed H."""

    async def handle_utterance(self, utterance: Utterance) -> None:
        """The player typed or spoke to you, as the option `talk` allows. Answer with `send`."""

    async def handle_pointer_refused(self, refusal: hunt.PointerRefused) -> None:
        """An instruction was shown without its arrow or highlight. This prints each kind once a game."""
        if (kind := (refusal.pointer, refusal.code)) not in self._give_refusals:
            self._give_refusals |= {kind}
            logging.getLogger("give").warning(
                "Episode %s: instruction %d was shown without its %s. %s",
                *(self._give_episode.id, refusal.number, refusal.pointer, refusal.reason),
            )

    @property
    def world(self) -> World:
        """The world just after the event being handled. A `World` never changes, so it may be kept."""
        return self._give_world

    @property
    def options(self) -> hunt.HuntOptions:
        """How this game is played, and what its study allows."""
        return self._give_options

    @property
    def player_answers(self) -> dict[str, Answer]:
        """What the player answered before the game, by the id of the question. Any may be missing."""
        return self._give_answers

    async def send(
        self,
        text: str,
        refers_to: str | None = None,
        *,
        arrow: hunt.Pose | None = None,
        highlight: str | None = None,
    ) -> None:
        """Show an instruction. `refers_to` logs the id of the object that it describes.

        Where `self.options` allow them, the player also sees an `arrow` on the floor and a `highlight` on the
        object with that id, until the next instruction.
        """
        if not isinstance(text, str):
            raise TypeError(f"the text to send must be a string, not {text!r}")
        if refers_to is not None and not isinstance(refers_to, str):
            raise TypeError(f"refers_to must be an object's id, such as 'b1', not {refers_to!r}")
        if arrow is not None or highlight is not None:
            arrow, highlight = pointing.checked(arrow, highlight)
        self._give_say(hunt.Instruct(baselines.outgoing(self, text), refers_to, arrow, highlight))
        if self._give_episode.outcome:
            await asyncio.sleep(0)  # Or else a loop round `send` could never be cancelled.

    async def plan(self, *, allow_backward: bool = True) -> list[Action]:
        """A shortest safe way to win from here. It is empty if the game is won or cannot be won."""
        return self.world.plan(allow_backward=allow_backward)

    _give_callbacks = (
        *System._give_callbacks,
        "handle_status_information",
        "handle_move_turn_action",
        "handle_pose",
        "handle_tile_change",
        "handle_room_change",
        "handle_action",
        "handle_did_not_understand",
        "handle_utterance",
        "handle_pointer_refused",
    )
    _give_events = (
        hunt.Status,
        hunt.Moved,
        hunt.Turned,
        hunt.Walked,
        hunt.Pressed,
        hunt.Taken,
        hunt.HelpRequested,
        hunt.Said,
        hunt.PointerRefused,
    )
    _give_holding = False
    """Whether the player has already gone on from the move that is being handled."""
    _give_held: hunt.Instruct | None = None
    _give_refusals: frozenset[tuple[str, str]] = frozenset()

    def _give_begin(self, view: msgspec.Raw) -> None:
        seen = msgspec.json.decode(view, type=_View)
        self._give_world = World(_decode_world(bytes(seen.world)), seen.situation, seen.code_progress)
        self._give_answers, self._give_options = seen.player_answers, seen.options
        self._give_exact = type(self).handle_pose is not NlgSystem.handle_pose
        self._give_world = self._give_world.at(self._give_seen(seen.situation.pose))

    def _give_seen(self, pose: hunt.Pose) -> hunt.Pose:
        return pose if self._give_exact else snapped(pose)

    def _give_say(self, instruction: hunt.Instruct) -> None:
        self._give_held = instruction if self._give_holding else None
        if not self._give_holding:
            self._give_episode.act(instruction)

    def _give_outdates(self, event: Event, earlier: Event | None) -> bool:
        if isinstance(earlier, hunt.Walked):
            return isinstance(event, hunt.Status) and not shows_on_grid(earlier)
        return isinstance(event, hunt.Status) and isinstance(earlier, hunt.Status)

    def _give_handle(self, event: Event) -> Awaitable[None] | None:
        before = self._give_world
        # The frequent events come first, since each `case` takes as long as five of these comparisons.
        if type(event) is hunt.Status:
            if (pose := before.situation.pose) != event.pose and pose != self._give_seen(event.pose):
                return self._give_status(self._give_seen(event.pose), event.visible)
            position, orientation = _placed(pose)
            return self.handle_status_information(position, orientation, event.visible)
        if type(event) is hunt.Turned:
            self._give_world = before.at(event.pose)
            return self.handle_move_turn_action(_DIRECTIONS[event.direction])
        if type(event) is hunt.Moved:
            self._give_world = before.at(event.pose)
            return self._give_step(_DIRECTIONS[event.direction], before.situation.pose, event.pose)
        if type(event) is hunt.HelpRequested:
            return self.handle_did_not_understand()
        match event:
            case hunt.Walked():
                return self._give_walk(event) if self._give_exact or shows_on_grid(event) else None
            case hunt.Pressed(button, situation, progress):
                after = World(before.definition, situation, progress or 0).at(self._give_seen(situation.pose))
                action = Action("press", button, before.pose, after.pose)
            case hunt.Said(text, spoken, confidence):
                text = baselines.incoming(self, self.handle_utterance, text)
                return self.handle_utterance(Utterance(text, spoken=spoken, confidence=confidence))
            case hunt.Taken():
                situation = msgspec.structs.replace(before.situation, trophy_taken=True)
                after = World(before.definition, situation, before.code_progress)
                action = Action("take", hunt.TROPHY, before.pose, after.pose)
            case hunt.PointerRefused():
                return self.handle_pointer_refused(event)
            case _:
                return None
        self._give_world = after
        old, new = (
            frozenset(changing_facts(w.definition, w.situation, w.code_progress)) for w in (before, after)
        )
        return self.handle_action(action, Updates(new - old, old - new))

    async def _give_status(self, pose: hunt.Pose, visible: tuple[str, ...]) -> None:
        """Tell of a pose that is too near the last for a walk to have told of it, and then of the status."""
        self._give_world = self._give_world.at(pose)
        await self.handle_pose(*_placed(pose))
        await self.handle_status_information(*_placed(pose), visible)

    async def _give_step(self, direction: Direction, start: hunt.Pose, end: hunt.Pose) -> None:
        if (tile := place_of(end)[0]) != (last := place_of(start)[0]):
            await self.handle_tile_change(tile)
            rooms = self._give_world.layout.tiles
            if rooms[tile] is not rooms[last]:
                await self.handle_room_change(rooms[tile])
        await self.handle_move_turn_action(direction)

    async def _give_walk(self, walked: hunt.Walked) -> None:
        """One walk can be several steps of the grid, of which only the last deserves an instruction."""
        start = self._give_world.pose
        if self._give_exact:
            self._give_world = self._give_world.at(walked.pose)
            await self.handle_pose(self._give_world.position, self._give_world.orientation)
        moves = list(steps(start, walked))
        for number, (direction, pose) in enumerate(moves, 1):
            self._give_holding = number < len(moves)
            if not self._give_exact:
                self._give_world = self._give_world.at(pose)
            await self._give_step(direction, start, pose)
            start = pose
        if self._give_held:
            self._give_say(self._give_held)
