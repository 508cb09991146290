"""The moves that every instruction comes down to, on the grid."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from give.geometry import Side, Tile, opposite
from give.players import Deed, Seen, View
from give_agents.players.attention import Attention
from give_agents.players.meaning import (
    LostError,
    Turn,
    Walk,
)
from give_agents.players.ways import can_advance, is_blocked, way_to


class Stride(NamedTuple):
    """In free movement: degrees to the right, and then tiles forward."""

    turn: float
    distance: float


Move = tuple[Deed, str | None] | Stride
MOST_DETOURS = 8
_TURNS: dict[int, tuple[Deed, ...]] = {0: (), 1: ("right",), 2: ("right", "right"), 3: ("left",)}


class Walker:
    """Turns and walks. Call `mind.observe` before drawing each move."""

    def __init__(self, random: Random) -> None:
        self.mind = Attention()
        self._random = random
        self.has_doubts = False
        """Something in the last instruction did not fit well, or had to be inferred."""

    @property
    def view(self) -> View:
        return self.mind.view

    def _walk(self, walk: Walk) -> Iterator[Move]:
        """Take a number of steps."""
        for _ in range(walk.steps or 0):
            if (
                is_blocked(self.view, opposite(self.view.facing))
                if walk.backward
                else not can_advance(self.view)
            ):
                raise LostError
            yield from self._step(backward=walk.backward)

    def _step(self, *, backward: bool = False) -> Iterator[Move]:
        yield ("backward" if backward else "forward"), None

    def _make_turn(self, turn: Turn) -> Iterator[Move]:
        return self._turn(turn.quarters)

    def _turn(self, quarters: int) -> Iterator[Move]:
        return ((deed, None) for deed in _TURNS[quarters % 4])

    def _reach(self, thing: Seen) -> Iterator[Move]:
        return self._go(thing.tile, thing.wall)

    def _go(self, tile: Tile, facing: Side | None) -> Iterator[Move]:
        for _ in range(MOST_DETOURS):
            if (deeds := way_to(self.view, tile, facing)) is None:
                break
            for deed in deeds:
                if deed == "forward" and not can_advance(self.view):
                    break
                yield deed, None
            else:
                return
        raise LostError
