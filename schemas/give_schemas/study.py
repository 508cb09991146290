"""A study: as a researcher writes it, and as it is stored."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from give_schemas.base import Name, Text
from give_schemas.questionnaire import Questionnaire

Seconds = Annotated[float, Meta(gt=0, le=86_400)]
Questionnaires = Annotated[tuple[Name | Questionnaire, ...], Meta(max_length=20)]
"""Each is written out, or is the name of a built-in one."""


class TimeLimits(Struct, frozen=True, forbid_unknown_fields=True):
    episode_seconds: Seconds = 1200
    tutorial_seconds: Seconds = 900
    waiting_seconds: Seconds = 300
    away_seconds: Seconds = 120


class StudyFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: Name
    title: Text
    task: Literal["hunt"] = "hunt"
    introduction: Annotated[str, Meta(max_length=20_000)] = ""
    systems: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=100)]
    worlds: Annotated[tuple[str, ...], Meta(min_length=1, max_length=200)]
    """Names of built-in worlds, or paths relative to the study's file."""
    tutorial: bool = True
    before: Questionnaires = ("demographics",)
    after: Questionnaires = ("hunt-ratings",)
    limits: TimeLimits = TimeLimits()
    when_unavailable: Literal["wait", "skip"] = "wait"
    """What admission does while a system is full or down: wait for it, or draw among the others."""
    may_repeat: bool = False


class Material(Struct, frozen=True):
    """What an episode is about, such as a world: a name, and the task's config."""

    name: str
    config: Raw


class Study(Struct, frozen=True, kw_only=True):
    """One version of a study, with a copy of everything that its file names."""

    file: StudyFile
    materials: tuple[Material, ...]
    tutorial: Material | None = None
    before: tuple[Questionnaire, ...] = ()
    after: tuple[Questionnaire, ...] = ()
