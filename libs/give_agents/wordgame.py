"""A dialog baseline with a goal: it gives clues, and the participant guesses the word."""

import re
from difflib import get_close_matches

from give import DialogSystem, Goodbye

CLUES = {
    "apple": ("It is a fruit that grows on trees.", "Cider is made from it."),
    "bridge": ("It takes you across a river.", "It is also a card game."),
    "candle": ("It gives light, and shrinks as it does.", "It is made of wax."),
    "island": ("It has water on every side.", "Madagascar is one."),
    "ladder": ("You climb it.", "It has rungs."),
    "mirror": ("It copies your every move.", "It hangs in the bathroom and is made of glass."),
    "penguin": ("It is a bird that cannot fly.", "It is black and white, and lives on the ice."),
    "piano": ("It has many keys and opens no door.", "You sit down to play music on it."),
    "pillow": ("It is soft, and you use it every night.", "Your head rests on it."),
    "spider": ("It has eight legs.", "It spins a web."),
    "umbrella": ("You open it when the weather turns.", "It keeps the rain off your head."),
    "winter": ("It comes once a year.", "It is the coldest season."),
}
ROUNDS = 5
SURE = 0.5
"""A wrong guess that was recognised with less confidence is not held against the player."""

_PASS = re.compile(r"\b(skip|pass|next|give up)\b")
_HINT = re.compile(r"\b(hint|clue|help|idea|know|sure|dunno)\b")


class Wordgame(DialogSystem):
    """Five words, each with up to three clues."""

    async def opening(self) -> str:
        self.words = self.random.sample(sorted(CLUES), ROUNDS)
        self.score = self.played = 0
        return f"Let's play! Guess my word. You can also say “hint” or “skip”. {self._next_word()}"

    async def respond(self, text: str, confidence: float | None) -> str | Goodbye:
        text = text.casefold()
        if get_close_matches(self.word, re.findall(r"\w+", text), cutoff=0.85):
            self.score += 1
            return self._move_on(f"Yes, it is “{self.word}”!")
        if _PASS.search(text) or not self.turns_left:
            return self._move_on(f"The word was “{self.word}”.")
        if confidence is not None and confidence < SURE:
            return "I may have misheard you. Could you say that again?"
        if not self.clues:
            return self._move_on(f"That was a hard one. The word was “{self.word}”.")
        return ("Here is a hint. " if _HINT.search(text) else "No, try again. ") + self.clues.pop(0)

    def _next_word(self) -> str:
        word = self.word = self.words.pop()
        first, *rest = CLUES[word]
        self.clues = [*rest, f"It has {len(word)} letters and ends in “{word[-2:]}”."]
        return f"It starts with {word[0].upper()}. {first}"

    def _move_on(self, verdict: str) -> str | Goodbye:
        self.played += 1
        if self.words and self.turns_left:
            return f"{verdict} Here is another. {self._next_word()}"
        return Goodbye(f"{verdict} You got {self.score} out of {self.played}. Thank you for playing!")
