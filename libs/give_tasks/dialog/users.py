"""Simulated users of a dialog system."""

from functools import cache
from typing import ClassVar

from give.llm import Client, LlmSystem, Message, from_environment
from give.tasks import SeatSystem
from give_schemas.base import MAX_TEXT_CHARS, Event
from give_schemas.dialog import DialogView, Finish, Line, Replied, Said, Say
from give_schemas.scenario import Brief, Wordings, alternatives
from give_tasks.dialog.scenarios import mentions

DONE = "[DONE]"
MOST_REPEATS = 2
"""The scripted user gives up once it has had to give one answer more often than this."""
PROMPT = f"""\
You play a user who is writing to a computer assistant. You are not the assistant. Pursue your goal, one \
short message at a time, in the manner of your persona. Give a fact only when it is needed, and invent none: \
if you are asked for something that you do not know, say so. When the goal is reached, or clearly cannot \
be, reply with {DONE} and nothing else."""


class DialogUser(SeatSystem):
    """Plays the user in one conversation. Write `speak`."""

    task = "dialog"
    view: DialogView

    async def speak(self, reply: str) -> str | None:
        """Answer the system's opening, which may be empty, or its last reply. Return None to finish."""
        raise NotImplementedError(f"{type(self).__name__} needs `async def speak(self, reply)`")

    @property
    def brief(self) -> Brief:
        """The scenario's `goal`, `persona` and `facts`. A user is never told the checks."""
        return self.view.brief or Brief(goal="Chat for a few turns.")

    @property
    def history(self) -> tuple[Line, ...]:
        """What both have said, each line with its `role` and `text`."""
        return tuple(line for line in (*self.view.lines, *self._give_lines) if line.text)

    _give_callbacks = (*SeatSystem._give_callbacks, "speak")
    _give_lines: tuple[Line, ...] = ()

    async def connection_established(self) -> None:
        if len(self.view.lines) % 2:
            await self._give_answer(self.view.lines[-1].text)

    async def handle_event(self, event: Event) -> None:
        if isinstance(event, Said):
            self._give_lines += (Line("participant", event.text),)
        elif isinstance(event, Replied):
            self._give_lines += (Line("system", event.text),)
            if event.turn < self.view.max_turns:
                await self._give_answer(event.text)

    async def _give_answer(self, reply: str) -> None:
        text = await self.speak(reply)
        if not isinstance(text, str | None):
            raise TypeError(f"{type(self).__name__}.speak must return a string or None, not {text!r:.200}")
        self.send(Say(text.strip()[:MAX_TEXT_CHARS]) if text and text.strip() else Finish())


class Scripted(DialogUser):
    """Says its script, and answers questions from the scenario's responses and facts."""

    _said = 0

    async def speak(self, reply: str) -> str | None:
        script = self.brief.script or (self.brief.goal,)
        if self._said and (answer := self._answer(reply)):
            repeats = sum(line.role == "system" and line.text == reply for line in self.history)
            return answer if repeats <= MOST_REPEATS else None
        self._said += 1
        return self._pick(script[self._said - 1]) if self._said <= len(script) else None

    def _answer(self, reply: str) -> str:
        if found := next((each for each in self.brief.responses if mentions(reply, each.when)), None):
            return self._pick(found.say)
        question = reply[: reply.rfind("?") + 1].rpartition(". ")[2]
        asked = [(name, value) for name, value in self.brief.facts.items() if mentions(question, name)]
        return " ".join(self._pick((f"{value}.", f"The {name} is {value}.")) for name, value in asked)

    def _pick(self, wordings: Wordings) -> str:
        return self.random.choice(alternatives(wordings))


class _PlayerClient:
    """Reads the environment when the model is first needed, and not when this module is imported."""

    @staticmethod
    @cache
    def _client() -> Client:
        return from_environment("GIVE_PLAYER_LLM_")

    def __get__(self, instance: object, owner: type) -> Client:
        return self._client()


class LlmUser(LlmSystem, DialogUser):
    """A language model plays the user. GIVE_PLAYER_LLM_… describe it, or else GIVE_LLM_…."""

    client: ClassVar[Client] = _PlayerClient()  # type: ignore[assignment]
    default_prompt = PROMPT
    _give_trial = (Message("user", "Your goal: greet the assistant."),)

    async def speak(self, reply: str) -> str | None:
        brief, lines = self.brief, self.history
        parts = [f"Your goal: {brief.goal}", *[f"Your persona: {brief.persona}"] * bool(brief.persona)]
        parts += [f"You know the {name}: {value}" for name, value in brief.facts.items()]
        opens = bool(lines) and lines[0].role == "system"
        parts.append(f"The assistant says: {lines[0].text}" if opens else "Write your first message.")
        # The roles are the model's own: what the user said is the "assistant" of this conversation.
        turns = [
            Message("user" if line.role == "system" else "assistant", line.text) for line in lines[opens:]
        ]
        turns += [Message("user", "(no reply)")] * (bool(turns) and turns[-1].role == "assistant")
        answer = await self.ask(lambda: [Message("user", "\n".join(parts)), *turns])
        self.record(answer)
        return None if DONE in answer.text else answer.text
