"""What a lesson is made of."""

from typing import NamedTuple

from give_schemas.language import Stage
from give_schemas.picture import Scene


class Word(NamedTuple):
    text: str
    forms: frozenset[str] = frozenset()
    """The same stem with any affix, or with none."""


class Question(NamedTuple):
    wanted: tuple[Word, ...]
    """The words that answer it."""
    frame: tuple[Word, ...]
    """The rest of a whole sentence, which an answer may have or leave out."""
    follow_up: str | None = None
    """Set if `wanted` is a list, whose words may come in any order and in several answers."""
    unseen: bool = False


class Step(NamedTuple):
    stage: Stage
    scene: Scene
    phrases: tuple[str, ...]
    question: Question | None = None
    """The key to the last phrase, if that is a question."""


Lesson = tuple[Step, ...]
