"""A cross-situational learner. It is told no word, word order or kind of question."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from give import LanguageSystem, Turn
from give_agents.language.lexicon import Experience, Lexicon, words_of
from give_agents.language.percepts import Attribute, Meaning, Percept, perceive, several


class Example(NamedTuple):
    """A question that the teacher answered."""

    question: list[str]
    answer: list[str]
    percepts: list[Percept]


class Associative(LanguageSystem):
    """Answers as the teacher did the most similar question, with the words for what it sees now.

    It reads descriptions and no pixels, so in the picture-only form it is silent.
    """

    def __init__(self) -> None:
        self.experience = Experience()
        self.lexicon: Lexicon | None = None
        self.examples: list[Example] = []
        self.said: set[str] = set()

    async def respond(self, turn: Turn) -> str:
        if turn.picture.description is None:
            return ""
        percepts = perceive(turn.picture.description)
        if not turn.follow_up:
            self.said.clear()
        self.experience.add(turn.phrases, percepts)
        self.examples += [
            Example(words_of(question), words_of(answer), percepts)
            for question, answer in pairwise(turn.phrases)
            if answer.endswith("!")
        ]
        if turn.phrases != (turn.question,):
            self.lexicon = None  # A bare question tells too little to think it all through again.
        if turn.question is None or not self.examples:
            return ""
        self.lexicon = self.lexicon or Lexicon(self.experience)
        answers = _Reasoner(self.lexicon, self.examples).answers(words_of(turn.question), percepts)
        answer = next((each for each in answers if each not in self.said), "")
        self.said.add(answer)
        return answer


class _Reasoner:
    def __init__(self, lexicon: Lexicon, examples: list[Example]) -> None:
        self._lexicon = lexicon
        self._examples = examples

    def answers(self, question: list[str], percepts: list[Percept]) -> Iterator[str]:
        """One for each thing or part that fits the question."""
        likeness = [self._likeness(question, example.question) for example in self._examples]
        best = max(likeness)
        alike = [example for example, its in zip(self._examples, likeness, strict=True) if its == best]
        votes = Counter(asked for example in alike if (asked := tuple(self._news(example))))
        if not votes:
            return
        asked = votes.most_common(1)[0][0]
        able = [percept for percept in percepts if all(attribute in percept for attribute in asked)]
        given = [meaning for word in question if (meaning := self._lexicon.meaning(word))]
        fits = [sum(percept.get(attribute) == value for attribute, value in given) for percept in able]
        for percept, fit in zip(able, fits, strict=True):
            words = [word for attribute in asked if (word := self._say(attribute, percept, alike))]
            if words and fit == max(fits):
                yield " ".join(words)

    def _likeness(self, one: list[str], other: list[str]) -> float:
        these, those = self._shape(one), self._shape(other)
        return len(these & those) / len(these | those)

    def _shape(self, question: list[str]) -> set[str | Attribute]:
        """A question with each word that has a meaning replaced by its attribute."""
        return {meaning.attribute if (meaning := self._lexicon.meaning(word)) else word for word in question}

    def _news(self, example: Example) -> dict[Attribute, str]:
        """What an answer added to its question, in order, with the word for each."""
        old = set(map(self._lexicon.stem, example.question))
        return {
            meaning.attribute: word
            for word in example.answer
            if self._lexicon.stem(word) not in old and (meaning := self._lexicon.meaning(word))
        }

    def _say(self, attribute: Attribute, percept: Percept, alike: list[Example]) -> str | None:
        """The word for a value, with the affix that such answers have had for as many things."""
        stem = self._lexicon.word(Meaning(attribute, percept[attribute]))
        if stem is None:
            return None
        many = several(percept, attribute.depth)
        forms = Counter(
            word.replace(self._lexicon.stem(word), stem)
            for example in alike
            for word in example.answer
            if (meaning := self._lexicon.meaning(word))
            and meaning.attribute == attribute
            and any(
                each.get(attribute) == meaning.value and several(each, attribute.depth) == many
                for each in example.percepts
            )
        )
        return forms.most_common(1)[0][0] if forms else stem
