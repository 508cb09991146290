"""Play systems against the rules, and check a task's rules, with no platform and on a simulated clock."""

from typing import TYPE_CHECKING

from give._bench import Bench, SystemBench
from give._contract import ContractError, check_task
from give._exports import lazy_exports
from give._stand_in import RehearsedEpisode
from give._trial import Trial, play
from give_core.task import RefusedError
from give_schemas.entailment import EntailmentConfig, Pair
from give_schemas.language import LanguageConfig

if TYPE_CHECKING:
    from give_tasks.cowrite.system import missing_sentence
    from give_tasks.dialog.testing import Chat
    from give_tasks.hunt.testing import Game, Instruction, load_world, parse_world
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "give_tasks.cowrite.system": "missing_sentence",
            "give_tasks.dialog.testing": "Chat",
            "give_tasks.hunt.testing": "Game Instruction load_world parse_world",
        },
    )

__all__ = [
    "Bench",
    "Chat",
    "ContractError",
    "EntailmentConfig",
    "Game",
    "Instruction",
    "LanguageConfig",
    "Pair",
    "RefusedError",
    "RehearsedEpisode",
    "SystemBench",
    "Trial",
    "check_task",
    "load_world",
    "missing_sentence",
    "parse_world",
    "play",
]
