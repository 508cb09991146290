"""The class from which instruction-giving systems derive."""

import asyncio
import logging
from collections.abc import Awaitable
from functools import lru_cache

import msgspec

from give._hunt import pointing
from give._hunt.values import Action, Direction, Orientation, Position, Updates, Utterance
from give._hunt.world import World
from give._system import System
from give_schemas import hunt
from give_schemas.base import Event
from give_tasks.hunt.mechanics import mechanics


class _View(msgspec.Struct):
    """`hunt.SystemView`, with the world left encoded so that games can share one decoded copy."""

    world: msgspec.Raw
    situation: hunt.Situation
    code_progress: int = 0
    player_answers: dict[str, hunt.Answer] = {}


@lru_cache(maxsize=64)
def _decode_world(data: bytes) -> hunt.World:
    # The rules' own copy, which their caches find by identity and need not compare.
    return mechanics(msgspec.json.decode(data, type=hunt.World)).world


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
    def player_answers(self) -> dict[str, hunt.Answer]:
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
        if not isinstance(refers_to, str | None):
            raise TypeError(f"refers_to must be an object's id, such as 'b1', not {refers_to!r}")
        self._give_episode.act(hunt.Instruct(text, refers_to, *pointing.checked(arrow, highlight)))
        if self.outcome:
            await asyncio.sleep(0)  # Or else a loop round `send` could never be cancelled.

    async def plan(self, *, allow_backward: bool = True) -> list[Action]:
        """A shortest safe way to win from here. It is empty if the game is won or cannot be won."""
        return self.world.plan(allow_backward=allow_backward)

    _give_callbacks = (
        *System._give_callbacks,
        "handle_status_information",
        "handle_move_turn_action",
        "handle_action",
        "handle_did_not_understand",
        "handle_utterance",
        "handle_pointer_refused",
    )
    _give_events = (
        hunt.Status,
        hunt.Moved,
        hunt.Turned,
        hunt.Pressed,
        hunt.Taken,
        hunt.HelpRequested,
        hunt.Said,
        hunt.PointerRefused,
    )
    _give_periodic = (hunt.Status,)
    _give_refusals: frozenset[tuple[str, str]] = frozenset()

    def _give_begin(self, view: msgspec.Raw) -> None:
        seen = msgspec.json.decode(view, type=_View)
        self._give_world = World(_decode_world(bytes(seen.world)), seen.situation, seen.code_progress)
        self._give_answers = seen.player_answers

    def _give_handle(self, event: Event) -> Awaitable[None] | None:
        before = self._give_world
        match event:
            case hunt.Status(pose, visible):
                if pose != before.pose:
                    self._give_world = before.at(pose)
                position = Position(pose.x, pose.y)
                return self.handle_status_information(position, Orientation(pose.heading), visible)
            case hunt.Moved(direction, pose) | hunt.Turned(direction, pose):
                self._give_world = before.at(pose)
                return self.handle_move_turn_action(Direction(direction))
            case hunt.Pressed(button, situation, progress):
                after = World(before.definition, situation, progress or 0)
                action = Action("press", button, before.pose, after.pose)
            case hunt.Said(text, spoken, confidence):
                return self.handle_utterance(Utterance(text, spoken=spoken, confidence=confidence))
            case hunt.Taken():
                situation = msgspec.structs.replace(before.situation, trophy_taken=True)
                after = World(before.definition, situation, before.code_progress)
                action = Action("take", hunt.TROPHY, before.pose, after.pose)
            case hunt.PointerRefused():
                return self.handle_pointer_refused(event)
            case _:
                return self.handle_did_not_understand()
        self._give_world = after
        old, new = before.facts(), after.facts()
        return self.handle_action(action, Updates(new - old, old - new))
