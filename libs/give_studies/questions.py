"""A study's questionnaire items, as measures and as things to break results down by."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, cast

from give_core.measures import Kind, Measure
from give_schemas.questionnaire import (
    Answer,
    AnsweredItem,
    ChoiceItem,
    Direction,
    Likert,
    Preference,
    Questionnaire,
    Ranking,
    Slider,
)
from give_schemas.study import Study
from give_studies.factors import briefing_factors

When = Literal["before", "between", "after"]

MAX_CHOICES = 12
"""An item with more choices is exported, but does not become a measure for each."""


@dataclass(frozen=True)
class Question:
    id: str
    """`questionnaire.item`, followed by `@v2` if version 2 of the study changed the item."""
    when: When
    item: AnsweredItem
    per_episode: bool = False
    """Whether an answer is about one episode, as one after several is not."""

    @property
    def rates(self) -> bool:
        """Whether the answers say something about each system. An attention check's never do."""
        about = self.per_episode or (isinstance(self.item, Preference) and self.when == "after")
        return about and not self.item.expected

    def measures(self) -> list[Measure]:
        match self.item:
            case Likert(labels=labels):
                scale = f"from 1 ({labels[0]}) to {len(labels)} ({labels[-1]})"
                return [self._measure("ordinal", self.item.better, f"The answer, {scale}", levels=labels)]
            case Preference():
                return [self._measure("binary", "higher", "Whether the system alone was the answer")]
            case Slider(min=least, max=most):
                return [
                    self._measure("continuous", self.item.better, f"The answer, from {least:g} to {most:g}")
                ]
            case Ranking(choices=choices):
                places = tuple(str(place) for place in range(1, len(choices) + 1))
                return [
                    self._measure("ordinal", "neither", f"The rank given to “{choice}”", choice, places)
                    for choice in self._choices()
                ]
        return [
            self._measure("binary", "neither", f"Whether “{choice}” was an answer", choice)
            for choice in self._choices()
        ]

    def values(self, answer: Answer) -> Iterator[tuple[str, float]]:
        """An answer's value for each of `measures`."""
        if isinstance(answer, int | float):
            yield self.id, answer
        elif isinstance(self.item, Ranking) and answer:
            yield from ((f"{self.id}={choice}", answer.index(choice) + 1) for choice in self._choices())
        elif answer is not None:
            chosen = [answer] if isinstance(answer, str) else answer
            yield from ((f"{self.id}={choice}", float(choice in chosen)) for choice in self._choices())

    def _choices(self) -> tuple[str, ...]:
        choices = self.item.choices if isinstance(self.item, ChoiceItem) else ()
        return tuple(dict.fromkeys(choices)) if len(choices) <= MAX_CHOICES else ()

    def _measure(
        self, kind: Kind, better: Direction, what: str, choice: str = "", levels: tuple[str, ...] = ()
    ) -> Measure:
        id, label = self.id, self.item.text
        if "@" in id:
            label += f" (from version {id.rpartition('@v')[2]})"
        if choice:
            id, label = f"{id}={choice}", f"{label} {choice}"
        definition = f"{what}, to “{self.item.text}”"
        return Measure(id, label, "", kind, "those who answered", better, definition, "rating", levels)


def questions_of(versions: Mapping[int, Study]) -> dict[tuple[int, int, str], Question]:
    """Index questions by study version, step and item.

    Items that differ in wording, scale or moment are kept apart.
    """
    found: dict[tuple[int, int, str], Question] = {}
    distinct: dict[tuple[str, str, AnsweredItem, bool], Question] = {}
    for version, study in sorted(versions.items()):
        for step, (when, form) in enumerate(steps_of(study)):
            if form is None:
                continue
            per_episode = when == "between" or (when == "after" and study.episodes_each == 1)
            for item in form.questions:
                key = (form.id, when, item, per_episode)
                if key not in distinct:
                    taken = {question.id for question in distinct.values()}
                    id = f"{form.id}.{item.id}"
                    names = (id, f"{id}@v{version}", f"{id}.{when}@v{version}")
                    id = next((name for name in names if name not in taken), f"{id}.{step}@v{version}")
                    distinct[key] = Question(id, cast(When, when), item, per_episode)
                found[version, step, item.id] = distinct[key]
    return found


def split_before(study: Study) -> tuple[tuple[Questionnaire, ...], tuple[Questionnaire, ...]]:
    """Split `before` at its first quiz, which must follow the tutorial and the instructions that it tests."""
    first = next((at for at, form in enumerate(study.before) if form.quiz), len(study.before))
    return study.before[:first], study.before[first:]


def _episode_steps(study: Study, turn: int) -> list[tuple[str, Questionnaire | None]]:
    briefing = [("briefing", None)] * bool(briefing_factors(study.file, turn))
    return [*briefing, ("episode", None), *(("between", form) for form in study.between)]


def steps_of(study: Study) -> list[tuple[str, Questionnaire | None]]:
    """What the numbers in the `step` columns stand for."""
    early, late = split_before(study)
    return [
        ("introduction", None),
        *[("consent", None)] * bool(study.file.consent.strip()),
        *(("before", form) for form in early),
        *[("tutorial", None)] * bool(study.tutorial),
        *[("instructions", None)] * bool(study.file.instructions.strip()),
        *(("before", form) for form in late),
        *(step for turn in range(study.episodes_each) for step in _episode_steps(study, turn)),
        *(("after", form) for form in study.after),
        ("final", None),
    ]
