"""One round of admission: what is decided, and stored, while the lock is held."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Literal

import msgspec
from sqlalchemy import bindparam
from sqlalchemy.ext.asyncio import AsyncConnection

from give_matchmaker import places
from give_matchmaker.allocation import Allocation, Ledger
from give_matchmaker.catalogue import Procedure
from give_matchmaker.designs import Prepared
from give_plugins.registry import rules_of
from give_schemas.bus import Presence
from give_schemas.episode import Limits, Started, SystemRef
from give_schemas.hunt import HuntOptions
from give_schemas.questionnaire import Answer
from give_schemas.study import Mode, Status, StudyFile
from give_store import studies
from give_store.database import Database
from give_store.episodes import new_id, record_episodes
from give_store.tables import assignments, item_allocations, participations
from give_studies import givers

PLATFORM_VERSION = version("give-platform")

Load = Counter[tuple[str | None, str | None]]


@dataclass(eq=False)
class Applicant:
    participation: str
    procedure: Procedure
    step: int
    since: float
    answers: Mapping[str, Answer]
    mode: Mode = "live"
    decided: asyncio.Event = field(default_factory=asyncio.Event)
    refused: Literal["study_full"] | None = None
    episode: str | None = None
    """Set once the episode that this matchmaker gave them is committed."""


class Seating:
    def __init__(
        self, db: Database, connection: AsyncConnection, workers: Sequence[Presence], load: Load
    ) -> None:
        self.episodes: dict[str, tuple[Started, str]] = {}
        """The new ones, each with its system's gateway."""
        self._db = db
        self._connection = connection
        self._workers = workers
        self._load = load
        self._ledgers: dict[tuple[str, Mode], Ledger] = {}
        self._pins: dict[str, dict[str, str]] = {}
        self._givers: dict[tuple[str, Mode], list[Presence]] = {}
        self._stuck: dict[tuple[Procedure, Mode], bool] = {}
        """Where newcomers get nothing in this round, and whether that is because the study is full."""
        self._assignments: list[dict[str, object]] = []
        self._items: list[dict[str, object]] = []

    def tutor(self, applicant: Applicant, variant: HuntOptions | None = None) -> None:
        study = applicant.procedure.study
        assert study.tutorial
        self._begin(applicant, study.tutorial.name, bytes(study.tutorial.config), variant=variant)

    async def assign(self, applicant: Applicant, prepared: Prepared, status: Status) -> bool:
        """Give a newcomer a condition and its episode, or refuse them. False means that they wait."""
        procedure, mode = applicant.procedure, applicant.mode
        file, design = procedure.study.file, prepared.design
        if not studies.admits(status, mode):
            self._stuck[procedure, mode] = status == "closed"
        if (procedure, mode) not in self._stuck:
            if (file.id, mode) not in self._ledgers:
                self._ledgers[file.id, mode] = await places.read_ledger(self._connection, file, mode)
            ledger = self._ledgers[file.id, mode]
            if allocation := design.draw(ledger, mode, await self._free(file, mode)):
                who = {"participation": applicant.participation, "study": file.id, "mode": mode}
                self._assignments.append(
                    who | places.row_of(allocation) | {"study_version": procedure.version}
                )
                return await self.seat(applicant, prepared, allocation)
            self._stuck[procedure, mode] = design.is_full(ledger, mode)
        applicant.refused = "study_full" if self._stuck[procedure, mode] else None
        return self._stuck[procedure, mode]

    async def seat(self, applicant: Applicant, prepared: Prepared, allocation: Allocation) -> bool:
        """Begin the episode that is next for an assigned participant, if its system has room."""
        study, mode, worker = applicant.procedure.study, applicant.mode, None
        variant = prepared.design.variant_of(allocation)
        if applicant.procedure.steps[applicant.step].kind == "tutorial":
            self.tutor(applicant, variant)
            return True
        if allocation.systems:
            system = allocation.systems[applicant.procedure.steps[applicant.step].index]
            if (worker := (await self._free(study.file, mode)).get(system)) is None:
                return False
            await self._take(worker, study.file, mode)
        if pool := prepared.pool:
            config = pool.config(allocation.items, secrets.randbits(48))
        else:
            config = next(bytes(each.config) for each in study.materials if each.name == allocation.material)
        episode = self._begin(applicant, allocation.material, config, allocation, worker, variant=variant)
        who = {"participation": applicant.participation, "study": study.file.id, "mode": mode}
        if pool:
            given = who | {"episode": episode, "rated": False}
            self._items += [given | {"item": pool.name(key), "fingerprint": key} for key in allocation.items]
        return True

    async def store(self) -> None:
        connection = self._connection
        for table, rows in ((assignments, self._assignments), (item_allocations, self._items)):
            if rows:
                await connection.execute(table.insert(), rows)
        if new := {id: started for id, (started, _) in self.episodes.items()}:
            await record_episodes(connection, new)
            people = {id: each.system for id, each in new.items() if each.system and each.system.giver}
            await givers.pair(connection, people)
            await connection.execute(
                participations.update().filter_by(id=bindparam("who")).values(episode=bindparam("new")),
                [{"who": started.participation, "new": id} for id, started in new.items()],
            )

    async def _pinned(self, file: StudyFile, mode: Mode) -> dict[str, str] | None:
        """None if any version will do."""
        if mode != "live" or not file.assignment.pin_versions:
            return None
        if file.id not in self._pins:
            self._pins[file.id] = await studies.pins(self._connection, file.id)
        return self._pins[file.id]

    async def _free(self, file: StudyFile, mode: Mode) -> dict[str, Presence]:
        """For each system that has room, the worker with the smallest share of its capacity in use."""
        pins, load = await self._pinned(file, mode) or {}, self._load
        free = [
            worker
            for worker in self._workers
            if worker.task == file.task
            and worker.version == pins.get(worker.system, worker.version)
            and load[worker.system, worker.worker] < worker.capacity
        ]
        free.sort(key=lambda worker: load[worker.system, worker.worker] / worker.capacity, reverse=True)
        found = {worker.system: worker for worker in free}
        if file.givers:
            found.pop(file.givers.system, None)  # A program of that name is not a person.
            if giver := await self._free_giver(file, mode):
                found[giver.system] = giver
        return found

    async def _free_giver(self, file: StudyFile, mode: Mode) -> Presence | None:
        if (file.id, mode) not in self._givers:
            self._givers[file.id, mode] = await givers.waiting(self._connection, file, mode)
        waiting = self._givers[file.id, mode]
        return next((each for each in waiting if not self._load[each.system, each.worker]), None)

    async def _take(self, worker: Presence, file: StudyFile, mode: Mode) -> None:
        self._load[worker.system, worker.worker] += 1
        pins = await self._pinned(file, mode)
        if pins is not None and worker.system not in pins and worker.system in file.program_names:
            await studies.pin(self._db, self._connection, file.id, worker.system, worker.version)
            pins[worker.system] = worker.version

    def _begin(
        self,
        applicant: Applicant,
        material: str,
        config: bytes,
        allocation: Allocation | None = None,
        worker: Presence | None = None,
        *,
        variant: HuntOptions | None = None,
    ) -> str:
        file = applicant.procedure.study.file
        rules, limits = rules_of(file.task), file.limits
        theirs = rules.task.for_participant(rules.config(config), applicant.answers)
        if variant:
            theirs = msgspec.structs.replace(theirs, options=variant)
        seconds = limits.episode_seconds if allocation else limits.tutorial_seconds
        started = Started(
            task=file.task,
            config=msgspec.Raw(msgspec.json.encode(theirs)),
            seed=secrets.randbits(48),
            platform_version=PLATFORM_VERSION,
            limits=Limits(seconds, limits.away_seconds),
            purpose="evaluation" if allocation else "tutorial",
            material=material,
            system=_system(file, worker) if worker else None,
            eligible=allocation.eligible if allocation else (),
            participation=applicant.participation,
            study=file.id,
            study_version=applicant.procedure.version,
        )
        id = new_id("e")
        self.episodes[id] = started, worker.gateway if worker else ""
        return id


def _system(file: StudyFile, worker: Presence) -> SystemRef:
    if file.givers and worker.system == file.givers.system:
        return SystemRef(
            worker.system, worker.version, worker.worker, worker.worker, file.givers.away_seconds
        )
    return SystemRef(worker.system, worker.version, worker.worker)
