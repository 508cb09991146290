"""Simulated players: their base class, what one is shown, and the driver that puts it in a game."""

from typing import TYPE_CHECKING

from give._exports import lazy_exports

if TYPE_CHECKING:
    from give_tasks.hunt.pixels import FRAME_SIZE, as_png
    from give_tasks.hunt.players.driver import Driver
    from give_tasks.hunt.players.player import Decision, Deed, Player
    from give_tasks.hunt.players.policy import PolicyPlayer
    from give_tasks.hunt.players.strides import LONGEST_STRIDE, STRIDE_SECONDS, WIDEST_STRIDE
    from give_tasks.hunt.players.view import Floor, Seen, View
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "give_tasks.hunt.pixels": "FRAME_SIZE as_png",
            "give_tasks.hunt.players.driver": "Driver",
            "give_tasks.hunt.players.player": "Decision Deed Player",
            "give_tasks.hunt.players.policy": "PolicyPlayer",
            "give_tasks.hunt.players.strides": "LONGEST_STRIDE STRIDE_SECONDS WIDEST_STRIDE",
            "give_tasks.hunt.players.view": "Floor Seen View",
        },
    )

__all__ = [
    "FRAME_SIZE",
    "LONGEST_STRIDE",
    "STRIDE_SECONDS",
    "WIDEST_STRIDE",
    "Decision",
    "Deed",
    "Driver",
    "Floor",
    "Player",
    "PolicyPlayer",
    "Seen",
    "View",
    "as_png",
]
