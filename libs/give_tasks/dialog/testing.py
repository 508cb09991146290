"""The test bench of the dialog task."""

from typing import TypeVar

import msgspec

from give._bench import Bench
from give_core.seats import CLOCK
from give_core.task import RefusedError
from give_schemas.base import Command
from give_schemas.dialog import DialogView, Finish, Line, Reply, Say
from give_schemas.episode import Ended, Note, Tick, Woken
from give_schemas.study import DialogSettings
from give_tasks.dialog.rules import Dialog
from give_tasks.dialog.system import DialogSystem

S = TypeVar("S", bound=DialogSystem)

_RULES = Dialog()
_USUAL = DialogSettings()
_decode_command = msgspec.json.Decoder(Reply | Note).decode


class Chat(Bench[S]):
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
        super().__init__(system, seed, timeout)
        settings = DialogSettings(min_turns=min_turns, max_turns=max_turns, reply_seconds=reply_seconds)
        self._state = _RULES.start(settings, seed)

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
        self._play(Say(text, confidence=confidence))
        await self._settle()
        await self._await_reply()
        return self.reply

    async def finish(self) -> None:
        self._play(Finish())
        await self._settle()

    def _view(self) -> DialogView:
        return _RULES.view(self._state, "system")

    async def _open(self) -> None:
        await self._await_reply()

    async def _await_reply(self) -> None:
        while (due := _RULES.deadline(self._state)) is not None:
            if self._wake_at is not None and self._wake_at < due:
                self.now = max(self.now, self._wake_at)
                self._tell(Woken("system"))
            else:
                self.now = due
                self._play(Tick())
            await self._settle()

    @staticmethod
    def _seat_of(command: Command) -> str:
        return (
            CLOCK if isinstance(command, Tick) else "system" if isinstance(command, Reply) else "participant"
        )

    def _play(self, command: Command) -> None:
        self._state, events = _RULES.step(self._state, self._seat_of(command), command, self.now)
        for event in events:
            if seen := event if isinstance(event, Ended) else _RULES.project(event, "system"):
                self._tell(seen)

    def _apply(self, command: msgspec.Raw) -> None:
        try:
            decoded = _decode_command(command)
        except msgspec.ValidationError as error:
            raise RefusedError("malformed", f"The system sent a malformed command: {error}") from None
        if isinstance(decoded, Note):
            self.notes.append(decoded)
        else:
            self._play(decoded)
