"""The `llm` system for entailment."""

import re

from give.http import CallError
from give.llm import LOGGED_CHARS, LlmSystem, Message
from give_schemas.entailment import DECISIONS
from give_tasks.entailment.system import EntailmentSystem, Judgement

PROMPT = """\
You are given a text and a hypothesis. Take the text to be true, and use only it and common knowledge. Begin \
your answer with one word: YES if the hypothesis must then be true, NO if it must be false, or UNKNOWN if \
the text does not settle it. Then give your reason in one or two sentences that anybody could follow."""

_LABEL = "|".join(DECISIONS)
# Unless it is in capitals the word must stand alone: "No date is given" is not a NO.
_ANSWER = re.compile(
    rf"\W*(?i:(?:answer|decision)\W+)?"
    rf"(?P<decision>(?:{_LABEL})(?![\w-])|(?i:{_LABEL})(?=[*`\"' ]*(?:[.,:;!\n]|\Z)))"
    rf"(?!\W*(?:or )?(?:{_LABEL})\b)[\s*`.,:;!–—-]*(?P<reason>.*)",
    re.DOTALL,
)


def read_judgement(answer: str) -> Judgement | None:
    """None unless the answer begins with a decision, and with only one."""
    found = _ANSWER.match(answer)
    if not found:
        return None
    decision = next(each for each in DECISIONS if each == found["decision"].upper())
    reason = " ".join(found["reason"].split())
    return Judgement(decision, reason if any(map(str.isalnum, reason)) else None)


def _question(text: str, hypothesis: str) -> str:
    return f"Text: {text}\nHypothesis: {hypothesis}\nYES, NO or UNKNOWN?"


class LlmEntailment(LlmSystem, EntailmentSystem):
    """An answer without a decision fails the pair. Any default would earn points that the model had not."""

    default_prompt = PROMPT
    _give_trial = (Message("user", _question("Ann has a dog.", "Ann has a pet.")),)

    @staticmethod
    def _give_whole_part(text: str) -> str:
        """A decision in capitals stands. Its unfinished reason does not, since raters may be shown that."""
        judgement = read_judgement(text)
        return judgement.decision if judgement and judgement.decision in text else ""

    async def decide(self, text: str, hypothesis: str) -> Judgement:
        answer = await self.ask(lambda: [Message("user", _question(text, hypothesis))])
        self.record(answer, answer=answer.text[:LOGGED_CHARS])
        if judgement := read_judgement(answer.text):
            return judgement
        raise CallError("malformed", "the model's answer does not begin with YES, NO or UNKNOWN")
