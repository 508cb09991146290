"""The base class of simulated players."""

from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar, Literal, NamedTuple

from give_tasks.hunt.players.view import View

Deed = Literal["forward", "backward", "left", "right", "walk", "press", "take", "help", "say", "quit", "wait"]


class Decision(NamedTuple):
    """What to do now, and when to decide again. A new instruction cuts the pause short."""

    deed: Deed
    pause: float = 0.5
    """In seconds."""
    button: str | None = None
    """For `press`: the id of a button within reach."""
    turn: float = 0.0
    """For `walk`, which needs free movement: degrees to the right."""
    distance: float = 0.0
    """For `walk`: tiles forward after the turn. A negative number goes backward."""
    text: str = ""
    """For `say`, which needs `View.may_talk`. It is cut to 200 characters."""


class Player(ABC):
    """A simulated player. One is made for each game."""

    frame_size: ClassVar[tuple[int, int] | None] = None
    """Set a width and a height to get `View.pixels`. That needs the extra `train`."""

    def __init__(self, random: Random) -> None:
        self.random = random
        """Seeded for this game. Take all chance from it."""
        self.unparsed: list[str] = []
        """Add each instruction that the player could not make sense of. A simulation lists them."""

    @abstractmethod
    async def decide(self, view: View) -> Decision:
        """Choose the next deed. One that the rules forbid, such as walking into a wall, does nothing."""
