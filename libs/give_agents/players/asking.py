"""When a simulated player asks instead of guessing."""

from give.players import Seen, View

QUESTION = "Which one?"
WAIT_SECONDS = 5.0
"""With no answer after this long, the player presses H, or guesses if it is `noisy`."""
MOST_QUESTIONS = 2
"""From one press to the next."""


class Asker:
    def __init__(self) -> None:
        self.asked = 0

    def asks(self, view: View, candidates: list[Seen]) -> bool:
        """Whether to ask about a description that fits all of these. If so, the question is counted."""
        is_ambiguous = len(candidates) > 1 and candidates[0].kind == "button"
        asks = view.may_talk and is_ambiguous and self.asked < MOST_QUESTIONS
        self.asked += asks
        return asks
