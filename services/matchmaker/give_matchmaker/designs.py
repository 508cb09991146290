"""What admission needs of each version of a study, worked out once from its task's `Design`."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from give_matchmaker.allocation import Allocator, person_seats
from give_matchmaker.catalogue import Procedure
from give_plugins.registry import task_spec
from give_schemas.base import Role
from give_store.database import Database
from give_studies.conditions import conditions
from give_studies.design import Design, ItemPool, PlannedEpisode, design_of


class Prepared(NamedTuple):
    design: Design
    allocator: Allocator
    pool: ItemPool | None
    """In a study of items."""
    tutorial: PlannedEpisode | None
    """One that suits every condition, and so can come before the draw."""
    group: tuple[str, ...]
    """The labels of the people's seats, in the condition that has most of them."""


class Designs:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._known = WeakKeyDictionary[Procedure, Prepared]()

    async def of(self, procedure: Procedure) -> Prepared:
        if procedure not in self._known:
            self._known[procedure] = await self._prepare(procedure)
        return self._known[procedure]

    async def _prepare(self, procedure: Procedure) -> Prepared:
        study, file = procedure.study, procedure.study.file
        design, offered = design_of(file.task), conditions(study)
        pool = await design.pool(self._db, study)
        items = (pool.ids, pool.items_each, pool.ratings_per_item) if pool else ()
        tutorial = design.tutorial(study, None) if study.tutorial else None
        largest = max((person_seats(cast) for each in offered for cast in each.casts), key=len)
        group = tuple(map(seat_labels(file.task).__getitem__, largest))
        return Prepared(design, Allocator(file.assignment, offered, *items), pool, tutorial, group)


def seat_labels(task: str) -> dict[Role, str]:
    return {seat.name: seat.label or seat.name for seat in task_spec(task).seats}
