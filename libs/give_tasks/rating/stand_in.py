"""The rater in a rehearsal."""

from collections.abc import Sequence

from give.tasks import StandIn
from give_schemas.base import Command
from give_schemas.rating import LETTERS, Rate
from give_studies.made_up import made_up_answer, reading_seconds


class Rater(StandIn):
    """Takes the time to read each item, and answers by chance."""

    async def act(self) -> Sequence[Command]:
        state = self.engine.state
        card, questions = state.card, state.config.questions
        self.wait(reading_seconds(card, len(questions)) * self.random.uniform(0.6, 1.4))
        letters = LETTERS[: len(card.contents)]
        return [
            Rate(card.number, {item.id: made_up_answer(item, letters, self.random) for item in questions})
        ]
