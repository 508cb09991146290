"""Write a system for the GIVE platform: subclass `NlgSystem`, and try it with `give.testing`."""

from give._hunt.system import NlgSystem
from give._hunt.values import Action, Direction, Orientation, Position, Relation, Thing, Updates
from give._hunt.world import World
from give._system import System
from give_schemas.hunt import Effect, Pose, Room
from give_tasks.hunt.facts import Fact

__all__ = [
    "Action",
    "Direction",
    "Effect",
    "Fact",
    "NlgSystem",
    "Orientation",
    "Pose",
    "Position",
    "Relation",
    "Room",
    "System",
    "Thing",
    "Updates",
    "World",
]
