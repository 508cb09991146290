"""What the `llm` systems of all tasks share."""

import hashlib
from collections.abc import Callable, Sequence
from typing import ClassVar

import msgspec

from give._http.caller import CallError
from give._llm.client import CUT_OFF, Client, Completion, Message
from give._system import System
from give_schemas.errors import UserError

LOGGED_CHARS = 2_000
"""Of an answer that is logged as the model gave it."""
LOGGED_VALUE_BYTES = 200
LANGUAGE_REQUESTS = {
    "de": "Schreiben Sie ausschließlich auf Deutsch, und verwenden Sie die Anrede „Sie“.",
    "es": "Escriba únicamente en español, y trate a la persona de «usted».",
    "fr": "Écrivez uniquement en français, et vouvoyez la personne.",
    "zh": "请只用中文书写，并以“您”称呼对方。",
}
"""They are model-translated. A request in the language itself helps a small model to answer in it."""


def _language_request(tag: str) -> str:
    """Word the end of the prompt for a study's language. An English study's prompt gets nothing."""
    if (primary := tag.partition("-")[0].lower()) == "en":
        return ""
    request = f"Write every reply in the participant's language, whose BCP 47 tag is {tag}."
    return f"\n\n{request} {LANGUAGE_REQUESTS.get(primary, '')}".rstrip()


class _Version:
    def __get__(self, instance: object, owner: "type[LlmSystem]") -> str:
        digest = hashlib.sha256(owner.prompt().encode()).hexdigest()
        return f"{owner.client.settings.model}+{digest[:12]}{'+vision' * owner.client.settings.vision}"


class LlmSystem(System):
    """Mix this into a task's class, and set `client`."""

    client: ClassVar[Client]
    default_prompt: ClassVar[str]
    version: ClassVar[str] = _Version()  # type: ignore[assignment]
    """The model's name, and a hash of the prompt."""
    _give_trial: ClassVar[tuple[Message, ...]]
    """A conversation like those of the task, with which a server is tried."""

    @classmethod
    def prompt(cls) -> str:
        return cls.client.settings.prompt or cls.default_prompt

    @classmethod
    def _give_check_vision(cls) -> None:
        """Raise `UserError` unless the system can send pictures."""
        raise UserError("`vision` has no effect in this task: leave it out")

    async def ask(
        self, conversation: Callable[[], Sequence[Message]], *, seconds: float | None = None
    ) -> Completion:
        """Send the prompt, and what `conversation` returns when the limits allow. A failure is logged.

        In a study that is not in English, the prompt ends with a request to write in its language.
        Raises `LlmError`, also for an answer that was cut off at the token limit.
        """
        prompt = self.prompt() + _language_request(self._give_episode.language)
        try:
            answer = await self.client.complete(
                lambda: [Message("system", prompt), *conversation()], seconds=seconds, persist=True
            )
            return self._give_usable(answer)
        except CallError as error:
            figures = {"code": error.code, "outage": error.outage, **self._give_sent()}
            self.note(f"The request failed: {error}", llm="failed", **figures)
            if error.code not in ("truncated", "filtered"):  # These concern one request, and not the server.
                self._give_doubt(error)
            raise

    def record(self, completion: Completion, *, dropped: bool = False, **more: object) -> None:
        """Log an answer's tokens and latency, and the parameters that were sent."""
        figures = completion._asdict()
        text, settings = figures.pop("text"), self.client.settings
        note = f"Dropped, as the player had moved on: {text}" if dropped else f"{settings.model} answered."
        self.note(note, llm="dropped" if dropped else "used", **self._give_sent() | figures | more)

    def _give_sent(self) -> dict[str, object]:
        sent = self.client.parameters
        # A long value, such as a grammar, could take the note past the size of a command.
        short = {k: v if len(msgspec.json.encode(v)) <= LOGGED_VALUE_BYTES else "…" for k, v in sent.items()}
        return {"temperature": sent.get("temperature"), "parameters": short}

    @classmethod
    async def _give_try(cls) -> None:
        """Raise `CallError` unless a request like an episode's gets an answer that an episode could use."""
        cls._give_usable(await cls.client.complete([Message("system", cls.prompt()), *cls._give_trial]))

    @classmethod
    def _give_usable(cls, answer: Completion) -> Completion:
        if not answer.truncated:
            return answer
        if text := cls._give_whole_part(answer.text):
            return answer._replace(text=text)
        raise CallError("truncated", f"{cls.client.settings.model}: the answer is not used, as {CUT_OFF}")

    @staticmethod
    def _give_whole_part(text: str) -> str:
        """What may be used of an answer that was cut off. A person is shown none of it."""
        return ""

    def _give_doubt(self, error: CallError) -> None:
        """A bridge replaces this, to send nobody else until the server has answered again."""
