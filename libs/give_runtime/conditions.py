"""The conditions of a study: what a participant can be assigned to."""

import random
from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from give_schemas.study import Study

MAX_SETS = 500
"""With more possible sets of systems than this, a balanced selection of about this many is used."""


class Condition(NamedTuple):
    name: str
    systems: tuple[str, ...]
    """Those that a participant meets, in an order that is drawn for each."""
    material: str


def conditions(study: Study) -> list[Condition]:
    """Each set of systems with each material. A study without systems has the one, empty, set."""
    systems = sorted(study.file.system_names)
    return [
        Condition(_name(members, material.name, study.file.task), members, material.name)
        for members in _sets(systems, min(study.episodes_each, len(systems)))
        for material in study.materials
    ]


def names(study: Study) -> list[str]:
    return [condition.name for condition in conditions(study)]


def planned(study: Study) -> int | None:
    """How many participants the quotas ask for."""
    quota = study.file.assignment.quota
    return quota and quota * len(conditions(study))


def _name(systems: Sequence[str], material: str, task: str) -> str:
    met = " + ".join(systems)
    return f"{met} / {material}" if task == "hunt" else met or material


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
