"""What the `llm` systems of all tasks share."""

import hashlib
from collections.abc import Callable, Sequence
from typing import ClassVar

from give._http.caller import CallError
from give._llm.client import Client, Completion, Message
from give._system import System

LOGGED_CHARS = 2_000
"""Of an answer that is logged as the model gave it."""


class _Version:
    def __get__(self, instance: object, owner: "type[LlmSystem]") -> str:
        digest = hashlib.sha256(owner.prompt().encode()).hexdigest()
        return f"{owner.client.settings.model}+{digest[:12]}"


class LlmSystem(System):
    """Mix this into a task's class, and set `client`."""

    client: ClassVar[Client]
    default_prompt: ClassVar[str]
    version: ClassVar[str] = _Version()  # type: ignore[assignment]
    """The model's name, and a hash of the prompt."""

    @classmethod
    def prompt(cls) -> str:
        return cls.client.settings.prompt or cls.default_prompt

    async def ask(
        self, conversation: Callable[[], Sequence[Message]], *, seconds: float | None = None
    ) -> Completion:
        """Send the prompt, and what `conversation` returns when the limits allow. A failure is logged."""
        try:
            return await self.client.complete(
                lambda: [Message("system", self.prompt()), *conversation()], seconds=seconds
            )
        except CallError as error:
            self.note(f"The request failed: {error}", llm="failed", code=error.code)
            self._give_doubt(error)
            raise

    def record(self, completion: Completion, *, dropped: bool = False, **more: object) -> None:
        """Log an answer's tokens and latency."""
        figures = completion._asdict()
        text, settings = figures.pop("text"), self.client.settings
        self.note(
            f"Dropped, as the player had moved on: {text}" if dropped else f"{settings.model} answered.",
            llm="dropped" if dropped else "used",
            temperature=settings.temperature,
            **figures,
            **more,
        )

    def _give_doubt(self, error: CallError) -> None:
        """A bridge replaces this, to send nobody else until the server has answered again."""
