"""A beam search that fills open slots with whole words, from a model that writes pieces of words.

The model writes as T5 was trained to: a mark, the words of one run of open slots, the next mark, and so on.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

WIDTH = 8
MOST_PIECES = 4
"""Of a word that the model makes up."""
WORD_START = "▁"

Scores = NDArray[np.float32]
Step = Callable[[list[int], list[int]], Scores]
"""Extends the given rows of its last call by one piece each, and gives log probabilities for the next."""


class Vocabulary:
    def __init__(
        self, pieces: Sequence[str], marks: Sequence[int], spell: Callable[[str], list[int]]
    ) -> None:
        def matching(pattern: str) -> NDArray[np.intp]:
            return np.flatnonzero([bool(re.fullmatch(pattern, piece)) for piece in pieces])

        self.texts = [piece.removeprefix(WORD_START) for piece in pieces]
        self.marks, self.spell = marks, spell
        self.first = matching(f"{WORD_START}[A-Za-z]*")
        self.letters = matching("[A-Za-z]+")
        self.inner = matching("[A-Za-z]+|'")


class Blank(NamedTuple):
    """An open slot."""

    mark: int | None
    """The piece that comes before it, if it begins a run."""
    refused: Collection[str]


class _Draft(NamedTuple):
    words: tuple[str, ...]
    keywords: tuple[str, ...]
    """Those still to place."""
    due: tuple[int, ...]
    """The pieces that the model must be given before there is a choice again. The first is already scored."""
    score: float = 0.0
    pieces: int = 0
    """Of the last word, if it is the model's own and may still grow."""
    marked: bool = True
    """Whether the next slot's mark, if it has one, is written."""
    row: int = 0


class Search:
    """Every keyword gets a slot. A word goes where it was refused only if the search finds no other way."""

    def __init__(self, vocabulary: Vocabulary, blanks: Sequence[Blank], keywords: Sequence[str]) -> None:
        self._vocabulary, self._blanks = vocabulary, blanks
        self._keywords = tuple(keywords)[: len(blanks)]
        self._spelt = {word: tuple(vocabulary.spell(word)) for word in self._keywords}
        self._last_mark = vocabulary.marks[sum(blank.mark is not None for blank in blanks)]

    def best(self, step: Step) -> tuple[str, ...]:
        beam = [_Draft((), self._keywords, (self._vocabulary.marks[0],))]
        finished: list[_Draft] = []
        while beam:
            scores = step([draft.row for draft in beam], [draft.due[0] for draft in beam])
            grown = [
                new
                for row, draft in enumerate(beam)
                for new in self._grow(draft._replace(row=row), scores[row])
            ]
            finished = sorted([*finished, *(draft for draft in grown if not draft.due)], key=self._rank)[:1]
            # Scores only fall, so a draft that is behind a finished one stays behind.
            beam = self._prune(
                [x for x in grown if x.due and all(self._rank(x) < self._rank(y) for y in finished)]
            )
        return finished[0].words

    def _grow(self, draft: _Draft, scores: Scores) -> Iterator[_Draft]:
        def then(*due: int) -> _Draft:
            return draft._replace(due=due, score=draft.score + float(scores[due[0]]))

        vocabulary, words = self._vocabulary, draft.words
        if len(draft.due) > 1:
            yield then(*draft.due[1:])
            return
        if draft.pieces:
            whole = words[-1][-1:].isalpha()
            if not whole or draft.pieces < MOST_PIECES:
                for piece in _likeliest(scores, vocabulary.inner if whole else vocabulary.letters, 3):
                    longer = (*words[:-1], words[-1] + vocabulary.texts[piece])
                    yield then(piece)._replace(words=longer, pieces=draft.pieces + 1)
            if not whole:
                return
        if len(words) == len(self._blanks):
            yield then(self._last_mark)._replace(due=(), pieces=0)
        elif not draft.marked and (mark := self._blanks[len(words)].mark) is not None:
            yield then(mark)._replace(pieces=0, marked=True)
        else:
            for word in dict.fromkeys(draft.keywords):
                at = draft.keywords.index(word)
                rest = draft.keywords[:at] + draft.keywords[at + 1 :]
                yield then(*self._spelt[word])._replace(
                    words=(*words, word), keywords=rest, pieces=0, marked=False
                )
            if len(draft.keywords) < len(self._blanks) - len(words):
                refused = self._blanks[len(words)].refused
                for piece in _likeliest(scores, vocabulary.first, WIDTH + len(refused)):
                    yield then(piece)._replace(
                        words=(*words, vocabulary.texts[piece]), pieces=1, marked=False
                    )

    def _rank(self, draft: _Draft) -> tuple[int, float]:
        """Lowest is best: first the refusals that a draft has ignored or will have to, then its score."""
        done = draft.words[:-1] if draft.pieces else draft.words
        ignored = sum(word.lower() in blank.refused for word, blank in zip(done, self._blanks, strict=False))
        ahead = self._blanks[len(draft.words) :]
        stranded = sum(all(word.lower() in blank.refused for blank in ahead) for word in draft.keywords)
        return ignored + stranded, -draft.score

    def _prune(self, drafts: list[_Draft]) -> list[_Draft]:
        """Share the beam between the numbers of keywords placed, or all would put them off to the end."""
        drafts.sort(key=self._rank)
        banks: dict[int, list[_Draft]] = {}
        for draft in drafts:
            banks.setdefault(len(draft.keywords), []).append(draft)
        shared = [draft for level in zip_longest(*banks.values()) for draft in level if draft]
        return sorted(shared, key=lambda draft: self._rank(draft)[0])[:WIDTH]


def _likeliest(scores: Scores, among: NDArray[np.intp], count: int) -> list[int]:
    if count < len(among):
        among = among[np.argpartition(-scores[among], count)[:count]]
    return sorted(map(int, among))
