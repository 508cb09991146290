"""The `llm` system for learning a language."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from give.llm import LOGGED_CHARS, LlmSystem, Message
from give_tasks.cowrite.words import plain_words
from give_tasks.language.system import LanguageSystem, Turn

REMEMBERED_ANSWER_CHARS = 200

PROMPT = """\
You are learning an unknown language from a teacher, who shows you pictures and talks about them. A phrase \
that ends in ! is the teacher's answer to the question before it. Work out the words from the earlier steps. \
Then answer the teacher's last question about the last picture, in the teacher's language. Give only the \
words that answer it, on one line: a wrong or needless word costs points."""


def in_words(thing: dict[str, Any]) -> str:
    """A thing from a description, far shorter than as JSON."""
    places: dict[str, list[str]] = {}
    for part in thing.get("objects", ()):
        places.setdefault(_named(part), []).append(part["location"])
    parts = ", ".join(f"{name} ({', '.join(where)})" for name, where in places.items())
    return f"{_named(thing)} ({thing['location']})" + (parts and f" with {parts}")


def _named(thing: dict[str, Any]) -> str:
    return " ".join(thing[key] for key in ("size", "colour", "feature", "name") if thing.get(key))


@dataclass(eq=False)
class _Step:
    lines: list[str]
    png: bytes | None
    words: set[str] = field(default_factory=set)
    """Those that the teacher used, except in a question that it did not answer."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


class LlmLanguage(LlmSystem, LanguageSystem):
    """The model is asked only when there is a question, and is then shown the steps that are remembered."""

    default_prompt = PROMPT
    _give_trial = (
        Message("user", "Step 1\nPicture: ball (centre)\nTeacher: ta?\nTeacher: bo!\nTeacher: ta?"),
    )
    memory_chars = 12_000
    memory_pictures = 16
    """In the picture-only form."""

    @staticmethod
    def _give_whole_part(text: str) -> str:
        return text.rpartition("\n")[0].strip()

    async def connection_established(self) -> None:
        self._llm_steps: list[_Step] = []

    async def respond(self, turn: Turn) -> str:
        if not turn.follow_up:
            lines = [f"Step {turn.step}"]
            if turn.picture.description is not None:
                lines.append(f"Picture: {'; '.join(map(in_words, turn.picture.description['objects']))}")
            self._llm_steps.append(
                _Step(lines, turn.picture.png if turn.picture.description is None else None)
            )
        step = self._llm_steps[-1]
        step.lines += [f"Teacher: {phrase}" for phrase in turn.phrases]
        step.words.update(*map(plain_words, turn.phrases[:-1] if turn.question else turn.phrases))
        self._llm_forget()
        if turn.question is None:
            return ""
        answer = await self.ask(self._llm_conversation)
        self.record(answer, answer=answer.text[:LOGGED_CHARS])
        said = answer.text.partition("\n")[0].removeprefix("You:").strip()
        step.lines.append(f"You: {said[:REMEMBERED_ANSWER_CHARS]}")
        return said

    async def rewarded(self, points: int, possible: int) -> None:
        self._llm_steps[-1].lines.append(f"Points: {points} of {possible}")

    def _llm_conversation(self) -> list[Message]:
        steps = self._llm_steps
        if self.form == "simplified":
            return [Message("user", "\n\n".join(step.text for step in steps))]
        # Many chat templates insist that the two sides take turns.
        turns = [
            x for step in steps for x in (Message("user", step.text, step.png), Message("assistant", "OK"))
        ]
        return turns[:-1]

    def _llm_forget(self) -> None:
        steps = self._llm_steps
        while len(steps) > 1 and (
            sum(len(step.text) for step in steps) > self.memory_chars
            or sum(step.png is not None for step in steps) > self.memory_pictures
        ):
            steps.remove(_most_dispensable(steps))


def _most_dispensable(steps: list[_Step]) -> _Step:
    """A bare question, or else the step whose rarest word has most examples. Never the step in hand."""
    heard = Counter(word for step in steps for word in step.words)
    return max(steps[:-1], key=lambda step: (not step.words, sorted(heard[word] for word in step.words)))
