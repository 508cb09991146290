"""Write a system for the GIVE platform: subclass a task's class, and try it with `give.testing`."""

from typing import TYPE_CHECKING

from give._exports import lazy_exports
from give._system import System
from give_schemas.entailment import Decision
from give_schemas.errors import UserError
from give_schemas.hunt import Effect, HuntOptions, PointerRefused, Pose, Room

if TYPE_CHECKING:
    from give_tasks.cowrite.system import CowriteSystem, Gap
    from give_tasks.dialog.system import DialogSystem, Goodbye
    from give_tasks.dialog.users import DialogUser
    from give_tasks.entailment.system import EntailmentSystem, Judgement
    from give_tasks.hunt.facts import Fact
    from give_tasks.hunt.sdk.system import NlgSystem
    from give_tasks.hunt.sdk.values import (
        Action,
        Direction,
        Orientation,
        Position,
        Relation,
        Thing,
        Updates,
        Utterance,
    )
    from give_tasks.hunt.sdk.world import World
    from give_tasks.language.picture import Picture
    from give_tasks.language.system import LanguageSystem, Turn
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "give_tasks.cowrite.system": "CowriteSystem Gap",
            "give_tasks.dialog.system": "DialogSystem Goodbye",
            "give_tasks.dialog.users": "DialogUser",
            "give_tasks.entailment.system": "EntailmentSystem Judgement",
            "give_tasks.hunt.facts": "Fact",
            "give_tasks.hunt.sdk.system": "NlgSystem",
            "give_tasks.hunt.sdk.values": (
                "Action Direction Orientation Position Relation Thing Updates Utterance"
            ),
            "give_tasks.hunt.sdk.world": "World",
            "give_tasks.language.picture": "Picture",
            "give_tasks.language.system": "LanguageSystem Turn",
        },
    )

__all__ = [
    "Action",
    "CowriteSystem",
    "Decision",
    "DialogSystem",
    "DialogUser",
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
