"""Turns a text into plain words, and reads through them."""

import re
from functools import cache

from give_agents.players.english.spelling import corrected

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
SIDES = {"left": -1, "right": 1}
COMPASS = {"north": 0, "east": 1, "south": 2, "west": 3}
POINT = "|".join(COMPASS)
UNIT = (
    "(?:step|tile|square|pace|space|block|cell|segment|section|movement|move|spot|stride|unit|click|place)s?"
)
HALL = (
    "(?:corridor|hall ?way|hall|passage ?way|passage|aisle|alley ?way|alley|path ?way|path|lane|road"
    "|street|branch)"
)
BOUNDARY = "[.,]|and|then|but|so"

_SHORTHAND = {
    "u": "you",
    "n": "and",
    "k": "ok",
    "shall": "will",
    "ur": "your",
    "youre": "you are",
    "thats": "that is",
    "theres": "there is",
    "fwd": "forward",
    "thru": "through",
    "btn": "button",
    "rite": "right",
    "strait": "straight",
    "til": "until",
    "till": "until",
    "untill": "until",
    "center": "centre",
    "farther": "further",
    "farthest": "furthest",
    "pls": "",
    "plz": "",
}


def _rewrites(*pairs: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in pairs]


_PUNCTUATION = _rewrites(
    ("[’‘]", "'"),
    ("°", " degrees"),
    (":", " . namely "),
    (r"[.!?;…\n]+|\s[-–]+\s|—|--+", " . "),
    (r"[,()]", " , "),
    ("[&+]", " and "),
    (r"\bw/", "with "),
    (r"[^\w'.,]+|_", " "),
    (r"\b(\d+) ?x\b|\bx ?(\d+)\b", r"\1\2 times"),
    (r"\b(do|does|did|is|was|are|should|must|have|has)n'?t\b", r"\1 not"),
    (r"\bwon't\b", "will not"),
    (r"'re\b", " are"),
    (r"'ll\b", " will"),
    (r"'ve\b", " have"),
    (r"'d\b", " would"),
    (r"\bi'?m\b", "i am"),
    (r"\blet'?s\b", "let us"),
    (r"\bits(?= (?:the|on|to|in|a|at|right|just|behind|ahead|next|open|straight)\b(?! [.,]))", "it is"),
    (r"\b(can'?t|can not)\b", "cannot"),
    (r"\b(that|there|it|here|what|one|door|safe|button|trophy|way|alarm|tile)'s\b(?! code| door)", r"\1 is"),
)
_WORDING = _rewrites(
    (rf"\b(for|back|to|on|after|left|right|{POINT})wards\b", r"\1ward"),
    (rf"\b({POINT})(?:ward|ern)\b", r"\1"),
    (r"\b(left|right) hand\b", r"\1"),
    (r"\bif you (?:would|will|could|please|do not mind)(?: be so \w+)?(?= [.,]|$)|\bbe so \w+ as to\b", ""),
    (
        r"\b(?:whereupon|thereafter|after which|at which point)\b|(?<=, )where(?= you (?:will|should|can) )",
        "then",
    ),
    (r"\bat an? \w+ pace\b|\b(?:nice|good) and \w+", ""),
    (r"\b(left|right|top|bottom) most\b", r"\1most"),
    (r"\bdeadend", "dead end"),
    (r"\bin ?front\b", "in front"),
    # Here "right" only adds emphasis.
    (
        r"(?<!turn )(?<!the )(?<!your )(?<!a )(?<!its )\bright (?=in front|ahead|next to|beside|above|below"
        r"|behind|now|up to|here|there|before|after|away|by |under|between|where|across|over )",
        "",
    ),
    (r"\b(is|are|be|it|stop) right (?=at |on |in |to |past )", r"\1 "),
    (
        r"\b(please|kindly|just|now|simply|slowly|carefully|quickly|exactly|directly|immediately|gently"
        r"|only|also|really|very|basically|probably|eventually|currently|somewhere|already|either"
        r"|straightaway)\b",
        "",
    ),
    (r",(?:\s*,)+", ","),
)


def normalise(text: str) -> str:
    """Return lower-case words, commas and full stops, each followed by one space."""
    text = text.lower()
    for pattern, replacement in _PUNCTUATION:
        text = pattern.sub(replacement, text)
    text = " ".join(_SHORTHAND[word] if word in _SHORTHAND else corrected(word) for word in text.split())
    for pattern, replacement in _WORDING:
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
        self.skipped: set[int] = set()
        """Where words were passed over that the grammar does not know."""
        self.depth = 0
        """How many descriptions the one being read lies within."""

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

    def skip(self, pattern: str = r"[^ .,]+") -> bool:
        """Move past words that the grammar does not know, and remember that."""
        start = self.at
        if self.take(pattern):
            self.skipped.add(start)
        return self.at > start

    def back_to(self, at: int) -> None:
        self.at, self.skipped = at, {each for each in self.skipped if each < at}

    def rest(self, boundary: str = BOUNDARY) -> str:
        """Move past the rest of the clause, and return it."""
        start = self.at
        while self and not self.peek(boundary):
            self.take(r"\S+")
        return self.text[start : self.at]
