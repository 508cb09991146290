"""One line of a world file, read word by word."""

import re
from collections import deque
from collections.abc import Collection
from difflib import get_close_matches
from typing import NoReturn, TypeVar, cast

from give_schemas.errors import UserError
from give_schemas.hunt import Tile

T = TypeVar("T", bound=str)

_WORD = re.compile(r"-?\d{1,9}\s*,\s*-?\d{1,9}\b|[:,]|[^\s:,]+")


class WorldFileError(UserError):
    def __init__(self, source: str, line: int | None, cause: str) -> None:
        super().__init__(f"{source}, line {line}: {cause}" if line else f"{source}: {cause}")
        self.line = line
        self.cause = cause


def quoted(word: str) -> str:
    return repr(word if len(word) <= 40 else word[:40] + "…")


class Line:
    def __init__(self, source: str, number: int, text: str) -> None:
        self.source = source
        self.number = number
        self.text = text
        self.words: deque[str] = deque(_WORD.findall(text.partition("#")[0]))

    def fail(self, cause: str) -> NoReturn:
        raise WorldFileError(self.source, self.number, cause)

    def word(self, what: str) -> str:
        if not self.words:
            self.fail(f"the line ends where {what} should come")
        return self.words.popleft()

    def choice(self, what: str, choices: Collection[T]) -> T:
        if found := self.optional(choices):
            return found
        word = self.word(f"{what} ({', '.join(choices)})")
        close = get_close_matches(word[:40].lower(), choices, n=1)
        hint = f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(choices)}"
        raise WorldFileError(self.source, self.number, f"{quoted(word)} is not {what}; {hint}")

    def optional(self, choices: Collection[T]) -> T | None:
        if self.words and self.words[0].lower() in choices:
            return cast("T", self.words.popleft().lower())
        return None

    def matching(self, what: str, pattern: str) -> str:
        word = self.word(what)
        if not re.fullmatch(pattern, word):
            self.fail(f"{quoted(word)} is not {what}")
        return word

    def tile(self) -> Tile:
        x, y = self.matching("a tile, such as 3,4", r"-?[0-9]+\s*,\s*-?[0-9]+").split(",")
        return int(x.strip()), int(y.strip())

    def free_text(self, after_words: int, most: int) -> str:
        """The rest of the line as it was written, with any `#` in it."""
        self.words.clear()
        text = "".join(self.text.split(maxsplit=after_words)[after_words:])
        if len(text) > most:
            self.fail(f"the text has {len(text)} characters, and the limit is {most}")
        return text

    def finish(self) -> None:
        if self.words:
            self.fail(f"{quoted(self.words[0])} is not expected here")
