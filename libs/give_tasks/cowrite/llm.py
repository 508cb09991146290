"""The `llm` system for co-writing."""

from give.llm import LOGGED_CHARS, LlmSystem, Message
from give_tasks.cowrite.system import CowriteSystem, Gap

MOST_DRAFTS = 5

PROMPT = """\
You are writing a story's missing sentence together with its author. Each [token N] stands for exactly one \
word, and punctuation is not a word. Keep the words that are already there in their places, and use every \
keyword. Answer with the whole missing sentence on one line, and nothing else."""
TRIAL = """\
Story: Ann was hungry. She [token 1] [token 2]. Then she slept.
Missing sentence, of 3 words: She [token 1] [token 2].
Write the missing sentence."""


def read_sentence(answer: str) -> str:
    """The first line that does not just introduce the next."""
    lines = [line.strip() for line in answer.splitlines() if any(map(str.isalnum, line))]
    return next((line for line in lines if not line.rstrip("*").endswith(":")), answer)


class LlmCowrite(LlmSystem, CowriteSystem):
    """A draft is not repaired, so the measures show how well the model keeps the rules."""

    default_prompt = PROMPT
    _give_trial = (Message("user", TRIAL),)

    @staticmethod
    def _give_whole_part(text: str) -> str:
        return text.rpartition("\n")[0].strip()

    def describe(self, gap: Gap) -> str:
        """The message that the model gets with its prompt."""
        lines = [f"Story: {gap.story()}", f"Missing sentence, of {len(gap.slots)} words: {gap.pattern()}"]
        if gap.unplaced:
            lines.append(f"Keywords, in any order: {', '.join(gap.unplaced)}")
        if gap.drafts:
            lines.append("Earlier drafts, which were wrong wherever there is still a [token N]:")
            lines += [f"- {draft}" for draft in dict.fromkeys(gap.drafts[-MOST_DRAFTS:])]
        return "\n".join([*lines, "Write the missing sentence."])

    async def write(self, gap: Gap) -> str:
        answer = await self.ask(lambda: [Message("user", self.describe(gap))])
        self.record(answer, answer=answer.text[:LOGGED_CHARS])
        return read_sentence(answer.text)
