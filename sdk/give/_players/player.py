"""The base class of simulated players."""

from abc import ABC, abstractmethod
from random import Random
from typing import Literal, NamedTuple

from give._players.view import View

Deed = Literal["forward", "backward", "left", "right", "press", "take", "help", "quit", "wait"]


class Decision(NamedTuple):
    """What to do now, and when to decide again. A new instruction cuts the pause short."""

    deed: Deed
    pause: float = 0.5
    """In seconds."""
    button: str | None = None
    """For `press`: the id of a button on the wall at which the player stands."""


class Player(ABC):
    """A simulated player. One is made for each game."""

    def __init__(self, random: Random) -> None:
        self.random = random
        """Seeded for this game. Take all chance from it."""
        self.unparsed: list[str] = []
        """Add each instruction that the player could not make sense of. A simulation lists them."""

    @abstractmethod
    async def decide(self, view: View) -> Decision:
        """Choose the next deed. One that the rules forbid, such as walking into a wall, does nothing."""
