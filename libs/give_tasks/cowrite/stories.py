"""Reads stories for the co-writing task, one at a time: ROCStories CSV, Story Cloze CSV and JSON Lines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from give_files.tables import field_name, named_fields, parse_cell, stream_rows
from give_schemas.cowrite import MAX_SENTENCE_CHARS, MAX_SENTENCES, MAX_SLOTS, Story
from give_schemas.errors import UserError
from give_tasks.cowrite.words import split_words

SAMPLE = Path(__file__).parent / "samples" / "stories.csv"
MAX_ID_CHARS = 100

_NEEDS = "the columns `sentence1`, `sentence2` and so on (ROCStories), or `InputSentence1`… (Story Cloze)"
_SENTENCE = re.compile(r"(?:input)?sentence(\d{1,3})")
_ENDINGS = ("randomfifthsentencequiz1", "randomfifthsentencequiz2")
_QUIZ_ALIASES = {"sentencequiz1": _ENDINGS[0], "sentencequiz2": _ENDINGS[1]}
_IDS = ("storyid", "inputstoryid", "id")
_TEXTS = ("sentences", "story", "text")
_BREAK = re.compile(
    r"""(?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bSt\.)(?<!\bMrs\.)(?<!\b[A-Z]\.)
    (?:(?<=[.!?])|(?<=[.!?]["”’']))\s+(?=["“‘']?[^\Wa-z])""",
    re.VERBOSE,
)
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def read_stories(path: str | Path, encoding: str | None = None) -> Iterator[Story]:
    """Read a file of stories.

    Any fault is a `UserError` with the line and the cause. A story without an id gets its number.
    """
    number = 0
    for number, (place, value) in enumerate(stream_rows(path, _is_header, _NEEDS, encoding), 1):
        try:
            yield _story(value, number)
        except ValueError as fault:
            raise UserError(f"{place}: {fault}") from None
    if not number:
        raise UserError(f"{path}: the file has no stories")


@lru_cache(maxsize=256)
def _key(name: str) -> str:
    key = field_name(name).replace("_", "")
    return _QUIZ_ALIASES.get(key, key)


def _is_header(names: list[str]) -> bool:
    return any(_SENTENCE.fullmatch(key) or key in _TEXTS for key in map(_key, names))


def _story(value: Any, number: int) -> Story:
    if not isinstance(value, dict | list):
        raise ValueError('a story is an object such as {"id": "a", "sentences": ["One.", "Two."]}')
    row = named_fields(value, _key) if isinstance(value, dict) else {"sentences": value}
    sentences = tuple(_sentence(text, index) for index, text in enumerate(_texts(row), 1))
    if not 2 <= len(sentences) <= MAX_SENTENCES:
        raise ValueError(f"a story needs 2 to {MAX_SENTENCES} sentences, but this has {len(sentences)}")
    id = next((row[key] for key in _IDS if row.get(key)), "")
    if not isinstance(id, str) or len(id := id.strip()) > MAX_ID_CHARS or not id.isprintable():
        raise ValueError(f"the id must be a number or one line of up to {MAX_ID_CHARS} characters")
    return Story(id or str(number), sentences)


def _texts(row: dict[str, Any]) -> list[Any]:
    numbered = {int(found[1]): cell for key, cell in row.items() if (found := _SENTENCE.fullmatch(key))}
    if numbered:
        first = min(1, *numbered)
        texts = [numbered.get(index) for index in range(first, max(numbered) + 1)]
        return [*texts, _right_ending(row)] if "inputsentence1" in row or _ENDINGS[0] in row else texts
    whole = next((row[key] for key in _TEXTS if key in row), None)
    if isinstance(whole, str):
        whole = parse_cell(whole)
    if isinstance(whole, str):
        return _BREAK.split(whole.strip())
    if not isinstance(whole, list):
        raise ValueError(f"a story needs `sentences`, `text`, or {_NEEDS}")
    return whole


def _right_ending(row: dict[str, Any]) -> Any:
    if "answerrightending" not in row:
        raise ValueError("`AnswerRightEnding` is missing, so the story's true ending is unknown")
    answer = str(row["answerrightending"]).strip()
    if not (found := re.fullmatch(r"([12])(?:[.,]0+)?", answer)):
        raise ValueError(f"`AnswerRightEnding` must be 1 or 2, not {answer[:40]!r}")
    return row.get(_ENDINGS[int(found[1]) - 1])


def _sentence(text: Any, index: int) -> str:
    if text in (None, ""):
        raise ValueError(f"sentence {index} is missing")
    if not isinstance(text, str) or _NOT_TEXT.search(text):
        raise ValueError(f"sentence {index} is not text")
    sentence = " ".join(text.split())
    if len(sentence) > MAX_SENTENCE_CHARS:
        raise ValueError(f"sentence {index} is longer than the limit of {MAX_SENTENCE_CHARS:,} characters")
    if not (words := split_words(sentence)):
        raise ValueError(f"sentence {index} has no words")
    if len(words) > MAX_SLOTS:
        raise ValueError(f"sentence {index} has more than the limit of {MAX_SLOTS} words")
    return sentence
