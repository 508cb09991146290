"""Works out who may hold each seat in a study's episodes."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from math import comb, prod

from give_core.seats import Seat
from give_plugins.spec import TaskSpec
from give_schemas.base import Role
from give_schemas.study import PERSON, StudyFile

MAX_CASTS = 500
MAX_SETS = 500
"""With more possible sets of casts than this, a balanced selection of about this many is used."""

Cast = Mapping[Role, str | None]
"""Who holds each seat of one episode: the name of a system or a simulated player, or None for a person."""
Mistake = tuple[tuple[str | int, ...], str]
"""The path to a setting, and what is wrong with it."""


def holders(file: StudyFile, seats: Sequence[Seat]) -> dict[Role, list[str | None]]:
    """List who may hold each seat. A system's seat that `seats` leaves out goes to the other `systems`."""
    named = {
        seat: [None if name == PERSON else name for name in names] for seat, names in file.holders.items()
    }
    usual: dict[str, list[str | None]] = {"person": [None], "system": [*sorted(_unseated(file))]}
    return {seat.name: named.get(seat.name, usual[seat.default]) for seat in seats}


def _unseated(file: StudyFile) -> list[str]:
    seated = {name for names in file.holders.values() for name in names} - {PERSON}
    return [name for name in file.system_names if name not in seated]


def casts(file: StudyFile, seats: Sequence[Seat]) -> list[Cast]:
    """List every way to fill the seats in which a person takes part."""
    choices = holders(file, seats)
    return [dict(zip(choices, each, strict=True)) for each in product(*choices.values()) if None in each]


def systems_in(cast: Cast) -> tuple[str, ...]:
    return tuple(name for name in cast.values() if name)


def cast_name(cast: Cast, spec: TaskSpec) -> str:
    """Name a cast by its holders, as in `person + rows`. A task's one usual person is left out."""
    names = [f"simulated {name}" if name in spec.players else name or PERSON for name in cast.values()]
    people = [seat for seat, name in cast.items() if name is None]
    if len(people) == 1 and people == [seat.name for seat in spec.seats if seat.default == "person"]:
        return " + ".join(systems_in(cast))
    return " + ".join(names)


def balanced_sets(count: int, size: int) -> list[tuple[int, ...]]:
    """Choose sets of `size` numbers below `count`, in which every number occurs equally often."""
    if comb(count, size) <= MAX_SETS:
        return list(combinations(range(count), size))
    # A cyclic design: a set with all its rotations holds every number equally often.
    chance = random.Random(0)
    chosen: set[tuple[int, ...]] = set()
    while len(chosen) < MAX_SETS:
        base = chance.sample(range(count), size)
        chosen |= {tuple(sorted((i + turn) % count for i in base)) for turn in range(count)}
    return sorted(chosen)


def unusual_holders(file: StudyFile, seats: Sequence[Seat], advice: str = "") -> Iterator[Mistake]:
    """Refuse a person in a system's seat, and the reverse, for a task without pages or players for that."""
    for seat in seats:
        if any((name == PERSON) != (seat.default == "person") for name in file.holders.get(seat.name, ())):
            yield (
                ("seats", seat.name),
                f"in a {file.task} study only a {seat.default} can hold this seat{advice}",
            )


def seat_mistakes(file: StudyFile, seats: Sequence[Seat]) -> Iterator[Mistake]:
    """Find what is wrong with `seats` and `systems`. Only the first mistake is sure to be one."""
    known = [seat.name for seat in seats]
    for seat, names in file.holders.items():
        if seat not in known:
            yield ("seats", seat), f"the task {file.task} has no such seat; use one of {', '.join(known)}"
        for index, name in enumerate(names):
            if name in names[:index]:
                yield ("seats", seat, index), f"'{name}' is there twice"
            if name != PERSON and name.lower() == PERSON:
                yield ("seats", seat, index), f"write `{PERSON}` in small letters"
    open_seats = [seat.name for seat in seats if seat.default == "system" and seat.name not in file.holders]
    unseated = _unseated(file)
    if open_seats and not unseated:
        if file.system_names:
            yield ("seats",), f"say who holds the seat `{open_seats[0]}`"
        yield ("systems",), f"this may not be empty in a {file.task} study"
    if unseated and not open_seats:
        if len(seats) == 1:
            yield ("systems",), f"a {file.task} study has no use for this; is `task` right?"
        path = ("systems", file.system_names.index(unseated[0]))
        yield path, f"{unseated[0]} has no seat. Name it in `seats`, as in `{known[-1]}: {unseated[0]}`"
    choices = holders(file, seats).values()
    if not any(None in each for each in choices):
        yield ("seats",), f"give a seat to a `{PERSON}`. For systems alone, use `give task run {file.task}`"
    if (count := prod(map(len, choices))) > MAX_CASTS:
        yield ("seats",), f"the seats can be filled in {count:,} ways, and a study may have {MAX_CASTS}"
