"""Two baselines, each of which can hold either seat."""

import re

from give.tasks import Event, SeatSystem
from reference_game.rules import Pick, Picture, RoundBegan, Said, Say, row_counts

NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5} | {str(n): n for n in range(1, 6)}


class Random(SeatSystem):
    """Says nothing useful, and picks by chance."""

    task = "reference"

    async def connection_established(self) -> None:
        self.target: Picture | None = self.view.target
        self.picked = False
        if self.target:
            self.describe(self.target)

    async def handle_event(self, event: Event) -> None:
        if isinstance(event, RoundBegan):
            self.target, self.picked = event.target, False
            if self.target:
                self.describe(self.target)
        elif isinstance(event, Said) and event.seat == "director" and not (self.target or self.picked):
            picture = self.choose(event.text)
            self.picked = picture is not None
            if picture:
                self.send(Pick(picture))

    def describe(self, target: Picture) -> None:
        self.send(Say(self.random.choice(["The odd one.", "The one like a crab.", "The one like a vase."])))

    def choose(self, text: str) -> Picture | None:
        """The picture to pick, or None to wait for another message."""
        return Picture(self.random.choice(self.view.pictures))


class Rows(Random):
    """Describes a picture by the squares in each row, and understands only such descriptions."""

    asked = False

    def describe(self, target: Picture) -> None:
        self.send(Say(f"From the top, its rows have {', '.join(map(str, row_counts(target)))} squares."))

    def choose(self, text: str) -> Picture | None:
        counts = [NUMBERS[word] for word in re.findall(r"\w+", text.lower()) if word in NUMBERS]
        if len(counts) != 5 and not self.asked:
            self.asked = True
            self.send(Say("How many dark squares does each row have, from the top?"))
            return None

        def distance(picture: Picture) -> int:
            return sum(abs(a - b) for a, b in zip(row_counts(picture), counts, strict=False))

        self.asked = False
        return Picture(min(self.view.pictures, key=distance))
