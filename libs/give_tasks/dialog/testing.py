"""The test bench of the dialog task."""

from typing import TypeVar

from give.testing import SystemBench
from give_schemas.dialog import Finish, Line, Say
from give_schemas.study import DialogSettings
from give_tasks.dialog.rules import State
from give_tasks.dialog.system import DialogSystem

S = TypeVar("S", bound=DialogSystem)

_USUAL = DialogSettings()


class Chat(SystemBench[S]):
    """One conversation, in which you are the participant. Use it with `async with`.

    Each call returns once the system has replied, or raises the system's exception. What the rules refuse
    raises `RefusedError`. Time passes only while the system is in `self.sleep`. A system that takes more than
    `timeout` real seconds over a call raises `TimeoutError`.
    """

    def __init__(
        self,
        system: type[S],
        *,
        min_turns: int = _USUAL.min_turns,
        max_turns: int = _USUAL.max_turns,
        reply_seconds: float = _USUAL.reply_seconds,
        seed: int = 0,
        timeout: float = 30,
    ) -> None:
        settings = DialogSettings(min_turns=min_turns, max_turns=max_turns, reply_seconds=reply_seconds)
        super().__init__(system, settings, seed, timeout)

    @property
    def lines(self) -> tuple[Line, ...]:
        """All that was said, starting with the system's opening."""
        return self._state.progress.lines

    @property
    def reply(self) -> str:
        """The system's opening, and later its answer to the last utterance. Empty if there was none."""
        return "" if self._state.progress.reply_due else self.lines[-1].text

    async def say(self, text: str, confidence: float | None = None) -> str:
        """Type something, or speak it if there is a `confidence`. Returns the reply."""
        await self._play("participant", Say(text, confidence=confidence))
        await self._await_reply()
        return self.reply

    async def finish(self) -> None:
        await self._play("participant", Finish())

    @property
    def _state(self) -> State:
        state: State = self.engine.state
        return state

    async def _open(self) -> None:
        await self._await_reply()

    async def _await_reply(self) -> None:
        while self.outcome is None and self._state.progress.reply_due:
            await self._advance()
