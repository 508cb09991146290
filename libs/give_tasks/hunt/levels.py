"""Generated worlds in graded levels, with splits that share no world."""

import re
from typing import NamedTuple

from give_schemas.errors import UserError
from give_schemas.hunt import World
from give_tasks.hunt.generate import Difficulty, generate


class Level(NamedTuple):
    rooms: int
    difficulty: Difficulty
    max_steps: int


LEVELS = {
    1: Level(1, "easy", 300),
    2: Level(2, "easy", 400),
    3: Level(3, "medium", 600),
    4: Level(5, "medium", 900),
    5: Level(6, "hard", 1_200),
}
SPLITS = {
    "train": range(1_000_000),
    "validation": range(1_000_000, 1_010_000),
    "test": range(2_000_000, 2_010_000),
}
"""The generator's seeds."""


def check(level: int, split: str) -> None:
    if level not in LEVELS:
        raise UserError(f"the level must be from 1 to {len(LEVELS)}, not {level!r}")
    if split not in SPLITS:
        raise UserError(f"the split must be one of {', '.join(SPLITS)}, not {split!r}")


def world_of(level: int, split: str, index: int) -> World:
    check(level, split)
    if not 0 <= index < len(SPLITS[split]):
        raise UserError(
            f"the split {split} has the worlds 0 to {len(SPLITS[split]) - 1:,}, and not {index:,}"
        )
    return generate(SPLITS[split][index], *LEVELS[level][:2])


def named_worlds(name: str) -> list[World] | None:
    """Make the worlds of a name such as `level2-test:20`, which are the split's first 20."""
    if not (found := re.fullmatch(r"level(\d)-([a-z]+):(\d{1,4})", name)) or not int(found[3]):
        return None
    return [world_of(int(found[1]), found[2], index) for index in range(int(found[3]))]
