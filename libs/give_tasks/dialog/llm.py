"""The `llm` system for dialog."""

from give.llm import LlmSystem, Message
from give_tasks.dialog.system import DialogSystem, Goodbye

END = "[END]"
CUE = "Hello."
"""Many chat templates insist that the user speaks first."""
MOST_CHARS = 12_000
"""Of the conversation. The oldest turns are left out first."""

PROMPT = f"""\
You are chatting with a participant in a study. Be friendly and truthful, and answer in one to three short \
sentences of plain text. Do not ask for personal details. If the participant says goodbye, say goodbye and \
finish with {END}."""


class LlmDialog(LlmSystem, DialogSystem):
    """The model speaks first, and ends the conversation by finishing a reply with [END]."""

    default_prompt = PROMPT
    _give_trial = (Message("user", CUE), Message("assistant", "Hello!"), Message("user", "How are you?"))

    async def opening(self) -> str | Goodbye:
        return (await self._llm_reply()).removesuffix(END).strip()

    async def respond(self, text: str, confidence: float | None) -> str | Goodbye:
        reply = await self._llm_reply()
        return Goodbye(reply.removesuffix(END).strip()) if reply.endswith(END) else reply

    async def _llm_reply(self) -> str:
        turns = [Message("user", CUE)]
        turns += [Message("assistant" if x.role == "system" else "user", x.text) for x in self.history]
        while len(turns) > 2 and sum(len(turn.content) for turn in turns) > MOST_CHARS:
            del turns[:2]
        # A little early, so that the log has the cause and not just a missed deadline.
        seconds = min(self.client.settings.timeout_seconds, 0.95 * self.reply_seconds)
        answer = await self.ask(lambda: turns, seconds=seconds)
        self.record(answer)
        return answer.text
