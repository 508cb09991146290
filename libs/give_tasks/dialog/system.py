"""The class from which dialog systems derive."""

from collections.abc import Awaitable
from typing import NamedTuple

import msgspec

from give import System
from give_schemas.base import Event
from give_schemas.dialog import DialogView, Line, Reply, Said
from give_tasks.dialog.replies import fit


class Goodbye(NamedTuple):
    """Return this in place of a string to end the conversation, with or without last words."""

    text: str = ""


class DialogSystem(System):
    """Holds one conversation with one participant. Write `respond`, and `opening` if you speak first."""

    task = "dialog"

    async def opening(self) -> str | Goodbye:
        """The first words. With an empty string, the participant speaks first."""
        return ""

    async def respond(self, text: str, confidence: float | None) -> str | Goodbye:
        """Reply to an utterance. `confidence` is the speech recogniser's, from 0 to 1, or None if typed."""
        raise NotImplementedError(f"{type(self).__name__} needs `async def respond(self, text, confidence)`")

    @property
    def history(self) -> tuple[Line, ...]:
        """What both have said, each line with its `role` and `text`. In `respond`, `text` is the last."""
        return tuple(line for line in self._give_lines if line.text)

    @property
    def turns_left(self) -> int:
        """How many more utterances may follow the reply that is being written."""
        return self._give_view.max_turns - len(self._give_lines) // 2

    @property
    def reply_seconds(self) -> float:
        """How long a reply may take before the episode ends as `system_failed`."""
        return self._give_view.reply_seconds

    _give_callbacks = (*System._give_callbacks, "opening", "respond")
    _give_events = (Said,)

    def _give_begin(self, view: msgspec.Raw) -> None:
        self._give_view = msgspec.json.decode(view, type=DialogView)
        self._give_lines = list(self._give_view.lines)

    async def _give_establish(self) -> None:
        await self.connection_established()
        self._give_reply("opening", await self.opening())

    def _give_handle(self, event: Event) -> Awaitable[None] | None:
        return self._give_respond(event) if isinstance(event, Said) else None

    async def _give_respond(self, said: Said) -> None:
        self._give_lines.append(Line("participant", said.text))
        self._give_reply("respond", await self.respond(said.text, said.confidence))

    def _give_reply(self, callback: str, answer: object) -> None:
        text = answer.text if isinstance(answer, Goodbye) else answer
        if not isinstance(text, str):
            name = f"{type(self).__name__}.{callback}"
            raise TypeError(f"{name} must return a string or give.Goodbye(string), not {answer!r:.200}")
        reply = fit(Reply(str(text), last=isinstance(answer, Goodbye)))
        self._give_lines.append(Line("system", reply.text))
        self._give_episode.act(reply)
