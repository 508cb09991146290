"""Who gets what. Nothing here reads a clock or a store: a draw depends on the seed and the ledger alone."""

import math
import random
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from give_schemas.base import Role
from give_schemas.design import Order
from give_schemas.study import Assignment, Mode
from give_studies.casts import systems_in
from give_studies.conditions import Condition
from give_studies.factors import Levels
from give_studies.orders import OrderTally, random_order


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
    orders: OrderTally = field(default_factory=OrderTally)

    def kept(self, condition: str) -> int:
        """Count those who have not dropped out."""
        return self.places[condition, "active"] + self.places[condition, "completed"]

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
    """For the first episode."""
    order: Order = {}
    levels: Levels = {}
    """Of the factors that vary between people."""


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
        self,
        ledger: Ledger,
        mode: Mode,
        free: Iterable[str],
        present: int = 1,
        *,
        overdue: bool = False,
        only: str | None = None,
    ) -> Allocation | None:
        """Enter the next allocation in the ledger. None means wait, and leaves the ledger as it was.

        `free` counts the seats that each system can take, and `present` the people who are waiting. The draw
        waits until any result can be seated, so that luck in arriving decides nobody's condition. A study
        that skips stops waiting for partners once the first person is `overdue`. A preview may ask for
        `only` one condition.
        """
        room = Counter(free)
        wanted = [each for each in self.conditions if mode != "live" or self._has_room(each.name, ledger)]
        wanted = [each for each in wanted if only in (None, each.name)]
        possible = [each for each in wanted if self._needs[each.name] <= room]
        skips = self.settings.when_unavailable == "skip" or mode == "preview"
        if len(possible) < len(wanted) and not skips:
            return None
        if skips and (overdue or mode == "preview"):
            possible = [each for each in possible if self.people(each.name) <= present]
        blocks = self.settings.method == "blocks"
        rest = self._lots(possible, ledger.in_block) if blocks else []
        lots = rest or self._lots(possible, Counter())
        if blocks and not skips and len(self.conditions[0].casts) > 1:
            # Which systems a person meets is part of the counterbalancing, so a drop-out's set comes again.
            fewest = min((ledger.kept(each.name) for each in possible), default=0)
            lots = [each for each in possible if ledger.kept(each.name) == fewest]
        if not lots or any(self.people(each.name) > present for each in lots):
            return None
        number = ledger.places.total()
        chance = self._chance(mode, number)
        items = self._batch(ledger, mode, chance, self.items)
        if self.items and not items:
            return None
        eligible = tuple(sorted({system for each in possible for system in self._needs[each.name]}))
        if blocks and not rest:
            ledger.block, ledger.in_block = ledger.block + 1, Counter()
        condition = chance.choice(lots)
        people = self.people(condition.name)
        if blocks:
            order = ledger.orders.rarest(condition.name, condition.within, condition.episodes, chance)
        else:
            order = random_order(condition.within, condition.episodes, chance)
        systems = tuple(
            dict.fromkeys(name for cast in condition.casts_in(order) for name in systems_in(cast))
        )
        ledger.orders.add(condition.name, order, people)
        ledger.in_block[condition.name] += people
        ledger.places[condition.name, "active"] += people
        ledger.items.update((item, False) for item in items)
        return Allocation(
            number,
            ledger.block,
            condition.name,
            systems,
            condition.material,
            eligible,
            items,
            order,
            condition.levels,
        )

    def later_batch(self, ledger: Ledger, mode: Mode, number: int, seen: Collection[str]) -> tuple[str, ...]:
        """Enter more items for a person who has a place already, and has `seen` some.

        If no item needs a rating they get the least rated ones, since their episode was promised.
        """
        unseen = [item for item in self.items if item not in seen]
        chance = self._chance(mode, number, len(seen))
        items = self._batch(ledger, mode, chance, unseen) or self._batch(ledger, "pilot", chance, unseen)
        ledger.items.update((item, False) for item in items)
        return items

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

    def _batch(
        self, ledger: Ledger, mode: Mode, chance: random.Random, items: Sequence[str]
    ) -> tuple[str, ...]:
        """The items that have been given out least, so that no item is left needing one person twice."""
        given = {item: ledger.items[item, True] + ledger.items[item, False] for item in items}
        wanted = [item for item in items if mode != "live" or given[item] < self.ratings_per_item]
        chance.shuffle(wanted)
        return tuple(sorted(wanted, key=given.__getitem__)[: self.items_each])


def person_seats(cast: Mapping[Role, str | None]) -> list[Role]:
    """List the seats that participants hold."""
    return [seat for seat, system in cast.items() if system is None]
