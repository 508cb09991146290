"""Finds the mistakes in a study's `design`."""

from collections.abc import Iterator
from math import prod

import msgspec
from msgspec.structs import replace

from give_schemas.design import SYSTEMS, WORLDS, Factor, Level
from give_schemas.errors import FieldError
from give_schemas.study import Study
from give_studies.casts import Mistake, casts
from give_studies.design import Design, merged

MAX_COMBINATIONS = 64
_ONE_EPISODE = "this has no effect while a person has one episode. Set `design.episodes_each`"


def design_mistakes(study: Study, design: Design) -> Iterator[Mistake]:
    """Only the first mistake is sure to be one."""
    yield from _variation_mistakes(study, design)
    factors = study.file.design.factors
    if (count := prod(len(each.levels) for each in factors)) > MAX_COMBINATIONS:
        yield (
            ("design", "factors"),
            f"the levels make {count:,} combinations; the limit is {MAX_COMBINATIONS}",
        )
    set_by: dict[str, str] = {}
    for index, factor in enumerate(factors):
        at = ("design", "factors", index)
        if factor.name in (SYSTEMS, WORLDS):
            yield (*at, "name"), f"'{factor.name}' is built in. Use `design.{factor.name}`, or another name"
        if factor.name in (each.name for each in factors[:index]):
            yield (*at, "name"), f"'{factor.name}' is there twice"
        if factor.vary == "within" and study.episodes_each == 1:
            yield (*at, "vary"), _ONE_EPISODE
        for place, level in enumerate(factor.all_levels):
            if level.name in factor.level_names[:place]:
                yield (*at, "levels", place), f"'{level.name}' is there twice"
            for name in (*level.settings, *["episode_seconds"] * bool(level.episode_seconds)):
                if (other := set_by.setdefault(name, factor.name)) != factor.name:
                    yield (*at, "levels", place), f"the factor '{other}' sets `{name}` too"
            for trail, message in _level_mistakes(study, design, level):
                yield (*at, "levels", place, "settings", *trail), message
        if not _has_effect(study, design, factor):
            yield (
                at,
                f"the factor '{factor.name}' has no effect, as its levels are all alike. Give them different "
                "`settings`, `instructions` or `episode_seconds`, or test the factor in a `show_if`",
            )


def _variation_mistakes(study: Study, design: Design) -> Iterator[Mistake]:
    plan, episodes, worlds = study.file.design, study.episodes_each, len(study.materials)
    has_worlds = worlds > 1 or WORLDS in design.other_parts
    if not has_worlds and (plan.worlds or plan.repeat_worlds):
        name = WORLDS if plan.worlds else "repeat_worlds"
        yield ("design", name), f"this has no effect, as a {study.file.task} study has no worlds"
    if plan.systems and len(casts(study.file, design.spec.seats)) == 1:
        yield ("design", SYSTEMS), "this has no effect unless the study compares several systems"
    if plan.worlds == "within" and worlds == 1:
        yield ("design", WORLDS), "this has no effect, as the study has one world"
    for name in (SYSTEMS, WORLDS):
        if getattr(plan, name) == "within" and episodes == 1:
            yield ("design", name), _ONE_EPISODE
    too_few = has_worlds and worlds < episodes and plan.worlds != "between"
    if plan.repeat_worlds and not too_few and (plan.worlds != "between" or episodes == 1):
        yield ("design", "repeat_worlds"), "this has no effect, as there is a world for each episode"
    if too_few and not plan.repeat_worlds:
        yield (
            (WORLDS,) if WORLDS in design.other_parts else ("design", "episodes_each"),
            f"a person has {episodes} episodes, so they would meet a world twice. "
            f"Name {episodes} worlds, or allow that with `design: {{repeat_worlds: true}}`",
        )


def _level_mistakes(study: Study, design: Design, level: Level) -> Iterator[Mistake]:
    if not level.settings:
        return
    if design.has_items:
        yield (), f"a level cannot change the settings of a {study.file.task} study"
    try:
        yield from _settings_mistakes(study, design, level)
    except FieldError as error:
        yield error.trail, str(error)


def _settings_mistakes(study: Study, design: Design, level: Level) -> Iterator[Mistake]:
    configs = _configs(study, design, level)
    if len(set(configs)) < len(configs):
        yield (), "this sets an option in which the study's variants differ, so they would have no effect"
    own = msgspec.to_builtins(getattr(study.file, design.settings_part))
    if isinstance(own, dict) and level.settings.keys() <= own.keys():
        changed = merged(own, level.settings, design.settings_struct())
        if design.settings_part == "settings":
            changed = msgspec.to_builtins(changed)
        for trail, message in design.mistakes(replace(study.file, **{design.settings_part: changed})):
            yield (), f"with these settings, `{trail[-1]}` is wrong: {message}"


def _configs(study: Study, design: Design, level: Level) -> tuple[bytes, ...]:
    """Make a level's config of the first material, for each variant."""
    plain = (design.config(study.materials[0], variant) for variant in design.variants(study))
    return tuple(design.with_settings(config, level.settings) for config in plain)


def _has_effect(study: Study, design: Design, factor: Factor) -> bool:
    usual, by_settings = study.file.limits.episode_seconds, any(each.settings for each in factor.all_levels)
    effects = {
        (
            by_settings and _configs(study, design, each),
            each.instructions.strip(),
            each.episode_seconds or usual,
        )
        for each in factor.all_levels
    }
    return len(effects) > 1 or _tests(msgspec.to_builtins((study.between, study.after)), factor.name)


def _tests(part: object, factor: str) -> bool:
    """Tell whether a rule anywhere in these questionnaires names the factor."""
    if isinstance(part, dict):
        return part.get("factor") == factor or _tests([*part.values()], factor)
    return isinstance(part, list | tuple) and any(_tests(each, factor) for each in part)
