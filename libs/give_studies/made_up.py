"""The answers of a rehearsal's simulated people, and the time that they take."""

import re
from collections.abc import Sequence
from random import Random

import msgspec

from give_core.scales import places
from give_schemas.questionnaire import (
    Answer,
    AnsweredItem,
    Likert,
    MultipleChoice,
    OpenEnded,
    Preference,
    Ranking,
    Slider,
)

WORDS_PER_MINUTE = 200
ANSWER_SECONDS = 3.0
PAGE_SECONDS = 2.0
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\s\u3040-\u9fff]+")
"""Chinese and Japanese have no spaces, and about two characters to a word."""


def reading_seconds(shown: object, answers: int = 0) -> float:
    """Estimate the time for a page that shows the texts in `shown`, at any depth, and takes some answers."""
    return (
        PAGE_SECONDS + 60 * _words(msgspec.to_builtins(shown)) / WORDS_PER_MINUTE + ANSWER_SECONDS * answers
    )


def _words(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return sum(map(_words, value))
    return len(_WORD.findall(value)) if isinstance(value, str) else 0


def made_up_answer(item: AnsweredItem, letters: Sequence[str], random: Random) -> Answer:
    """Answer by chance, but pass an attention check or a quiz. `letters` are those of an A/B item."""
    match item:
        case Likert():
            passing = [place for text in item.expected for place in places(item, text)]
            return random.choice(passing or range(1, len(item.labels) + 1))
        case Slider():
            return min(
                item.max, item.min + item.step * random.randint(0, int((item.max - item.min) / item.step))
            )
        case OpenEnded():
            return (item.expected or ("A simulated answer.",))[0][: item.max_length]
        case Preference():
            return random.choice(item.expected or [*letters, *["tie"] * item.allow_tie])
        case Ranking():
            return list(item.expected) or random.sample(item.choices, len(item.choices))
        case MultipleChoice():
            return list(item.expected) or random.sample(item.choices, random.randint(1, len(item.choices)))
    return random.choice(item.expected or item.choices)
