"""Turns a text into plain words, and reads through them."""

import re
from functools import cache

_CARDINALS = (
    "one two three four five six seven eight nine ten"
    " eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBERS = {word: n for n, word in enumerate(_CARDINALS.split(), 1)} | {
    "a couple of": 2,
    "a couple": 2,
    "a few": 3,
}
NUMBER = "|".join([*NUMBERS, r"\d{1,3}"])

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("[’‘]", "'"),
        ("°", " degrees"),
        (r"[.!?;:…\n]+|\s[-–]+\s|—", " . "),
        (r"[,()]", " , "),
        ("&", " and "),
        (r"[^\w'.,]+|_", " "),
        (r"\bdon'?t\b", "do not"),
        (r"'re\b", " are"),
        (r"'ll\b", " will"),
        (r"\b(that|there|it|here)'s\b", r"\1 is"),
        (r"\b(is|was|are|should|must)n't\b", r"\1 not"),
        (r"\b(can't|can not)\b", "cannot"),
        (r"\b(for|back|to|on|after|left|right)wards\b", r"\1ward"),
        (r"\bcenter\b", "centre"),
        (r"\b(till|til)\b", "until"),
        (r"\b(left|right) hand\b", r"\1"),
        (r"\b(left|right|top|bottom) most\b", r"\1most"),
        # Here "right" only adds emphasis.
        (
            r"(?<!turn )(?<!the )(?<!your )\bright (?=in front|ahead|next to|beside|above|below"
            r"|behind|now|up to|here|there)",
            "",
        ),
        (
            r"\b(please|kindly|just|now|simply|slowly|carefully|quickly|exactly|directly|immediately"
            r"|only|also)\b",
            "",
        ),
    )
]


def normalise(text: str) -> str:
    """Return lower-case words, commas and full stops, each followed by one space."""
    text = text.lower()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return " ".join([*text.split(), ". "])


def number(word: str) -> int:
    return NUMBERS.get(word) or int(word)


@cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern}) ")


class Words:
    """A place in a text. To go back, set `at` to an earlier value."""

    def __init__(self, text: str) -> None:
        self.text = normalise(text)
        self.at = 0

    def __bool__(self) -> bool:
        return self.at < len(self.text)

    def peek(self, pattern: str) -> re.Match[str] | None:
        return _whole_words(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Move past the next words if they match."""
        if match := self.peek(pattern):
            self.at = match.end()
        return match

    def choose(self, table: dict[str, str]) -> str | None:
        """Return the first key whose pattern matches the next words, and move past them."""
        return next((key for key, pattern in table.items() if self.take(pattern)), None)
