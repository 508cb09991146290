"""Learns what words mean from the pictures with which they are heard."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

from give_agents.language.percepts import Attribute, Meaning, Percept

SHORTEST_STEM, LONGEST_AFFIX = 3, 3


def words_of(phrase: str) -> list[str]:
    return re.findall(r"\w+", phrase)


class Experience:
    """All that has been heard and seen, boiled down."""

    def __init__(self) -> None:
        self.always: dict[str, frozenset[Meaning]] = {}
        """For each word, what was in every picture with which it was heard."""
        self.heard = Counter[str]()
        self.seen = Counter[Meaning]()
        self.slots: defaultdict[tuple[int, int, int, str], set[str]] = defaultdict(set)
        """The words that have filled a place in phrases of one length, with one other word in common."""

    def add(self, phrases: Sequence[str], percepts: Sequence[Percept]) -> None:
        present = frozenset(Meaning(*pair) for percept in percepts for pair in percept.items())
        self.seen.update(present)
        sentences = [words_of(phrase) for phrase in phrases]
        for word in dict.fromkeys(word for words in sentences for word in words):
            self.heard[word] += 1
            self.always[word] = self.always.get(word, present) & present
        for words in sentences:
            for place, word in enumerate(words):
                for other_place, other in enumerate(words):
                    if other_place != place:
                        self.slots[len(words), place, other_place, other].add(word)


class Lexicon:
    """The best reading of an experience so far."""

    def __init__(self, experience: Experience) -> None:
        self._experience = experience
        self._stems = {word: self._find_stem(word) for word in experience.heard}
        self._candidates: dict[str, frozenset[Meaning]] = {}
        self._heard = Counter[str]()
        for word, stem in self._stems.items():
            always = experience.always[word]
            self._candidates[stem] = self._candidates.get(stem, always) & always
            self._heard[stem] += experience.heard[word]

    def stem(self, word: str) -> str:
        return self._stems[word]

    def meaning(self, word: str) -> Meaning | None:
        return self._meanings.get(self._stems[word])

    def word(self, meaning: Meaning) -> str | None:
        return next((stem for stem, its in self._meanings.items() if its == meaning), None)

    def _find_stem(self, word: str) -> str:
        """Another word with a few letters before or after it is a form of that word."""
        for cut in range(1, min(LONGEST_AFFIX, len(word) - SHORTEST_STEM) + 1):
            for stem in (word[:-cut], word[cut:]):
                if stem in self._experience.heard:
                    return stem
        return word

    @cached_property
    def _meanings(self) -> dict[str, Meaning]:
        """One meaning to a word and one word to a meaning. The clearest cases are settled first."""
        support, seen = self._support(), self._experience.seen
        scores = {
            stem: {
                meaning: fit**4 * min(1, self._heard[stem] / seen[meaning])
                for meaning in sorted(candidates)
                if (fit := support.get((stem, meaning.attribute), 0)) > 0.3
            }
            for stem, candidates in self._candidates.items()
        }
        settled = {}
        while scores := {stem: options for stem, options in scores.items() if options}:
            stem = max(scores, key=lambda stem: max(scores[stem].values()) ** 2 / sum(scores[stem].values()))
            options = scores.pop(stem)
            settled[stem] = max(options, key=options.__getitem__)
            for others in scores.values():
                others.pop(settled[stem], None)
        return settled

    def _support(self) -> dict[tuple[str, Attribute], float]:
        """Words that take turns in one slot name values of one attribute. How well does each bear it out?"""
        attributes = {stem: {each.attribute for each in its} for stem, its in self._candidates.items()}
        slots = Counter(frozenset(map(self.stem, words)) for words in self._experience.slots.values())
        rivals: defaultdict[str, set[str]] = defaultdict(set)
        for stems in slots:
            for stem in stems:
                rivals[stem] |= stems
        return {
            (stem, attribute): fmean(attribute in attributes[rival] for rival in others)
            for stem, stems in rivals.items()
            if (others := [rival for rival in stems if rival != stem and attributes[rival]])
            for attribute in attributes[stem]
        }
