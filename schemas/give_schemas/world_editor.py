"""The requests and answers of the hunt's world editor, under `/console/api/tasks/hunt/worlds`."""

from msgspec import Struct

from give_schemas.hunt import Pose, Situation, World


class WorldDraft(Struct, frozen=True, forbid_unknown_fields=True):
    world: World
    source: str = ""
    """The file that was opened. Its comments and its unchanged lines are kept."""


class PlanStep(Struct, frozen=True):
    """A walk, and the press at its end."""

    actions: int
    """The steps and turns before the press."""
    button: str | None
    """None for taking the trophy."""


class WorldCheck(Struct, frozen=True):
    text: str | None = None
    """The world file. None if the draft has a mistake that no file may have."""
    problem: str | None = None
    """The mistake, or why the world has no plan."""
    plan: tuple[PlanStep, ...] = ()
    route: tuple[Pose, ...] = ()
    """The tiles that the plan passes."""
    warnings: tuple[str, ...] = ()


class TrialPress(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    """The world file."""
    situation: Situation
    code_progress: int
    button: str


class TrialState(Struct, frozen=True):
    situation: Situation
    code_progress: int
    alarm: str | None
    """The button or the tile that has sounded the alarm."""
