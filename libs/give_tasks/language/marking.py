"""How close an answer is to the expected one. docs/reference/language.md works through examples."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from give_schemas.language import FULL_POINTS
from give_tasks.language.lesson import Question, Word

CLOSE = 0.5
"""The credit for a word with the wrong affix, or with one letter wrong."""
OUT_OF_ORDER = 0.75


class Mark(NamedTuple):
    points: int
    found: tuple[str, ...]


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def mark(question: Question, answer: str, earlier: Collection[str] = ()) -> Mark:
    """`earlier` has what the step's earlier answers found. To repeat it earns nothing and costs nothing."""
    said = dict(enumerate(words_of(answer)))
    wanted = [word for word in question.wanted if word.text not in earlier]
    free = [*question.frame, *(word for word in question.wanted if word.text in earlier)]

    exact = _take(said, wanted, _same)
    used = _take(said, free, _same)
    close = _take(said, wanted, _close, but=exact)
    _take(said, free, _close, but=used)
    places = dict(sorted((exact | close).items()))
    if not places:
        return Mark(0, ())

    # Squared, so that naming k candidates earns less than a guess among them does on average.
    closeness = (len(places) / (len(places) + len(said))) ** 2
    if question.follow_up is None and list(places.values()) != sorted(places.values()):
        closeness *= OUT_OF_ORDER
    # Counted on from the earlier answers, so that three thirds make 33 + 34 + 33.
    before, after = len(earlier), len(earlier) + len(exact) + CLOSE * len(close)
    each = FULL_POINTS / len(question.wanted)
    worth = round(after * each) - round(before * each)
    return Mark(int(worth * closeness), tuple(wanted[index].text for index in places))


def _take(
    said: dict[int, str], words: Sequence[Word], fits: Callable[[str, Word], bool], but: Collection[int] = ()
) -> dict[int, int]:
    """Remove from `said` the first match of each word. Gives its place in the answer, by the word's index."""
    places = {}
    for index, word in enumerate(words):
        place = None if index in but else next((at for at, text in said.items() if fits(text, word)), None)
        if place is not None:
            places[index] = place
            del said[place]
    return places


def _same(text: str, word: Word) -> bool:
    return text == word.text


def _close(text: str, word: Word) -> bool:
    return text in word.forms or (len(word.text) > 3 and _one_slip(text, word.text))


def _one_slip(one: str, other: str) -> bool:
    """Whether one letter is added, dropped or changed."""
    short, long = sorted((one, other), key=len)
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    return long[at + 1 :] == short[at + (len(short) == len(long)) :]
