"""A generated lesson: each topic in turn, and then a review of them all, which fills the last quarter."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle
from random import Random

from give_schemas.language import LanguageConfig
from give_tasks.language.demo import DEMO
from give_tasks.language.grammar import Words
from give_tasks.language.lesson import Lesson, Question, Step
from give_tasks.language.topics import Fact, Situation, Subject, Topic

HELD_BACK = 0.25
"""The share of a topic's facts that is kept for the review, if its words can be taught without them."""
TOLD, SHOWN = 0.45, 0.15
"""The shares of a topic's steps that have statements and self-answers. The rest have questions."""


@lru_cache(maxsize=128)
def lesson_of(config: LanguageConfig, seed: int) -> Lesson:
    return DEMO if config.lesson == "demo" else tuple(_Teacher(seed).teach(config.steps))


class _Unit:
    """How far one topic has got."""

    def __init__(self, topic: Topic, random: Random) -> None:
        self.topic = topic
        self.open = random.sample(topic.facts, len(topic.facts))
        self.held: list[Fact] = []
        self.told: Counter[Fact] = Counter()
        self.asked: Counter[Fact] = Counter()
        self.heard: Counter[str] = Counter()
        self._ways = {use: cycle(topic.ways) for use in ("tell", "show", "familiar", "unseen")}
        for fact in list(self.open):
            rest = Counter(meaning for other in self.open if other != fact for meaning in other)
            spare = len(fact) > 1 and all(rest[meaning] for meaning in fact[1:])
            if spare and len(self.held) < HELD_BACK * len(topic.facts):
                self.open.remove(fact)
                self.held.append(fact)

    def situation(self, use: str, fact: Fact) -> Situation:
        return next(self._ways[use])(fact)

    def next_to_tell(self, shortest: int = 1) -> Fact:
        """A fact that has been told least, and among those the one with the least familiar words."""
        facts = [fact for fact in self.open if len(fact) >= shortest]
        fact = min(facts, key=lambda fact: (self.told[fact], sum(self.heard[each] for each in fact)))
        self.told[fact] += 1
        self.heard.update(fact)
        return fact


class _Teacher:
    def __init__(self, seed: int) -> None:
        self._random = Random(f"language {seed}")
        subject = Subject(self._random)
        self._language = subject.language
        self._units: list[_Unit] = []
        unexamined: set[str] = set()
        for topic in subject.topics():
            # The shape of a part would give away a part that is being held back.
            facts = [fact for fact in topic.facts if len(fact) < 3 or fact[0] not in unexamined]
            self._units.append(_Unit(topic._replace(facts=facts), self._random))
            if topic.stage == "parts":
                unexamined = {fact[0] for fact in self._units[-1].held}
        self._heard: set[str] = set()
        self._said_of: defaultdict[str, set[str]] = defaultdict(set)

    def teach(self, steps: int) -> Iterator[Step]:
        taught = steps * 3 // 4
        whole, weight, done = sum(unit.topic.weight for unit in self._units), 0, 0
        for unit in self._units:
            weight += unit.topic.weight
            length = taught * weight // whole - done
            done += length
            yield from self._introduce(unit, length)
        review = [
            (self._units[at % len(self._units)], at // len(self._units) % 2 == 0)
            for at in range(steps - taught)
        ]
        self._random.shuffle(review)
        for unit, unseen in review:
            yield self._ask(unit, unseen)

    def _introduce(self, unit: _Unit, length: int) -> Iterator[Step]:
        """Yield the steps that introduce a topic.

        Every kind of question is answered by the teacher before it is put to the system.
        """
        opening = [self._tell] * 2 + [self._show] * len(unit.topic.ways)
        left = length - len(opening)
        rest = [self._tell] * round(left * TOLD) + [self._show] * round(left * SHOWN)
        rest += [self._ask] * (left - len(rest))
        self._random.shuffle(rest)
        for make in opening + rest:
            yield make(unit)

    def _tell(self, unit: _Unit) -> Step:
        now = unit.situation("tell", self._hear(unit.next_to_tell()))
        sentences = (*now.asides, *(now.items or [now.sentence]))
        return Step(unit.topic.stage, now.scene, tuple(map(_phrase, sentences)))

    def _show(self, unit: _Unit) -> Step:
        # The first list has several items and is given one by one, to teach "what else?".
        first_list = unit.topic.stage == "parts" and "else" not in self._heard
        now = unit.situation("show", self._hear(unit.next_to_tell(3 if first_list else 1)))
        phrases = [self._question(now), _phrase(now.sentence, "!")]
        if first_list or (now.items and self._random.random() < 0.5):
            self._heard.add("else")
            phrases[1] = _phrase(now.items[0], "!")
            for item in now.items[1:]:
                phrases += [self._question(now, "else"), _phrase(item, "!")]
        return Step(unit.topic.stage, now.scene, tuple(phrases))

    def _ask(self, unit: _Unit, unseen: bool = False) -> Step:
        fact = next((each for each in unit.held if self._is_unseen(unit, each)), None) if unseen else None
        unseen = fact is not None
        if fact is None:
            told = list(unit.told)
            fact = min(self._random.sample(told, len(told)), key=unit.asked.__getitem__)
            unit.asked[fact] += 1
        now = unit.situation("unseen" if unseen else "familiar", self._hear(fact))
        wanted = now.about[::2] if now.items else now.about
        frame = tuple(word for word in now.sentence if word not in wanted)
        follow_up = self._question(now, "else") if now.items else None
        question = Question(wanted, frame, follow_up, unseen)
        return Step(unit.topic.stage, now.scene, (self._question(now),), question)

    def _is_unseen(self, unit: _Unit, fact: Fact) -> bool:
        """Whether every word has been heard, but none of those in question along with this thing's name."""
        new = fact[1:] if unit.topic.stage == "parts" else fact[-1:]
        return self._heard.issuperset(fact) and self._said_of[fact[0]].isdisjoint(new)

    def _hear(self, fact: Fact) -> Fact:
        self._heard.update(fact)
        self._said_of[fact[0]].update(fact[1:])
        return fact

    def _question(self, now: Situation, *more: str) -> str:
        return _phrase(self._language.question(now.sentence, now.about, now.asking, *more), "?")


def _phrase(words: Words, end: str = "") -> str:
    return " ".join(word.text for word in words) + end
