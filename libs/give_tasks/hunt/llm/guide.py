"""The `llm` system for the hunt: the model is told the scene and a way to win, and decides what to say."""

import asyncio
from collections.abc import Sequence
from functools import cached_property

from give.http import CallError
from give.llm import PASSING, LlmSystem, Message
from give_schemas.base import MAX_TEXT_CHARS
from give_schemas.hunt import HuntOptions, Pose
from give_tasks.hunt.llm.conversation import Conversation
from give_tasks.hunt.llm.scene import describe_scene, read_answer
from give_tasks.hunt.llm.words import describe_leg, describe_view, legs
from give_tasks.hunt.pixels import as_png, render
from give_tasks.hunt.sdk.system import NlgSystem
from give_tasks.hunt.sdk.values import Action, Direction, Orientation, Position, Updates, Utterance
from give_tasks.hunt.sdk.world import World
from give_tasks.hunt.worlds import load_world

REMIND_SECONDS = 10.0
MOST_REMINDERS = 2
"""In a row, so that a player who has walked away costs nothing."""
MOST_FAILURES = 3
"""In a row. Then the game ends."""

PROMPT = """\
You guide a player through a house to a trophy. The player can walk, turn and press buttons, and loses by \
stepping on a glowing alarm tile. The player sees only the room and your latest message.

You are told the player's room, what the player sees, which objects must be used, and the next moves of a \
shortest safe way. Decide what will help most: those moves, or the object to go to, or a warning. Reply \
with one instruction of at most 30 words, addressed to the player. It must be true: keep turns, counts and \
colours as given. The player does not know the objects' numbers, so describe an object in a way that fits \
no other. If the player did not understand, say it more simply. Write nothing but the instruction and any \
pointer."""


def briefing(world: World, options: HuntOptions, news: Sequence[str]) -> str:
    """Tell a guide of the scene, of what has happened, and of the next moves."""
    coming = [describe_leg(world, leg) for leg in legs(world.plan(allow_backward=False))[:2]]
    lines = [*describe_scene(world, options), describe_view(world), *news]
    lines += [f"Later, but not yet: {later}." for later in coming[1:]]
    lines.append(f"The player must now: {coming[0] if coming else 'give up, as there is no way to win'}.")
    return "\n".join(lines)


class LlmGuide(LlmSystem, NlgSystem):
    """Override `describe` to change what the model is told."""

    default_prompt = PROMPT
    _give_trial = (Message("user", "The game has just begun.\nThe player must now: turn left."),)

    _llm_request: asyncio.Task[None] | None = None
    _llm_way: frozenset[Pose] = frozenset()
    """Where the player may be while still following the instruction."""
    _llm_news = "The game has just begun."
    _llm_said = ""
    _llm_active_at = 0.0
    _llm_reminders = 0

    @cached_property
    def _llm_talk(self) -> Conversation:
        return Conversation()

    def describe(self) -> str:
        """The message from which the model writes the next instruction."""
        earlier = [f"Your last instruction was: {self._llm_said}"] if self._llm_said else []
        return briefing(
            self.world, self.options, [*earlier, *self._llm_talk.describe(self.world), self._llm_news]
        )

    @classmethod
    def _give_check_vision(cls) -> None:
        """Also put a picture into the trial, so that a server that refuses pictures gets no participant."""
        world = load_world("tutorial")
        png = as_png(render(world.scene, world.start))
        cls._give_trial = (Message("user", LlmGuide._give_trial[0].content, png),)

    async def connection_established(self) -> None:
        self._llm_speak(self._llm_news)

    async def handle_move_turn_action(self, direction: Direction) -> None:
        self._llm_active_at, self._llm_reminders = self.now, 0
        if self.world.pose not in self._llm_way:
            self._llm_speak("The player has moved.")

    async def handle_action(self, action: Action, updates: Updates) -> None:
        self._llm_reminders = 0
        if action.kind == "press":
            self._llm_speak(f"The player pressed a {self.world.object(action.target or '').colour} button.")

    async def handle_did_not_understand(self) -> None:
        self._llm_speak("The player did not understand.")

    async def handle_utterance(self, utterance: Utterance) -> None:
        self._llm_reminders = 0
        self._llm_talk.hear(utterance, utterance.confidence)
        self._llm_speak("The player has spoken.")

    async def handle_status_information(
        self, position: Position, orientation: Orientation, visible_objects: tuple[str, ...]
    ) -> None:
        is_due = self.now - self._llm_active_at >= REMIND_SECONDS and self._llm_reminders < MOST_REMINDERS
        if is_due and not self._llm_request:
            self._llm_reminders += 1
            self._llm_speak("The player has been standing still.")

    def _llm_speak(self, news: str) -> None:
        self._llm_news, self._llm_way = news, frozenset()
        self._llm_request = self._llm_request or self.spawn(self._llm_instruct())

    async def _llm_instruct(self) -> None:
        """Ask until an answer arrives that still fits."""
        failures, heard, asked, message = 0, 0, self.world, ""

        def conversation() -> list[Message]:
            nonlocal heard, asked, message
            heard, asked, message = self._llm_talk.heard, self.world, self.describe()
            png = (
                as_png(render(asked.definition.scene, asked.situation))
                if self.client.settings.vision
                else None
            )
            return [Message("user", message, png)]

        while True:
            try:
                answer = await self.ask(conversation)
            except CallError as error:
                failures += 1
                if failures == MOST_FAILURES or error.code not in PASSING:
                    raise
                await self.sleep(1)
                continue
            failures, world = 0, self.world
            is_outrun = (world.situation, world.code_progress) != (asked.situation, asked.code_progress)
            self.record(answer, dropped=is_outrun, message=message[-MAX_TEXT_CHARS:])
            if not is_outrun:
                break
        first = next(iter(legs(world.plan(allow_backward=False))), [])
        self._llm_way = frozenset(action.after for action in first[:-1])
        said = read_answer(answer.text, world, self.options)
        self._llm_said = said.text[:MAX_TEXT_CHARS] or "This way."
        self._llm_active_at, self._llm_request = self.now, None
        self._llm_talk.tell(self._llm_said, answered=heard)
        if self._llm_talk.heard > heard:
            self._llm_speak("The player spoke while you were writing.")
        await self.send(self._llm_said, said.refers_to, arrow=said.arrow, highlight=said.highlight)
