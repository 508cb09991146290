"""The class from which entailment systems derive."""

from collections.abc import Awaitable
from typing import NamedTuple

from give import System
from give.tasks import AnsweringSystem
from give_schemas.base import Event
from give_schemas.entailment import DECISIONS, Decide, Decision, Posed
from give_tasks.entailment.rules import fit


class Judgement(NamedTuple):
    """Return this in place of a bare decision to say why."""

    decision: Decision
    justification: str | None = None


class EntailmentSystem(AnsweringSystem):
    """Judges one pair. Write `decide`."""

    task = "entailment"

    async def decide(self, text: str, hypothesis: str) -> Decision | Judgement:
        """`"YES"` if the text entails the hypothesis, `"NO"` if it contradicts it, and else `"UNKNOWN"`."""
        raise NotImplementedError(f"{type(self).__name__} needs `async def decide(self, text, hypothesis)`")

    @property
    def pair_id(self) -> str:
        """The pair's id in its file, from the moment that `decide` is called."""
        return self._give_pair_id

    _give_callbacks = (*System._give_callbacks, "decide")
    _give_events = (Posed,)

    def _give_handle(self, event: Event) -> Awaitable[None] | None:
        return self._give_decide(event) if isinstance(event, Posed) else None

    async def _give_decide(self, posed: Posed) -> None:
        self._give_pair_id = posed.id
        answer: object = await self.decide(posed.text, posed.hypothesis)
        said, why = answer if isinstance(answer, tuple) and len(answer) == 2 else (answer, None)
        decision = next((each for each in DECISIONS if isinstance(said, str) and said == each), None)
        if decision is None or not isinstance(why, str | None):
            expected = '"YES", "NO", "UNKNOWN" or give.Judgement(one of these, a string)'
            raise self._give_wrong("decide", expected, answer)
        self._give_answer("decide", fit(Decide(decision, None if why is None else str(why))))
