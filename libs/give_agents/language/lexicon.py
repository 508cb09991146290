"""Learns what words mean from the pictures with which they are heard."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from give_agents.language.percepts import Attribute, Meaning, Percept

SHORTEST_STEM, LONGEST_AFFIX = 3, 3
ENOUGH = 3
"""A word that has been heard more often than this gains no more from the rarity of a meaning."""
MEANINGLESS = 0.3
"""The evidence that a word such as "is" starts with, for meaning nothing that can be seen."""
COMPANY = 30.0
"""How much the other words in a slot count."""
TAKEN = 0.02
"""What is left of the evidence for a meaning that another word is sure to have."""
ROUNDS = 5

Options = dict[Meaning | None, float]


def words_of(phrase: str) -> list[str]:
    return re.findall(r"\w+", phrase)


class Experience:
    """All that has been heard and seen, boiled down."""

    def __init__(self) -> None:
        self.always: dict[str, frozenset[Meaning]] = {}
        """For each word, what was in every picture with which it was heard."""
        self.pictures = 0
        self.heard = Counter[str]()
        self.seen = Counter[Meaning]()
        self.slots: defaultdict[tuple[int, int, int, str], set[str]] = defaultdict(set)
        """The words that have filled a place in phrases of one length, with one other word in common."""

    def add(self, phrases: Sequence[str], percepts: Sequence[Percept]) -> None:
        present = frozenset(Meaning(*pair) for percept in percepts for pair in percept.items())
        self.pictures += 1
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
    """The best reading of an experience so far.

    A word may mean anything that was always in the picture with it, or nothing. Three cues choose: a rare
    meaning is less likely to be a coincidence, words that fill the same slot tend to name values of the same
    attribute, and two words do not mean the same.
    """

    def __init__(self, experience: Experience) -> None:
        self._experience = experience
        slots = {frozenset(map(self.stem, words)) for words in experience.slots.values() if len(words) > 1}
        self._slots = sorted(sorted(stems) for stems in slots if len(stems) > 1)
        evidence = self._evidence()
        beliefs = {stem: _normalised(options) for stem, options in evidence.items()}
        for _ in range(ROUNDS):
            beliefs = self._revised(evidence, beliefs)
        self._meanings = _settled(beliefs)
        self._words = {meaning: stem for stem, meaning in self._meanings.items()}

    def stem(self, word: str) -> str:
        """Another word with a few letters before or after it is a form of that word."""
        for cut in range(1, min(LONGEST_AFFIX, len(word) - SHORTEST_STEM) + 1):
            for stem in (word[:-cut], word[cut:]):
                if stem in self._experience.heard:
                    return stem
        return word

    def meaning(self, word: str) -> Meaning | None:
        return self._meanings.get(self.stem(word))

    def word(self, meaning: Meaning) -> str | None:
        return self._words.get(meaning)

    def _evidence(self) -> dict[str, Options]:
        experience = self._experience
        candidates: dict[str, frozenset[Meaning]] = {}
        heard = Counter[str]()
        for word, always in experience.always.items():
            stem = self.stem(word)
            candidates[stem] = candidates.get(stem, always) & always
            heard[stem] += experience.heard[word]
        evidence: dict[str, Options] = {}
        for stem, meanings in candidates.items():
            evidence[stem] = {None: MEANINGLESS}
            for meaning in sorted(meanings):
                rarity = experience.pictures / experience.seen[meaning]
                evidence[stem][meaning] = rarity ** min(heard[stem], ENOUGH)
        return evidence

    def _revised(self, evidence: dict[str, Options], beliefs: dict[str, Options]) -> dict[str, Options]:
        claimed: defaultdict[Meaning | None, float] = defaultdict(float)
        leanings: dict[str, defaultdict[Attribute | None, float]] = {}
        for stem, options in beliefs.items():
            leanings[stem] = defaultdict(float)
            for meaning, belief in options.items():
                claimed[meaning] += belief
                leanings[stem][meaning and meaning.attribute] += belief
        company = {stem: dict.fromkeys(leaning, 1.0) for stem, leaning in leanings.items()}
        for stems in self._slots:
            together: defaultdict[Attribute | None, float] = defaultdict(float)
            for stem in stems:
                for attribute, belief in leanings[stem].items():
                    together[attribute] += belief
            for stem in stems:
                for attribute, belief in leanings[stem].items():
                    company[stem][attribute] += ((together[attribute] - belief) / len(stems)) ** 2 * COMPANY
        revised = {}
        for stem, options in evidence.items():
            weights = {}
            for meaning, weight in options.items():
                rivals = claimed[meaning] - beliefs[stem][meaning] if meaning else 0
                weights[meaning] = weight * company[stem][meaning and meaning.attribute] ** 2 * TAKEN**rivals
            revised[stem] = {
                key: (each + beliefs[stem][key]) / 2 for key, each in _normalised(weights).items()
            }
        return revised


def _normalised(weights: Options) -> Options:
    total = sum(weights.values())
    return {meaning: weight / total for meaning, weight in weights.items()}


def _settled(beliefs: dict[str, Options]) -> dict[str, Meaning]:
    """The firmest beliefs first, with one word to a meaning."""
    settled: dict[str, Meaning | None] = {}
    ranked = [(belief, stem, meaning) for stem, each in beliefs.items() for meaning, belief in each.items()]
    for _, stem, meaning in sorted(ranked, key=lambda entry: -entry[0]):
        if stem not in settled and (meaning is None or meaning not in settled.values()):
            settled[stem] = meaning
    return {stem: meaning for stem, meaning in settled.items() if meaning}
