"""One conversation of a `DialogSystem` that no platform drives."""

import asyncio
import secrets
from time import monotonic

import msgspec

from give import System
from give.worker import Arrival, Episode, Output
from give_schemas.dialog import DialogView, Reply, Said
from give_schemas.episode import Note
from give_schemas.worker import Act, Begin, Failed

MAX_TURNS = 500
REPLY_SECONDS = 120.0
_VIEW = msgspec.Raw(msgspec.json.encode(DialogView(0, MAX_TURNS, REPLY_SECONDS, True, ())))


class TalkError(Exception):
    """The system gave no reply, and the conversation is over."""


class Talk:
    """`opening` and `hear` return the reply, and whether it is the last."""

    def __init__(self, system: type[System], id: str) -> None:
        self._replies: asyncio.Queue[Reply | str] = asyncio.Queue()
        self._one_at_a_time = asyncio.Lock()
        self._turn, self._began = 0, monotonic()
        self._episode = Episode(
            system, Begin(id, system.task, 0, 0, secrets.randbits(32), "real", _VIEW), self._take
        )
        self.running = asyncio.create_task(self._episode.run())

    @property
    def over(self) -> bool:
        return self._episode.outcome is not None

    async def opening(self) -> tuple[str, bool]:
        async with self._one_at_a_time:
            return await self._reply()

    async def hear(self, text: str, confidence: float | None) -> tuple[str, bool]:
        async with self._one_at_a_time:
            if self.over:
                raise TalkError("The conversation is over.")
            # DialPort has no other way to mark typed text than a confidence of 1.
            heard = confidence if confidence is not None and 0 <= confidence < 1 else None
            self._turn += 1
            said, now = Said(self._turn, text, heard is not None, heard), monotonic()
            self._episode.deliver(Arrival(self._turn, now - self._began, said, now))
            return await self._reply()

    def end(self) -> None:
        self._episode.end("completed")
        self._replies.put_nowait("The conversation is over.")

    async def _reply(self) -> tuple[str, bool]:
        try:
            reply = await asyncio.wait_for(self._replies.get(), REPLY_SECONDS)
        except TimeoutError:
            reply = f"The system did not reply within {REPLY_SECONDS:g} s."
        if isinstance(reply, str):
            self._episode.end("system_failed")
            raise TalkError(reply)
        if reply.last or self._turn >= MAX_TURNS:
            self.end()
        return reply.text, self.over

    def _take(self, output: Output) -> None:
        if isinstance(output, Failed):
            self._replies.put_nowait("The system raised an exception.")
        elif isinstance(output, Act):
            self._episode.acknowledged = output.n
            if isinstance(command := msgspec.json.decode(output.command, type=Reply | Note), Reply):
                self._replies.put_nowait(command)
