"""A study's experimental design: what varies, and whether it varies between people or within each person."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from give_schemas.base import Name

MAX_EPISODES = 20
EpisodeCount = Annotated[int, Meta(ge=1, le=MAX_EPISODES)]
Vary = Literal["between", "within"]
"""`between`: a person meets one level. `within`: the level changes from each episode to the next."""

SYSTEMS, WORLDS = "systems", "worlds"
Order = dict[str, tuple[str, ...]]
"""The level in each episode of what varies within a person. A key is `systems`, `worlds` or a factor."""


class Level(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    settings: dict[str, Any] = {}
    """They take the place of the task's settings of the same names."""
    instructions: Annotated[str, Meta(max_length=20_000)] = ""
    """Shown on a page before each episode if the factor is `within`, else before the first."""
    episode_seconds: Annotated[float, Meta(gt=0, le=86_400)] | None = None
    """Takes the place of `limits.episode_seconds`."""


class Factor(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    vary: Vary = "between"
    """Whether a person keeps one level, or meets several."""
    levels: Annotated[tuple[Name | Level, ...], Meta(min_length=2, max_length=20)]
    """A level that is only a name changes nothing itself, but `show_if` can test it."""

    @property
    def all_levels(self) -> tuple[Level, ...]:
        return tuple(Level(name=each) if isinstance(each, str) else each for each in self.levels)

    @property
    def level_names(self) -> tuple[str, ...]:
        return tuple(level.name for level in self.all_levels)


class StudyDesign(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How many episodes each person has, and what varies between them."""

    episodes_each: EpisodeCount | None = None
    """By default 1, or what the task plans."""
    systems: Vary | None = None
    """Whether a person keeps one system, or meets several."""
    worlds: Vary | None = None
    """Left out, these two are `within` wherever a person has several episodes."""
    repeat_worlds: bool = False
    """Lets a person meet a world again, if there are fewer worlds than episodes."""
    factors: Annotated[tuple[Factor, ...], Meta(max_length=6)] = ()
