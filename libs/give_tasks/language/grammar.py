"""A language made up from random numbers: its sounds, words, affixes and word order."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random
from typing import Literal, NamedTuple, get_args

from give_tasks.language.lesson import Word

Marking = Literal["plural", "owner", "place"]
Words = tuple[Word, ...]

FUNCTION_WORDS = (
    *("it", "these", "you", "here", "be", "have", "see", "and", "else"),
    *("what", "what colour", "what shape", "where", "how many"),
)


class Affix(NamedTuple):
    text: str
    before: bool

    def on(self, stem: str) -> str:
        return self.text + stem if self.before else stem + self.text


class Language:
    """Has a word for each of `meanings`, and for each of `FUNCTION_WORDS`."""

    def __init__(self, random: Random, meanings: Iterable[str]) -> None:
        consonants, vowels = random.sample("bdfghjklmnprstvwz", 11), random.sample("aeiou", 4)
        self._syllables = [consonant + vowel for consonant in consonants for vowel in vowels]
        self._random = random
        self._taken: set[str] = set()
        self.order = "".join(random.choice(list(permutations("SVO"))))
        self.adjective_first, self.number_first, self.owner_first, self.question_first, self.agreement = (
            random.random() < 0.5 for _ in range(5)
        )
        self.affixes: dict[Marking, Affix] = {
            marking: Affix(text, random.random() < 0.5)
            for marking, text in zip(get_args(Marking), random.sample(self._syllables, 3), strict=True)
        }
        self.lexicon: dict[str, Word] = {}
        for meaning in (*FUNCTION_WORDS, *meanings):
            self.lexicon[meaning] = self._coin()

    def word(self, meaning: str, marking: Marking | None = None) -> Word:
        stem = self.lexicon[meaning]
        return Word(self.affixes[marking].on(stem.text), stem.forms) if marking else stem

    def noun(self, meaning: str, count: int = 1) -> Word:
        return self.word(meaning, "plural" if count > 1 else None)

    def adjective(self, meaning: str, count: int = 1) -> Word:
        return self.noun(meaning, count if self.agreement else 1)

    def described(self, adjective: Word, noun: Word) -> Words:
        return (adjective, noun) if self.adjective_first else (noun, adjective)

    def counted(self, number: Word, noun: Word) -> Words:
        return (number, noun) if self.number_first else (noun, number)

    def owned(self, owner: str, noun: Word) -> Words:
        marked = self.word(owner, "owner")
        return (marked, noun) if self.owner_first else (noun, marked)

    def clause(self, subject: Sequence[Word], verb: str, object: Sequence[Word]) -> Words:
        roles = {"S": subject, "V": (self.word(verb),), "O": object}
        return tuple(word for role in self.order for word in roles[role])

    def question(self, clause: Words, about: Words, *asking: str) -> Words:
        """The clause with question words instead of `about`, which stands together in it."""
        start = clause.index(about[0])
        before, after = clause[:start], clause[start + len(about) :]
        asked = tuple(map(self.word, asking))
        return (*asked, *before, *after) if self.question_first else (*before, *asked, *after)

    def _coin(self) -> Word:
        """A stem that is in no other, and none of whose forms is within one letter of another's."""
        while True:
            stem = "".join(self._random.choices(self._syllables, k=self._random.choice((2, 2, 3))))
            forms = frozenset({stem, *(affix.on(stem) for affix in self.affixes.values())})
            # Words within one letter of each other become the same once each has lost at most one.
            shortened = {form[:at] + form[at + 1 :] for form in forms for at in range(len(form) + 1)}
            nested = any(stem in other.text or other.text in stem for other in self.lexicon.values())
            if not nested and self._taken.isdisjoint(shortened):
                self._taken |= shortened
                return Word(stem, forms)
