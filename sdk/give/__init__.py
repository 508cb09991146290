"""Write a system for the GIVE platform: subclass a task's class, and try it with `give.testing`."""

from give._cowrite import CowriteSystem, Gap
from give._dialog import DialogSystem, Goodbye
from give._entailment import EntailmentSystem, Judgement
from give._hunt.system import NlgSystem
from give._hunt.values import Action, Direction, Orientation, Position, Relation, Thing, Updates, Utterance
from give._hunt.world import World
from give._language import LanguageSystem, Turn
from give._picture import Picture
from give._system import System
from give_schemas.entailment import Decision
from give_schemas.errors import UserError
from give_schemas.hunt import Effect, HuntOptions, PointerRefused, Pose, Room
from give_tasks.hunt.facts import Fact

__all__ = [
    "Action",
    "CowriteSystem",
    "Decision",
    "DialogSystem",
    "Direction",
    "Effect",
    "EntailmentSystem",
    "Fact",
    "Gap",
    "Goodbye",
    "HuntOptions",
    "Judgement",
    "LanguageSystem",
    "NlgSystem",
    "Orientation",
    "Picture",
    "PointerRefused",
    "Pose",
    "Position",
    "Relation",
    "Room",
    "System",
    "Thing",
    "Turn",
    "Updates",
    "UserError",
    "Utterance",
    "World",
]
