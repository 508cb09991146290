"""One round of admission: what is decided, and stored, while the lock is held."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from importlib.metadata import version

import msgspec
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_matchmaker import places
from give_matchmaker.allocation import Allocation, Ledger, person_seats
from give_matchmaker.applicants import Applicant
from give_matchmaker.capacity import Capacity
from give_matchmaker.catalogue import Procedure
from give_matchmaker.designs import Prepared
from give_plugins.registry import rules_of
from give_runtime.chance import random_bits
from give_schemas.base import Role
from give_schemas.episode import Limits, Occupant, Started
from give_schemas.study import Mode, Status
from give_store import studies
from give_store.episodes import record_episodes
from give_store.tables import assignments, item_allocations, participations
from give_studies import factors, givers
from give_studies.design import PlannedEpisode

PLATFORM_VERSION = version("give-platform")


class Seating:
    """A `group` is the applicant whose turn it is, followed by those who could be their partners."""

    def __init__(
        self, connection: AsyncConnection, capacity: Capacity, new_episode: Callable[[], str]
    ) -> None:
        self._new_episode = new_episode
        self.episodes: dict[str, tuple[Started, dict[Role, str]]] = {}
        """The new ones, each with the gateways of its systems' seats."""
        self.seated: dict[str, str] = {}
        """The new episode of each participation that has got one."""
        self.served: set[str] = set()
        """The participations that have got what they waited for: an episode, or only an assignment."""
        self._connection = connection
        self._capacity = capacity
        self._ledgers: dict[tuple[str, Mode], Ledger] = {}
        self._stuck: dict[tuple[Procedure, Mode], bool] = {}
        """Where newcomers get nothing in this round, and whether that is because the study is full."""
        self._assignments: list[dict[str, object]] = []
        self._items: list[dict[str, object]] = []

    def tutor(self, applicant: Applicant, tutorial: PlannedEpisode) -> None:
        seat = person_seats(tutorial.seats)[0]
        config = _personal(tutorial.config, [applicant])
        self._begin(applicant, tutorial, config, {seat: Occupant("person", applicant.participation)})

    async def assign(self, group: Sequence[Applicant], prepared: Prepared, status: Status) -> None:
        """Draw a condition for newcomers and seat as many as it needs. Or they wait, or are refused."""
        first, allocator = group[0], prepared.allocator
        procedure, mode, file = first.procedure, first.mode, first.procedure.study.file
        if not studies.admits(status, mode):
            self._stuck[procedure, mode] = status == "closed"
        if (procedure, mode) not in self._stuck:
            ledger, free = await self._ledger(first, prepared), await self._capacity.free(file, mode)
            overdue = time.time() - first.since > file.limits.waiting_seconds / 2
            self._stuck[procedure, mode] = False  # It stays so if the task's code raises.
            if allocation := allocator.draw(
                ledger, mode, free, len(group), overdue=overdue, only=first.condition
            ):
                group = group[: allocator.people(allocation.condition)]
                if await self.seat(group, prepared, allocation):
                    self._note_assignments(group, allocation)
                    del self._stuck[procedure, mode]
                return
            self._stuck[procedure, mode] = allocator.is_full(ledger, mode)
        first.refused = "study_full" if self._stuck[procedure, mode] else None

    async def _ledger(self, applicant: Applicant, prepared: Prepared) -> Ledger:
        key = applicant.procedure.study.file.id, applicant.mode
        if key not in self._ledgers:
            self._ledgers[key] = await places.read_ledger(self._connection, *key, items=bool(prepared.pool))
        return self._ledgers[key]

    async def _later_items(self, applicant: Applicant, prepared: Prepared, number: int) -> tuple[str, ...]:
        theirs = select(item_allocations.c.item).filter_by(participation=applicant.participation)
        names, pool = set(await self._connection.scalars(theirs)), prepared.pool
        seen = {id for id in pool.ids if pool.name(id) in names} if pool else set()
        return prepared.allocator.later_batch(
            await self._ledger(applicant, prepared), applicant.mode, number, seen
        )

    def _note_assignments(self, group: Sequence[Applicant], allocation: Allocation) -> None:
        for number, applicant in enumerate(group, allocation.number):
            row = places.row_of(allocation._replace(number=number))
            self._assignments.append(row | _who(applicant) | {"study_version": applicant.procedure.version})

    async def seat(self, group: Sequence[Applicant], prepared: Prepared, allocation: Allocation) -> bool:
        """Begin the next episode of people with one allocation. False means that a seat cannot be filled."""
        first = group[0]
        study, mode, design = first.procedure.study, first.mode, prepared.design
        condition = prepared.allocator.condition(allocation.condition)
        if first.for_briefing:
            self.served.update(each.participation for each in group)
            return True
        if first.for_tutorial:
            tutorial = design.tutorial(study, condition, allocation.order)
            assert tutorial, "a study with a tutorial has one for each condition"
            for applicant in group:
                self.tutor(applicant, tutorial)
            return True

        planned = design.episodes(study, condition, allocation.order)[first.turn]
        theirs = prepared.allocator.shuffled(person_seats(planned.seats), mode, allocation.number)
        needed = Counter(name for name in planned.seats.values() if name)
        if len(group) < len(theirs) or not needed <= await self._capacity.free(study.file, mode):
            return False
        pool, group = prepared.pool, group[: len(theirs)]
        if pool and not allocation.items:
            allocation = allocation._replace(
                items=await self._later_items(first, prepared, allocation.number)
            )
            if not allocation.items:
                return False
        config = _personal(pool.config(allocation.items, random_bits(48)) if pool else planned.config, group)

        people, seats, gateways = dict(zip(theirs, group, strict=True)), {}, {}
        for seat, name in planned.seats.items():
            if name is None:
                seats[seat] = Occupant("person", people[seat].participation)
            elif taken := await self._capacity.take(name, study.file, mode):
                seats[seat], gateways[seat] = taken
            else:  # Its first seat has pinned a version whose workers are full.
                return False
        episode = self._begin(first, planned, config, seats, gateways, allocation)
        if pool:
            given = _who(first) | {"episode": episode, "rated": False}
            self._items += [given | {"item": pool.name(key), "fingerprint": key} for key in allocation.items]
        return True

    async def store(self) -> None:
        connection = self._connection
        for table, rows in ((assignments, self._assignments), (item_allocations, self._items)):
            if rows:
                await connection.execute(table.insert(), rows)
        if new := {id: started for id, (started, _) in self.episodes.items()}:
            await record_episodes(connection, new)
            held = [(id, each.system) for id, started in new.items() for each in started.occupants.values()]
            await givers.pair(connection, [(id, system) for id, system in held if system and system.giver])
            await connection.execute(
                participations.update().filter_by(id=bindparam("who")).values(episode=bindparam("new")),
                [{"who": who, "new": id} for who, id in self.seated.items()],
            )

    def _begin(
        self,
        first: Applicant,
        planned: PlannedEpisode,
        config: msgspec.Raw,
        seats: dict[Role, Occupant],
        gateways: dict[Role, str] | None = None,
        allocation: Allocation | None = None,
    ) -> str:
        """Add an episode to this round. One without an allocation is a tutorial."""
        file, limits = first.procedure.study.file, first.procedure.study.file.limits
        people = [each.participation for each in seats.values() if each.participation]
        started = Started(
            task=file.task,
            config=config,
            seed=random_bits(48),
            platform_version=PLATFORM_VERSION,
            limits=Limits(
                factors.episode_seconds(file, planned.levels) if allocation else limits.tutorial_seconds,
                limits.away_seconds,
            ),
            purpose="evaluation" if allocation else "tutorial",
            material=planned.material,
            system=next((each.system for each in seats.values() if each.system), None),
            eligible=allocation.eligible if allocation else (),
            participation=people[0],
            study=file.id,
            language=file.language,
            study_version=first.procedure.version,
            position=first.turn if allocation else None,
            factors=dict(planned.levels),
        )
        if started.occupants != seats:
            started = msgspec.structs.replace(started, seats=seats)
        id = self._new_episode()
        self.episodes[id] = started, gateways or {}
        self.seated |= dict.fromkeys(people, id)
        self.served.update(people)
        return id


def _personal(config: bytes, group: Sequence[Applicant]) -> msgspec.Raw:
    """Make a study's config into one episode's. Nobody's answers go into an episode that others share."""
    rules = rules_of(group[0].procedure.study.file.task)
    answers = group[0].answers if len(group) == 1 else {}
    return msgspec.Raw(msgspec.json.encode(rules.task.for_participant(rules.config(config), answers)))


def _who(applicant: Applicant) -> dict[str, object]:
    study = applicant.procedure.study.file.id
    return {"participation": applicant.participation, "study": study, "mode": applicant.mode}
