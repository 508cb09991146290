"""The dialog's participant in a rehearsal."""

from collections.abc import Sequence

from give.tasks import StandIn
from give_schemas.base import Command
from give_schemas.dialog import Finish, Say

TURN_SECONDS = (8.0, 25.0)
FINISH_CHANCE = 0.4
"""At each turn, once the conversation is long enough."""
LINES = (
    "Hello! I am a simulated participant.",
    "Can you give me a hint?",
    "I think that this is a rehearsal.",
    "I do not know.",
    "My day has been quiet.",
    "Yes, please go on.",
)


class Chatter(StandIn):
    """Says stock lines, whatever the system says."""

    async def act(self) -> Sequence[Command]:
        self.wait(self.random.uniform(*TURN_SECONDS))
        config, progress = self.engine.state
        if progress.turns >= config.min_turns and self.random.random() < FINISH_CHANCE:
            return [Finish()]
        return [Say(self.random.choice(LINES))]
