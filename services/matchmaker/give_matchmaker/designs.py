"""Each version of a study as allocation sees it, worked out once."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from give_matchmaker.allocation import Design
from give_matchmaker.catalogue import Procedure
from give_store.database import Database
from give_studies.conditions import conditions
from give_tasks.rating import studyitems


class Prepared(NamedTuple):
    design: Design
    pool: studyitems.Pool | None = None
    """In a study of items."""


class Designs:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._known = WeakKeyDictionary[Procedure, Prepared]()

    async def of(self, procedure: Procedure) -> Prepared:
        if procedure not in self._known:
            self._known[procedure] = await self._prepare(procedure)
        return self._known[procedure]

    async def _prepare(self, procedure: Procedure) -> Prepared:
        file, offered = procedure.study.file, conditions(procedure.study)
        if (rating := file.rating) is None:
            return Prepared(Design(file.assignment, offered))

        pool = await studyitems.pool(self._db, rating)
        design = Design(file.assignment, offered, pool.ids, rating.items_each, rating.ratings_per_item)
        return Prepared(design, pool)
