"""Mends slips of the finger in the words that matter to an instruction."""

from functools import cache, lru_cache
from string import ascii_lowercase

from spellchecker import SpellChecker

# In order of preference, where a slip could stand for two of them.
_KEY_WORDS = """
left right turn forward forwards straight ahead back backward backwards around behind press push click
take walk move step steps follow face facing stop until reach past pass passing through toward towards then
continue button buttons door doorway opening wall hall hallway corridor intersection intersections junction
corner room segment segments trophy safe picture painting chair couch sofa lamp flower plant table bookshelf
clock statue alarm tile tiles red green blue yellow purple white one two three four five six seven eight once
twice times first second third fourth next middle bottom top nearest closest between above below other again
front end the you your there should with from and
""".split()  # noqa: SIM905
_RANKS = {word: rank for rank, word in enumerate(_KEY_WORDS)}
LONGEST = 16


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker(distance=1)


def _slips(word: str) -> set[str]:
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    found = {head + tail[1:2] + tail[:1] + tail[2:] for head, tail in cuts}
    changes = ("", *ascii_lowercase)
    return found | {head + new + rest for head, tail in cuts for new in changes for rest in (tail, tail[1:])}


@lru_cache(maxsize=8192)
def corrected(word: str) -> str:
    """Return the key word, or the two, that a word stands for. An English word stays as it is."""
    if word in _RANKS or not (2 < len(word) <= LONGEST and word.isascii() and word.isalpha()):
        return word
    near = sorted(_slips(word) & _RANKS.keys(), key=lambda each: (each[0] != word[0], _RANKS[each]))
    halves = ((word[:at], word[at:]) for at in range(2, len(word) - 2))
    near += [f"{head} {tail}" for head, tail in halves if tail in _RANKS and head in (*_RANKS, "go", "to")]
    return near[0] if near and word not in _dictionary() else word
