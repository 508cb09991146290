"""Who holds the seats of stored episodes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from give_core.seats import Seat
from give_plugins.registry import task_spec
from give_plugins.spec import TaskError
from give_store.database import Database
from give_store.tables import episode_seats, episodes


class Holder(NamedTuple):
    """Who held one seat, with nothing that tells one person from another."""

    seat: str
    kind: str
    """`person`, `system` or `simulated`."""
    name: str
    """`person`, or the name of the system or the simulated player."""
    version: str = ""
    usual: bool = False
    """Whether this is a person in the task's only seat for a person, which a condition's name leaves out."""

    @property
    def label(self) -> str:
        return f"simulated {self.name}" if self.kind == "simulated" else self.name


class Seating(NamedTuple):
    """The seats of one episode, in its task's order."""

    holders: tuple[Holder, ...]
    participations: dict[str, str]
    """By seat, for the seats that participants held."""


def holder_of(seat: str, kind: str, system: str | None, version: str | None, player: str) -> Holder:
    """Describe a seat's holder. `player` names a simulated player that connects as a participant."""
    name = system or ("person" if kind == "person" else "player" if player == "person" else player)
    return Holder(seat, kind, name, version or "")


def in_seat_order(task: str, holders: Iterable[Holder]) -> tuple[Holder, ...]:
    """Sort as the task lists its seats, or by name if the task is not installed, and set `usual`."""
    seats: Sequence[Seat] = ()
    with suppress(TaskError):
        seats = task_spec(task).seats
    order = {seat.name: index for index, seat in enumerate(seats)}
    found = sorted(holders, key=lambda holder: (order.get(holder.seat, len(order)), holder.seat))
    people = [each.seat for each in found if each.name == "person"]
    usual = len(found) > len(people) == 1 and people == [
        seat.name for seat in seats if seat.default == "person"
    ]
    return tuple(each._replace(usual=usual and each.name == "person") for each in found)


async def read_seatings(db: Database, where: ColumnElement[bool]) -> dict[str, Seating]:
    """Read the seats of the episodes that name them, by episode."""
    query = select(episode_seats, episodes.c.task, episodes.c.player)
    query = query.join(episodes, episodes.c.id == episode_seats.c.episode).where(where)
    holders: defaultdict[tuple[str, str], list[Holder]] = defaultdict(list)
    people: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for row in await db.rows(query):
        holders[row.episode, row.task].append(
            holder_of(row.seat, row.kind, row.system, row.version, row.player)
        )
        if row.participation:
            people[row.episode][row.seat] = row.participation
    found = {}
    orders: dict[tuple[str, frozenset[Holder]], tuple[Holder, ...]] = {}
    for (id, task), own in holders.items():
        if (key := (task, frozenset(own))) not in orders:
            orders[key] = in_seat_order(task, own)
        seats = (holder.seat for holder in orders[key])
        found[id] = Seating(orders[key], {seat: people[id][seat] for seat in seats if seat in people[id]})
    return found
