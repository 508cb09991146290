"""Counterbalancing: the orders in which people meet whatever varies within a person."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from math import prod

from give_schemas.design import Order
from give_studies.casts import balanced_sets

Within = tuple[tuple[str, tuple[str, ...]], ...]
"""The name of each thing that varies within a person, with its levels."""


def williams_rows(size: int) -> list[list[int]]:
    """List orders in which each number is equally often in each position, and right after each other one."""
    first = [(i + 1) // 2 if i % 2 else -(i // 2) for i in range(size)]
    rows = [[(index + turn) % size for index in first] for turn in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows


@lru_cache(maxsize=1_024)
def squares(within: Within, episodes: int) -> list[list[Order]]:
    """List the Williams squares of a design. A person's order is one row of each.

    Things whose combinations all fit into one person's episodes share a square, so that everybody meets
    every combination.
    """
    groups: list[Within] = []
    for each in within:
        if groups and prod(len(levels) for _, levels in (*groups[-1], each)) <= episodes:
            groups[-1] += (each,)
        else:
            groups.append((each,))
    return [_square(group, episodes) for group in groups]


def _square(group: Within, episodes: int) -> list[Order]:
    """With more combinations than episodes a row has some of them. With fewer it starts again."""
    cells = list(product(*(levels for _, levels in group)))
    size = min(episodes, len(cells))
    return [
        {
            name: tuple(cells[chosen[row[turn % size]]][place] for turn in range(episodes))
            for place, (name, _) in enumerate(group)
        }
        for chosen in balanced_sets(len(cells), size)
        for row in williams_rows(size)
    ]


def random_order(within: Within, episodes: int, chance: random.Random) -> Order:
    """Draw an order without regard to anybody else's."""
    return {name: row for each in squares(within, episodes) for name, row in chance.choice(each).items()}


class OrderTally:
    """Counts the orders of those who have not dropped out, so that a drop-out's order is given out again."""

    def __init__(self) -> None:
        self._orders = defaultdict[str, Counter[Within]](Counter)
        self._pairings = Counter[tuple[object, ...]]()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OrderTally) and self._orders == other._orders

    def add(self, condition: str, order: Order, people: int = 1) -> None:
        if order:
            self._orders[condition][tuple(order.items())] += people
            for pairing in _pairings(order):
                self._pairings[pairing] += people

    def rarest(self, condition: str, within: Within, episodes: int, chance: random.Random) -> Order:
        """Choose the order that the condition lacks most.

        Each square gives the row that is rarest among those who share the rows chosen so far, which crosses
        the squares. Of equally rare rows, the one wins that best evens out the whole study.
        """
        order: Order = {}
        peers = [(dict(each), count) for each, count in self._orders.get(condition, {}).items()]
        for square in squares(within, episodes):
            names, given = list(square[0]), Counter[object]()
            for theirs, count in peers:
                given[_rows(theirs, names)] += count
            fewest = min(given[_rows(row, names)] for row in square)
            rare = [order | row for row in square if given[_rows(row, names)] == fewest]
            chance.shuffle(rare)
            order = min(rare[:200], key=lambda each: sum(self._pairings[key] for key in _pairings(each)))
            peers = [each for each in peers if _rows(each[0], names) == _rows(order, names)]
        return order


def _rows(order: Order, names: Sequence[str]) -> object:
    return tuple(order.get(name) for name in names)


def _pairings(order: Order) -> Iterator[tuple[object, ...]]:
    """List each level with its position, and with each other level of the same episode."""
    for turn, levels in enumerate(zip(*order.values(), strict=True)):
        yield from combinations((turn, *sorted(zip(order, levels, strict=True))), 2)
