"""A preview link's `page` and `condition`, which take a researcher straight to one part of a study."""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from give_matchmaker import places
from give_matchmaker.catalogue import Procedure
from give_matchmaker.designs import Designs
from give_matchmaker.position import Position
from give_runtime.http.problems import ProblemError
from give_store.database import Database
from give_store.tables import assignments, participations, steps
from give_studies import conditions, preview

PLENTY = 100
"""Seats and people, so that the draw waits for neither. The episode still does."""


class Jump:
    def __init__(self, procedure: Procedure, parameters: Mapping[str, str]) -> None:
        """Raises `ProblemError` for a page or a condition that the study does not have."""
        pages = preview.targets(procedure.study)
        for name, known in (("page", list(pages)), ("condition", conditions.names(procedure.study))):
            if (asked := parameters.get(name)) and asked not in known:
                reason = f"The study has no {name} “{asked[:100]}”. It has: {', '.join(known[:100])}."
                raise ProblemError(403, "bad_link", reason)
        self._procedure, self._condition = procedure, parameters.get("condition") or None
        self._target = target = pages[parameters.get("page") or "introduction"]
        found = [
            (str(each.kind), each.form.id if each.form else None, each.index) for each in procedure.steps
        ]
        # An episode's page begins with its level's instructions, if it has any.
        briefing = ("briefing", None, target.turn)
        self._step = found.index(briefing if target.kind == "episode" and briefing in found else target[:3])

    async def make(self, db: Database, place: Position) -> Position:
        """Move a new preview to the page, as if it had skipped each episode before that."""
        if not (self._step or self._condition):
            return place
        prepared = await Designs(db).of(self._procedure)
        moved = participations.update().filter_by(id=place.id).values(step=self._step, exit=self._target.exit)
        async with db.write(lock="admission") as connection:
            await connection.execute(moved)
            await self._skip_episodes(connection, place)
            if not (prepared.pool or self._target.exit):  # Items are drawn when their episode begins.
                file = self._procedure.study.file
                ledger = await places.read_ledger(connection, file.id, "preview")
                free = file.system_names * PLENTY
                if drawn := prepared.allocator.draw(ledger, "preview", free, PLENTY, only=self._condition):
                    who = {"participation": place.id, "study": file.id, "mode": "preview"}
                    row = places.row_of(drawn) | who | {"study_version": self._procedure.version}
                    await connection.execute(assignments.insert(), row)
        return replace(place, step=self._step, exit=self._target.exit)

    async def _skip_episodes(self, connection: AsyncConnection, place: Position) -> None:
        for number, step in enumerate(self._procedure.steps[: self._step]):
            if step.kind == "episode":
                row = {"participation": place.id, "step": number, "page": "episode"}
                await connection.execute(
                    steps.insert(), row | {"answered": 0, "failed_checks": 0, "seconds": 0}
                )
