"""Trial and error, for a player who is told only "warmer" or "colder"."""

from random import Random

from give.geometry import Side, Tile
from give.players import Deed, View
from give_agents.players.ways import can_advance

Move = tuple[Deed, str | None]
_UNDO: dict[Deed, Deed] = {"forward": "backward", "left": "right", "right": "left"}


class Search:
    """Goes on while it gets warmer, takes back what was colder, and tries the buttons that it is led to."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._colder: set[tuple[Tile, Side, Move]] = set()
        self._pressed: set[Move] = set()
        """A button is pressed a second time only when nothing else is left to try."""
        self._tried: tuple[Tile, Side, Move] | None = None

    def next_move(self, view: View, verdict: str) -> Move:
        tried, self._tried = self._tried, None
        if tried and verdict == "colder":
            self._colder.add(tried)
            if undo := _UNDO.get(tried[2][0]):
                return undo, None
        elif tried and tried[2][0] == "press":
            self._colder.clear()
        elif tried and tried[2][0] != "forward":
            self._colder.add((view.tile, view.facing, (_UNDO[tried[2][0]], None)))
        here = view.tile, view.facing
        within_reach = [thing for thing in view.things if (thing.tile, thing.wall) == here]
        if any(thing.kind == "trophy" for thing in within_reach):
            return "take", None
        turns: list[Move] = [("left", None), ("right", None)]
        presses: list[Move] = [("press", thing.id) for thing in within_reach if thing.kind == "button"]
        choices: list[list[Move]] = [
            [press for press in presses if press not in self._pressed],
            [("forward", None)] if can_advance(view) else [],
            turns,
            presses,
        ]
        untried = ([move for move in moves if (*here, move) not in self._colder] for moves in choices)
        if not (moves := next(filter(None, untried), None)):
            self._colder.clear()
        move = self._random.choice(moves or turns)
        self._tried = (*here, move)
        if move in presses:
            self._pressed.add(move)
        return move
