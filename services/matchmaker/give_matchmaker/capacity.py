"""Which workers and human givers have room for another seat, during one round of admission."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from give_plugins.registry import task_spec
from give_schemas.bus import Presence
from give_schemas.episode import Occupant, SystemRef
from give_schemas.study import Mode, StudyFile
from give_store import studies
from give_store.database import Database
from give_studies import givers

Load = Counter[tuple[str | None, str | None]]
"""The seats that are held now, by system and worker."""


class Capacity:
    def __init__(
        self, db: Database, connection: AsyncConnection, workers: Sequence[Presence], load: Load
    ) -> None:
        self._db = db
        self._connection = connection
        self._workers = workers
        self._load = load
        self._pins: dict[str, dict[str, str]] = {}
        self._givers: dict[tuple[str, Mode], list[Presence]] = {}

    async def free(self, file: StudyFile, mode: Mode) -> Counter[str]:
        """Count the further seats that each system can hold."""
        free = Counter[str]()
        for worker in await self._with_room(file, mode):
            free[worker.system] += worker.capacity - self._load[worker.system, worker.worker]
        return free

    async def take(self, system: str, file: StudyFile, mode: Mode) -> tuple[Occupant, str] | None:
        """Seat the system's least busy worker. Returns its gateway too, or None if all are full."""
        load = self._load
        if not (theirs := [each for each in await self._with_room(file, mode) if each.system == system]):
            return None
        worker = min(theirs, key=lambda each: load[system, each.worker] / each.capacity)
        load[system, worker.worker] += 1
        if file.givers and system == file.givers.system:
            person = SystemRef(system, worker.version, worker.worker, worker.worker, file.givers.away_seconds)
            return Occupant("person", system=person), ""
        pins = await self._pinned(file, mode)
        if pins is not None and system not in pins:
            await studies.pin(self._db, self._connection, file.id, system, worker.version)
            pins[system] = worker.version
        program = SystemRef(system, worker.version, worker.worker)
        simulated = system in task_spec(file.task).players
        return Occupant("simulated" if simulated else "system", system=program), worker.gateway

    async def _with_room(self, file: StudyFile, mode: Mode) -> list[Presence]:
        pins = await self._pinned(file, mode) or {}
        human = file.givers and file.givers.system  # A program of that name is not a person.
        workers = [
            worker
            for worker in self._workers
            if worker.task == file.task
            and worker.system != human
            and worker.version == pins.get(worker.system, worker.version)
        ]
        if file.givers:
            if (file.id, mode) not in self._givers:
                self._givers[file.id, mode] = await givers.waiting(self._connection, file, mode)
            workers += self._givers[file.id, mode]
        return [worker for worker in workers if self._load[worker.system, worker.worker] < worker.capacity]

    async def _pinned(self, file: StudyFile, mode: Mode) -> dict[str, str] | None:
        """Return the version that each system must have, or None if any will do."""
        if mode != "live" or not file.assignment.pin_versions:
            return None
        if file.id not in self._pins:
            self._pins[file.id] = await studies.pins(self._connection, file.id)
        return self._pins[file.id]
