"""The class from which learners of a language derive."""

from collections.abc import Awaitable
from typing import NamedTuple

import msgspec

from give import System
from give.tasks import AnsweringSystem
from give_schemas.base import MAX_TEXT_CHARS, Event
from give_schemas.language import FollowedUp, Form, LanguageView, Presented, Respond, Rewarded
from give_tasks.language.picture import Picture


class Turn(NamedTuple):
    """A picture, and what the teacher has just said about it."""

    step: int
    """Counts from 1."""
    picture: Picture
    phrases: tuple[str, ...]
    """A question ends in `?`, and the teacher's answer to its own question in `!`."""
    follow_up: bool
    """Whether the step and the picture are those of the turn before."""

    @property
    def question(self) -> str | None:
        """The question that is left for you to answer, if there is one."""
        return self.phrases[-1] if self.phrases[-1].endswith("?") else None


class LanguageSystem(AnsweringSystem):
    """Takes one lesson, in a language that it has never met. Write `respond`."""

    task = "language"

    async def respond(self, turn: Turn) -> str:
        """Called after every set of phrases. Return an empty string to stay silent."""
        raise NotImplementedError(f"{type(self).__name__} needs `async def respond(self, turn)`")

    async def rewarded(self, points: int, possible: int) -> None:
        """Called at the end of each step that had a question, with the points for all its answers."""

    @property
    def steps(self) -> int:
        """The length of the lesson."""
        return self._give_view.steps

    @property
    def form(self) -> Form:
        """`simplified` if the pictures come with descriptions, else `pictures`."""
        return self._give_view.form

    _give_callbacks = (*System._give_callbacks, "respond", "rewarded")
    _give_events = (Presented, FollowedUp, Rewarded)
    _give_notices = (Rewarded,)

    def _give_begin(self, view: msgspec.Raw) -> None:
        self._give_view = msgspec.json.decode(view, type=LanguageView)

    def _give_handle(self, event: Event) -> Awaitable[None] | None:
        match event:
            case Presented():
                self._give_picture = Picture(event.picture)
                return self._give_respond(Turn(event.step, self._give_picture, event.phrases, False))
            case FollowedUp():
                return self._give_respond(Turn(event.step, self._give_picture, event.phrases, True))
            case Rewarded():
                return self.rewarded(event.points, event.possible)
        return None

    async def _give_respond(self, turn: Turn) -> None:
        answer: object = await self.respond(turn)
        if not isinstance(answer, str):
            raise self._give_wrong("respond", 'a string, or "" to stay silent', answer)
        self._give_answer("respond", Respond(answer[:MAX_TEXT_CHARS]))
