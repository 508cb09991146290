"""A study's own factors: the levels that a person has in an episode, and what those change."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from msgspec.structs import replace

from give_schemas.design import Level, Order, StudyDesign, Vary
from give_schemas.errors import FieldError
from give_schemas.study import StudyFile

Levels = Mapping[str, str]
"""The name of a level, by the name of its factor."""


def combinations_of(file: StudyFile, vary: Vary | None = None) -> list[Levels]:
    """List every combination of the factors' levels, or of the levels of those that vary in one way."""
    factors = [each for each in file.design.factors if vary in (None, each.vary)]
    names = [each.name for each in factors]
    return [dict(zip(names, row, strict=True)) for row in product(*(each.level_names for each in factors))]


def levels_at(file: StudyFile, between: Levels, order: Order, turn: int | None) -> dict[str, str]:
    """Return a person's levels in one episode. With no `turn`, return those that hold throughout."""
    now = {**between, **({} if turn is None else {name: row[turn] for name, row in order.items()})}
    return {each.name: now[each.name] for each in file.design.factors if each.name in now}


def _chosen(file: StudyFile, levels: Levels) -> list[Level]:
    return [
        level
        for factor in file.design.factors
        for level in factor.all_levels
        if levels.get(factor.name) == level.name
    ]


def settings_of(file: StudyFile, levels: Levels) -> dict[str, Any]:
    """Collect the task's settings that these levels change."""
    return {name: value for level in _chosen(file, levels) for name, value in level.settings.items()}


def episode_seconds(file: StudyFile, levels: Levels) -> float:
    own = (level.episode_seconds for level in _chosen(file, levels))
    return next(filter(None, own), file.limits.episode_seconds)


def instructions_of(file: StudyFile, levels: Levels) -> str:
    return "\n\n".join(filter(None, (level.instructions.strip() for level in _chosen(file, levels))))


def briefing_factors(file: StudyFile, turn: int) -> list[str]:
    """Name the factors whose instructions have a page before this episode."""
    return [
        factor.name
        for factor in file.design.factors
        if (turn == 0 or factor.vary == "within")
        and any(each.instructions.strip() for each in factor.all_levels)
    ]


def check_frozen(old: StudyFile, new: StudyFile) -> None:
    """Raise `FieldError` if a launched study's design changes in more than its instructions' wording."""
    before, after = _unworded(old.design), _unworded(new.design)
    for name in StudyDesign.__struct_fields__:
        if getattr(before, name) != getattr(after, name):
            raise FieldError(("design", name), "this was frozen when the study was launched")


def _unworded(design: StudyDesign) -> StudyDesign:
    factors = (
        replace(each, levels=tuple(replace(level, instructions="") for level in each.all_levels))
        for each in design.factors
    )
    return replace(design, factors=tuple(factors))
