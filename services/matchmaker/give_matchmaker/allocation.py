"""Who gets what. Nothing here reads a clock or a store: a draw depends on the seed and the ledger alone."""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from give_schemas.hunt import HuntOptions
from give_schemas.study import Assignment, Mode
from give_studies.conditions import Condition


@dataclass
class Ledger:
    """What a study has given out in one mode."""

    places: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By condition and status."""
    block: int = 0
    in_block: set[str] = field(default_factory=set)
    items: Counter[tuple[str, bool]] = field(default_factory=Counter)
    """By id, and by whether the rating is in."""

    def assigned(self, condition: str) -> int:
        return sum(self.places[condition, status] for status in ("active", "completed", "dropped"))


class Allocation(NamedTuple):
    number: int
    block: int
    condition: str
    systems: tuple[str, ...]
    material: str
    eligible: tuple[str, ...]
    items: tuple[str, ...] = ()


@dataclass(frozen=True)
class Design:
    settings: Assignment
    conditions: Sequence[Condition]
    items: Sequence[str] = ()
    items_each: int = 0
    ratings_per_item: int = 0

    def is_full(self, ledger: Ledger, mode: Mode) -> bool:
        """Whether no place is left, and none can come free."""
        if mode != "live":
            return False
        if self.items and all(ledger.items[item, True] >= self.ratings_per_item for item in self.items):
            return True
        return not any(self._has_room(each.name, ledger, held=False) for each in self.conditions)

    def draw(self, ledger: Ledger, mode: Mode, free: Collection[str]) -> Allocation | None:
        """Enter the next allocation in the ledger. None means wait, and leaves the ledger as it was."""
        wanted = [each for each in self.conditions if mode != "live" or self._has_room(each.name, ledger)]
        possible = [each for each in wanted if all(system in free for system in each.systems)]
        skips = self.settings.when_unavailable == "skip" or mode == "preview"
        if not possible or (len(possible) < len(wanted) and not skips):
            return None
        number = ledger.places.total()
        chance = self._chance(mode, number)
        items = self._batch(ledger, mode, chance)
        if self.items and not items:
            return None
        eligible = tuple(sorted({system for each in possible for system in each.systems}))
        if self.settings.method == "blocks":
            if unused := [each for each in possible if each.name not in ledger.in_block]:
                possible = unused
            else:
                ledger.block, ledger.in_block = ledger.block + 1, set()
        condition = chance.choice(possible)
        order = self._order(condition, ledger.assigned(condition.name), mode, chance)
        ledger.in_block.add(condition.name)
        ledger.places[condition.name, "active"] += 1
        ledger.items.update((item, False) for item in items)
        return Allocation(number, ledger.block, condition.name, order, condition.material, eligible, items)

    def variant_of(self, allocation: Allocation) -> HuntOptions | None:
        return next((each.variant for each in self.conditions if each.name == allocation.condition), None)

    def _has_room(self, condition: str, ledger: Ledger, *, held: bool = True) -> bool:
        """Without `held`, places whose holders may yet drop out count as room."""
        if (quota := self.settings.quota) is None:
            return True
        if self.settings.quota_counts == "assigned":
            return ledger.assigned(condition) < quota
        return ledger.places[condition, "completed"] + held * ledger.places[condition, "active"] < quota

    def _chance(self, *names: object) -> random.Random:
        return random.Random(":".join(map(str, (self.settings.seed, *names))))

    def _order(self, condition: Condition, nth: int, mode: Mode, chance: random.Random) -> tuple[str, ...]:
        size = len(condition.systems)
        if size < 2 or self.settings.method == "random":
            return tuple(chance.sample(condition.systems, size))
        rows = williams_rows(size)
        square, row = divmod(nth, len(rows))
        shared = self._chance(mode, condition.name, square)
        shared.shuffle(rows)
        systems = shared.sample(condition.systems, size)
        return tuple(systems[index] for index in rows[row])

    def _batch(self, ledger: Ledger, mode: Mode, chance: random.Random) -> tuple[str, ...]:
        """The items that have been given out least, so that no item is left needing one person twice."""
        given = {item: ledger.items[item, True] + ledger.items[item, False] for item in self.items}
        wanted = [item for item in self.items if mode != "live" or given[item] < self.ratings_per_item]
        chance.shuffle(wanted)
        return tuple(sorted(wanted, key=given.__getitem__)[: self.items_each])


def williams_rows(size: int) -> list[list[int]]:
    """Orders in which each number is equally often in each position, and straight after each other one."""
    first = [(i + 1) // 2 if i % 2 else -(i // 2) for i in range(size)]
    rows = [[(index + turn) % size for index in first] for turn in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 else rows
