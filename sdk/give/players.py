"""Simulated players: their base class, what one is shown, and the driver that puts it in a game."""

from give._players.driver import Driver
from give._players.player import Decision, Deed, Player
from give._players.strides import LONGEST_STRIDE, STRIDE_SECONDS, WIDEST_STRIDE
from give._players.view import Floor, Seen, View

__all__ = [
    "LONGEST_STRIDE",
    "STRIDE_SECONDS",
    "WIDEST_STRIDE",
    "Decision",
    "Deed",
    "Driver",
    "Floor",
    "Player",
    "Seen",
    "View",
]
