"""The conditions of a study: what a participant can be assigned to."""

import random
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from msgspec.structs import asdict, replace

from give_schemas.hunt import HuntOptions
from give_schemas.study import Study, StudyFile

MAX_SETS = 500
"""With more possible sets of systems than this, a balanced selection of about this many is used."""


class Condition(NamedTuple):
    name: str
    systems: tuple[str, ...]
    """Those that a participant meets, in an order that is drawn for each."""
    material: str
    variant: HuntOptions | None = None
    """In a study that compares options: those that take the place of the material's own."""


def conditions(study: Study) -> list[Condition]:
    """Each set of systems with each material and variant. A study without systems has the one, empty, set."""
    file = study.file
    systems = sorted(file.system_names)
    variants = file.variants if len(file.variants) > 1 else (None,)
    return [
        Condition(_name(members, material.name, file, variant), members, material.name, variant)
        for members in _sets(systems, min(study.episodes_each, len(systems)))
        for material in study.materials
        for variant in variants
    ]


def chosen(options: HuntOptions) -> dict[str, str]:
    """Those that are not at their defaults, such as `{"movement": "free", "arrows": "on"}`."""
    usual = asdict(HuntOptions())
    return {
        name: "on" if value is True else value
        for name, value in asdict(options).items()
        if value != usual[name]
    }


def options_label(options: Iterable[tuple[str, str]]) -> str:
    """Few words, since they must fit beside a plot."""
    words = (name.replace("_", " ") if value == "on" else f"{name} {value}" for name, value in options)
    return ", ".join(words).replace("arrows, highlights", "pointing")


def shared_tutorial(file: StudyFile) -> HuntOptions | None:
    """The options of a tutorial that suits every variant. Without one, the draw must come before it."""
    if len(file.variants) == 1:
        return file.variants[0]
    plain = {replace(each, arrows=False, highlights=False) for each in file.variants}
    return plain.pop() if len(plain) == 1 else None


def names(study: Study) -> list[str]:
    return [condition.name for condition in conditions(study)]


def planned(study: Study) -> int | None:
    """How many participants the quotas ask for."""
    quota = study.file.assignment.quota
    return quota and quota * len(conditions(study))


def _name(systems: Sequence[str], material: str, file: StudyFile, variant: HuntOptions | None) -> str:
    """A variant is named by the options that not all of them have."""
    met = " + ".join(systems)
    if file.task != "hunt":
        return met or material
    own = [
        option
        for option in sorted(chosen(variant or HuntOptions()).items())
        if not all(option in chosen(other).items() for other in file.variants)
    ]
    return " / ".join(filter(None, (met, material, options_label(own))))


def _sets(systems: Sequence[str], size: int) -> list[tuple[str, ...]]:
    count = len(systems)
    if comb(count, size) <= MAX_SETS:
        return list(combinations(systems, size))
    # A cyclic design: a set with all its rotations holds every system equally often.
    chance = random.Random(0)
    chosen: set[tuple[str, ...]] = set()
    while len(chosen) < MAX_SETS:
        base = chance.sample(range(count), size)
        chosen |= {tuple(sorted(systems[(i + turn) % count] for i in base)) for turn in range(count)}
    return sorted(chosen)
