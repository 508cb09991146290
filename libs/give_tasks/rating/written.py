"""Reads an answer as a model or a file writes it. One that is unclear is a ValueError."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from give_core.scales import places, plain
from give_schemas.questionnaire import Answer, Likert, MultipleChoice, Preference, SingleChoice, Slider
from give_schemas.rating import LETTERS, TIE, BestWorst, RatingQuestion


def read_answer(question: RatingQuestion, value: Any) -> Answer:
    if isinstance(question, MultipleChoice | BestWorst):
        offered = question.choices if isinstance(question, MultipleChoice) else LETTERS
        return [choice_of(each, offered) for each in (value.split("|") if isinstance(value, str) else value)]
    if not isinstance(value, str | float | int):
        raise ValueError("an answer is a text or a number")
    if isinstance(question, Likert):
        if len(found := places(question, str(value))) > 1:
            raise ValueError(f"{value!r} is more than one point of the scale")
        return found.pop()
    if isinstance(question, Slider):
        return number_of(value)
    if isinstance(question, Preference):
        return choice_of(plain(str(value)).removeprefix("option "), [*LETTERS, TIE])
    return choice_of(value, question.choices) if isinstance(question, SingleChoice) else str(value)


def number_of(value: Any) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(plain(str(value)))):
            return number
    raise ValueError(f"{value!r} is no number")


def choice_of(value: Any, offered: Sequence[str]) -> str:
    for choice in (*(each for each in offered if each == value), *offered):
        if plain(choice) == plain(str(value)):
            return choice
    raise ValueError(f"{str(value)[:60]!r} is none of {', '.join(offered)[:300]}")
