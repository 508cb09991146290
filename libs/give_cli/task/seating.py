"""Works out from `--system` and `--seat` which program holds each seat of a run."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from give.worker import LLM
from give_cli.runs.workers import name_systems
from give_plugins.spec import TaskSpec
from give_schemas.base import Role
from give_schemas.errors import UserError


@dataclass(frozen=True)
class Seating:
    task: TaskSpec
    programs: dict[str, str | None]
    """What to start for each name, or None for a system that is connected already."""
    tested: list[str]
    """The systems that are compared. Each plays every item."""
    seats: dict[Role, str | None]
    """The partner in each seat, or None for the system being tested."""
    players: frozenset[str] = frozenset()
    """The partners that `--player` named."""

    @property
    def partners(self) -> dict[Role, str]:
        return {seat: name for seat, name in self.seats.items() if name}

    def kind(self, name: str) -> Literal["system", "simulated"]:
        return "simulated" if name in self.players or self.programs[name] in self.task.players else "system"


def seat_systems(
    task: TaskSpec, systems: Sequence[str], seats: Sequence[str], players: Sequence[str] = ()
) -> Seating:
    """Read the options. Each `--system` in turn holds all the seats that are left. Raises `UserError`."""
    chosen = _read_seats(task, seats)
    simulated = _read_players(task, players, chosen)
    chosen |= simulated
    _add_players(task, chosen)
    if len(chosen) == len(task.seats):
        if systems:
            raise UserError("--seat fills every seat, so none is left for --system")
        # The results need a system to be about: the last one, and a simulated player only if all are.
        in_order = [seat.name for seat in reversed(task.seats)]
        systems = [
            chosen.pop(min(in_order, key=lambda seat: seat in simulated or chosen[seat] in task.players))
        ]
    if not (systems or task.baselines):
        raise UserError(f"the task {task.name} has no baseline. Name a system, as in --system mine.py:Mine")
    tested = name_systems(systems or [next(iter(task.baselines))], task.name)
    programs, partners = dict(tested), {}
    for seat, argument in chosen.items():
        ((name, program),) = name_systems([argument], task.name).items()
        if programs.setdefault(name, program) != program:
            raise UserError(f"two systems are called {name}. Rename one, as in --seat {seat}=other=SYSTEM")
        partners[seat] = name
    held = {seat.name: partners.get(seat.name) for seat in task.seats}
    return Seating(
        task,
        programs,
        list(tested),
        held,
        frozenset(partners[seat] for seat in simulated if seat in partners),
    )


def _read_seats(task: TaskSpec, arguments: Sequence[str]) -> dict[Role, str]:
    names, chosen = [seat.name for seat in task.seats], {}
    for argument in arguments:
        seat, _, system = argument.partition("=")
        if seat not in names or not system:
            raise UserError(
                f"--seat {argument[:100]!r}: write SEAT=SYSTEM. "
                f"The seats of {task.name} are: {', '.join(names)}"
            )
        if system == "person":
            raise UserError(f"--seat {argument}: a run has no people. They take part through a study.")
        if seat in chosen:
            raise UserError(f"--seat names {seat} twice. To compare systems in it, list them after --system.")
        chosen[seat] = system
    return chosen


def _read_players(task: TaskSpec, arguments: Sequence[str], taken: Collection[Role]) -> dict[Role, str]:
    """`SEAT=PLAYER` fills one seat. A player alone fills the people's seats that are left."""
    names = [seat.name for seat in task.seats]
    chosen = _read_seats(task, [each for each in arguments if each.partition("=")[0] in names])
    if twice := chosen.keys() & set(taken):
        raise UserError(f"--seat and --player both name {min(twice)}")
    for argument in (each for each in arguments if each.partition("=")[0] not in names):
        free = [
            seat.name
            for seat in task.seats
            if seat.default == "person" and seat.name not in (*chosen, *taken)
        ]
        if not free:
            raise UserError(
                f"--player {argument}: the task {task.name} has no free seat for a person. "
                f"Write SEAT=PLAYER, with one of: {', '.join(names)}"
            )
        chosen |= dict.fromkeys(free, argument)
    model = next((name for name in task.players if name.startswith(LLM)), LLM)
    return {seat: model if argument == LLM else argument for seat, argument in chosen.items()}


def _add_players(task: TaskSpec, chosen: dict[Role, str]) -> None:
    """Give the people's seats to the first simulated player, if a seat meant for systems is still free."""
    free = [seat for seat in task.seats if seat.name not in chosen]
    if all(seat.default == "person" for seat in free):
        return
    for seat in free:
        if seat.default == "person" and task.players:
            chosen[seat.name] = next(iter(task.players))
        elif seat.default == "person" and task.system:  # That class is made for the other seats.
            raise UserError(
                f"the task {task.name} has no simulated player for its seat {seat.name}. "
                f"Name a give.tasks.SeatSystem for it, as in --seat {seat.name}=mine.py:Mine"
            )
