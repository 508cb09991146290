"""The rater in a rehearsal."""

from collections.abc import Sequence

from give.tasks import StandIn
from give_schemas.base import Command
from give_schemas.rating import (
    LETTERS,
    BestWorst,
    Card,
    ErrorSpan,
    Esa,
    Marking,
    Mqm,
    Rate,
    RatingAnswer,
    RatingQuestion,
)
from give_studies.made_up import made_up_answer, reading_seconds
from give_tasks.rating.passages import text_of


class Rater(StandIn):
    """Takes the time to read each item, and answers by chance."""

    async def act(self) -> Sequence[Command]:
        state = self.engine.state
        card, questions = state.card, state.config.questions
        self.wait(reading_seconds(card, len(questions)) * self.random.uniform(0.6, 1.4))
        return [Rate(card.number, {item.id: self._answer(item, card) for item in questions})]

    def _answer(self, question: RatingQuestion, card: Card) -> RatingAnswer:
        letters, random = LETTERS[: len(card.contents)], self.random
        if isinstance(question, BestWorst):
            return random.sample(letters, 2)
        if not isinstance(question, Mqm | Esa):
            return made_up_answer(question, letters, random)
        end, count = random.randint(0, len(text_of(card.contents[0]))), random.randint(0, 1)
        if isinstance(question, Esa):
            return Marking((ErrorSpan(0, end, "minor"),) * count, random.randint(0, 100))
        return Marking(
            (ErrorSpan(0, end, question.severities[0], random.choice(question.categories)),) * count
        )
