"""What the teacher can talk about: for each topic its facts, and a picture with sentences for each fact."""

from collections.abc import Callable, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from give_schemas.language import Stage
from give_schemas.picture import Figure, Location, Scene
from give_tasks.language.grammar import Language, Words
from give_tasks.language.pictures import COLOURS, KINDS, LOCATIONS, SIZES

NUMBERS = ("2", "3", "4", "5", "6")

Fact = tuple[str, ...]
"""The meanings that a sentence brings together. The first is a kind of thing."""


class Situation(NamedTuple):
    """A picture, a true sentence about it, and the words of that sentence that a question asks for."""

    scene: Scene
    sentence: Words
    about: Words
    asking: str
    asides: tuple[Words, ...] = ()
    """More to say when the fact is being taught."""
    items: tuple[Words, ...] = ()
    """If the sentence is a list: a sentence for each item."""


class Topic(NamedTuple):
    stage: Stage
    weight: int
    """Its share of the steps before the review."""
    facts: Sequence[Fact]
    ways: Sequence[Callable[[Fact], Situation]]
    """One for each kind of question."""


class Subject:
    """One lesson's choice of things, colours and places, with a language for them."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._kinds = random.sample(sorted(KINDS), 8)
        self._colours = random.sample(COLOURS, 5)
        self._places = random.sample(LOCATIONS, 5)
        parts = [part for kind in self._kinds for part in KINDS[kind].parts]
        details = sorted({part.name for part in parts} | {each for part in parts for each in part.features})
        self.language = Language(random, [*self._kinds, *details, *self._colours, *self._places, *NUMBERS])

    def topics(self) -> list[Topic]:
        """List the topics, in the order in which they are taught."""
        kinds = self._kinds
        parts = {kind: KINDS[kind].parts for kind in kinds if KINDS[kind].parts}
        wholes = [(kind, *(part.name for part in parts[kind])) for kind in parts]
        shapes = [(kind, part.name, each) for kind in parts for part in parts[kind] for each in part.features]
        return [
            Topic("naming", 26, [(kind,) for kind in kinds], [self._what_is_it]),
            Topic("parts", 26, wholes, [self._what_has_it]),
            Topic("features", 34, list(product(kinds, self._colours)), [self._what_colour, self._what_seen]),
            Topic("features", 26, shapes, [self._what_shape]),
            Topic("location", 34, list(product(kinds, self._places)), [self._where, self._what_is_there]),
            Topic("counting", 34, list(product(kinds, NUMBERS)), [self._how_many, self._what_are_these]),
        ]

    def _what_is_it(self, fact: Fact) -> Situation:
        name = (self.language.word(fact[0]),)
        sentence = self.language.clause([self.language.word("it")], "be", name)
        return Situation(self._portrait(fact[0]), sentence, name, "what")

    def _what_has_it(self, fact: Fact) -> Situation:
        say, kind = self.language, fact[0]
        parts = [say.noun(part.name, part.count) for part in KINDS[kind].parts]
        self._random.shuffle(parts)
        listed = tuple(word for part in parts for word in (say.word("and"), part))[1:]
        each = tuple(say.clause([say.word(kind)], "have", [part]) for part in parts)
        sentence = say.clause([say.word(kind)], "have", listed)
        return Situation(self._portrait(kind), sentence, listed, "what", items=each)

    def _what_colour(self, fact: Fact) -> Situation:
        say, (kind, colour) = self.language, fact
        about = (say.adjective(colour),)
        scene = self._among([kind, *self._others(kind, 1)], colour=colour)
        return Situation(scene, say.clause([say.word(kind)], "be", about), about, "what colour")

    def _what_seen(self, fact: Fact) -> Situation:
        say, (kind, colour) = self.language, fact
        about = say.described(say.adjective(colour), say.word(kind))
        scene = self._among([kind], colour=colour)
        return Situation(scene, say.clause([say.word("you")], "see", about), about, "what")

    def _what_shape(self, fact: Fact) -> Situation:
        say, (kind, name, shape) = self.language, fact
        count = next(part.count for part in KINDS[kind].parts if part.name == name)
        part, about = say.noun(name, count), say.adjective(shape, count)
        sentence = say.clause(say.owned(kind, part), "be", [about])
        aside = say.clause([say.word(kind)], "have", say.described(about, part))
        return Situation(self._portrait(kind, **{name: shape}), sentence, (about,), "what shape", (aside,))

    def _where(self, fact: Fact) -> Situation:
        say, (kind, place) = self.language, fact
        about = (say.word(place, "place"),)
        scene = self._among([kind, *self._others(kind, self._random.randint(1, 2))], place=place)
        return Situation(scene, say.clause([say.word(kind)], "be", about), about, "where")

    def _what_is_there(self, fact: Fact) -> Situation:
        return self._where(fact)._replace(about=(self.language.word(fact[0]),), asking="what")

    def _how_many(self, fact: Fact) -> Situation:
        say, (kind, number) = self.language, fact
        things = say.counted(say.word(number), say.word(kind, "plural"))
        scene = self._among([kind] * int(number) + self._others(kind, 1) * self._random.randint(1, 3))
        return Situation(scene, say.clause(things, "be", [say.word("here")]), (say.word(number),), "how many")

    def _what_are_these(self, fact: Fact) -> Situation:
        say, (kind, number) = self.language, fact
        things = say.counted(say.word(number), say.word(kind, "plural"))
        scene = self._among([kind] * int(number))
        return Situation(scene, say.clause([say.word("these")], "be", things), things, "what")

    def _others(self, kind: str, count: int) -> list[str]:
        return self._random.sample([other for other in self._kinds if other != kind], count)

    def _portrait(self, kind: str, **shapes: str) -> Scene:
        figure = Figure(kind, self._random.choice(self._colours), features=self._shapes(kind) | shapes)
        return Scene((figure,), self._random.randrange(2**16))

    def _shapes(self, kind: str) -> dict[str, str]:
        varying = [part for part in KINDS[kind].parts if len(part.features) > 1]
        return {part.name: self._random.choice(part.features) for part in varying}

    def _among(self, kinds: list[str], colour: str | None = None, place: str | None = None) -> Scene:
        """Make a scene of several figures.

        Each kind has a colour of its own. `colour` and `place` are those of the first figure.
        """
        random = self._random
        colours = sorted(random.sample(self._colours, len(self._colours)), key=lambda each: each != colour)
        painted = dict(zip(dict.fromkeys(kinds), colours, strict=False))
        # Bystanders stand in places that have a word, so that only the question tells whose place is meant.
        room: Sequence[Location] = self._places if place else LOCATIONS
        places = sorted(random.sample(room, len(room)), key=lambda each: each != place)
        figures = [
            Figure(kind, painted[kind], random.choice(SIZES), at, features=self._shapes(kind))
            for kind, at in zip(kinds, places, strict=False)
        ]
        # In reading order, which does not tell the figure in question from the bystanders.
        figures.sort(key=lambda figure: LOCATIONS.index(figure.location))
        return Scene(tuple(figures), random.randrange(2**16))
