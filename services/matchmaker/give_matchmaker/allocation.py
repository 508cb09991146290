"""Who gets what. Nothing here reads a clock or a store: a draw depends on the seed and the ledger alone."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from give_schemas.base import Role
from give_schemas.study import Assignment, Mode
from give_studies.conditions import Condition


@dataclass
class Ledger:
    """What a study has given out in one mode. It counts people, not groups."""

    places: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By condition and status."""
    block: int = 0
    in_block: Counter[str] = field(default_factory=Counter)
    """By condition, the places that the current block has given out."""
    items: Counter[tuple[str, bool]] = field(default_factory=Counter)
    """By id, and by whether the rating is in."""

    def assigned(self, condition: str) -> int:
        return sum(self.places[condition, status] for status in ("active", "completed", "dropped"))


class Allocation(NamedTuple):
    number: int
    """That of a group's first person. The others have the next ones."""
    block: int
    condition: str
    systems: tuple[str, ...]
    material: str
    eligible: tuple[str, ...]
    items: tuple[str, ...] = ()


@dataclass(frozen=True)
class Allocator:
    """Draws the conditions of one version of a study."""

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

    def draw(
        self, ledger: Ledger, mode: Mode, free: Iterable[str], present: int = 1, *, overdue: bool = False
    ) -> Allocation | None:
        """Enter the next allocation in the ledger. None means wait, and leaves the ledger as it was.

        `free` counts the seats that each system can take, and `present` the people who are waiting. The draw
        waits until any result can be seated, so that luck in arriving decides nobody's condition. A study
        that skips stops waiting for partners once the first person is `overdue`.
        """
        room = Counter(free)
        wanted = [each for each in self.conditions if mode != "live" or self._has_room(each.name, ledger)]
        possible = [each for each in wanted if self._needs[each.name] <= room]
        skips = self.settings.when_unavailable == "skip" or mode == "preview"
        if len(possible) < len(wanted) and not skips:
            return None
        if skips and (overdue or mode == "preview"):
            possible = [each for each in possible if self.people(each.name) <= present]
        blocks = self.settings.method == "blocks"
        rest = self._lots(possible, ledger.in_block) if blocks else []
        lots = rest or self._lots(possible, Counter())
        if not lots or any(self.people(each.name) > present for each in lots):
            return None
        number = ledger.places.total()
        chance = self._chance(mode, number)
        items = self._batch(ledger, mode, chance)
        if self.items and not items:
            return None
        eligible = tuple(sorted({system for each in possible for system in self._needs[each.name]}))
        if blocks and not rest:
            ledger.block, ledger.in_block = ledger.block + 1, Counter()
        condition = chance.choice(lots)
        people = self.people(condition.name)
        order = self._order(condition, ledger.assigned(condition.name) // people, mode, chance)
        ledger.in_block[condition.name] += people
        ledger.places[condition.name, "active"] += people
        ledger.items.update((item, False) for item in items)
        return Allocation(number, ledger.block, condition.name, order, condition.material, eligible, items)

    def condition(self, name: str) -> Condition:
        return next(each for each in self.conditions if each.name == name)

    def people(self, condition: str) -> int:
        """Return how many participants play together in a condition."""
        return self._people[condition]

    def shuffled(self, seats: Sequence[Role], mode: Mode, number: int) -> list[Role]:
        """Draw which of a group gets which seat, so that arriving first decides nothing."""
        return self._chance(mode, number, "seats").sample(seats, len(seats))

    @cached_property
    def _people(self) -> dict[str, int]:
        return {each.name: max(len(person_seats(cast)) for cast in each.casts) for each in self.conditions}

    @cached_property
    def _needs(self) -> dict[str, Counter[str]]:
        """By condition, the most seats that each system holds at once."""
        needs = {each.name: Counter[str]() for each in self.conditions}
        for each in self.conditions:
            for cast in each.casts:
                needs[each.name] |= Counter(name for name in cast.values() if name)
        return needs

    def _lots(self, conditions: Sequence[Condition], given: Counter[str]) -> list[Condition]:
        """List each condition once for each group that it lacks. A block gives each equally many people."""
        share = math.lcm(*set(self._people.values()))
        return [each for each in conditions for _ in range(given[each.name], share, self.people(each.name))]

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


def person_seats(cast: Mapping[Role, str | None]) -> list[Role]:
    """List the seats that participants hold."""
    return [seat for seat, system in cast.items() if system is None]


def williams_rows(size: int) -> list[list[int]]:
    """Orders in which each number is equally often in each position, and straight after each other one."""
    first = [(i + 1) // 2 if i % 2 else -(i // 2) for i in range(size)]
    rows = [[(index + turn) % size for index in first] for turn in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 else rows
