"""Runs a rehearsal: people arrive, are admitted in rounds, and play their episodes in this process."""

import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import asdict, replace

from give.tasks import System
from give.testing import RehearsedEpisode
from give_cli.rehearsal.admission import AdmissionInRounds, Visit
from give_cli.rehearsal.person import Person, Site
from give_logger.store import Storable, mark_complete, store
from give_matchmaker.catalogue import Catalogue, Procedure
from give_matchmaker.participations import Participations
from give_matchmaker.places import drop_absent
from give_matchmaker.presenter import Presenter
from give_matchmaker.reception import Reception
from give_runtime.chance import repeatable
from give_runtime.settings import Settings
from give_runtime.tokens import Tokens
from give_schemas.base import FORMAT_VERSION
from give_schemas.bus import Presence
from give_schemas.episode import Ended, Record, Started
from give_schemas.rehearsal import MAX_PARTICIPANTS, RehearsalOptions
from give_schemas.study import Study
from give_store import studies
from give_store.context import Context, private_context
from give_store.database import Database, open_database
from give_store.tables import participations, steps
from give_studies import lifecycle

AT_ONCE = 8
"""People who are under way together, unless a group needs more."""
TUTORIAL_SECONDS = 90.0
"""A tutorial is the same in every study, and a program's time for it says nothing, so it is not played."""
LEAVING_SECONDS = (2.0, 30.0)


@asynccontextmanager
async def rehearsed(
    study: Study,
    systems: Mapping[str, type[System]],
    options: RehearsalOptions,
    on_person: Callable[[], None] = lambda: None,
) -> AsyncIterator[tuple[Database, list[Person]]]:
    """Rehearse a study, and keep its database while the body runs. No installation's settings are read."""
    with TemporaryDirectory(prefix="give-rehearsal-") as folder, repeatable(options.seed):
        settings = Settings(data=Path(folder))
        async with open_database(settings) as db, private_context(settings, db) as context:
            await lifecycle.save(db, study := _self_contained(study, options.seed))
            await studies.launch_once(db, study.file.id)
            people = _people(study, options)
            await _Run(context, study, systems, people).play(on_person)
            await studies.set_status(db, study.file.id, "closed")
            yield db, people


def _self_contained(study: Study, seed: int) -> Study:
    """Make every system a plain name, so that no server is called and no human giver is waited for."""
    file, assignment = study.file, study.file.assignment
    assignment = replace(assignment, seed=seed if assignment.seed is None else assignment.seed ^ seed)
    names = file.system_names[: len(file.systems)]
    return replace(study, file=replace(file, systems=names, givers=None, assignment=assignment))


def _people(study: Study, options: RehearsalOptions) -> list[Person]:
    random, count = Random(f"people {options.seed}"), options.participants
    people = [Person(n, Random(f"person {options.seed} {n}")) for n in range(1, count + 1)]
    last = len(Procedure.of(study, 1).steps) - 1
    for person in random.sample(people, round(count * options.drop_out)):
        person.leaves_at = random.randrange(last)
    for person in random.sample(people, round(count * options.screen_out)):
        person.unsuitable = True
    return people


class _Run:
    def __init__(
        self, context: Context, study: Study, systems: Mapping[str, type[System]], people: list[Person]
    ) -> None:
        self._context, self._db, self._systems, self._limits = context, context.db, systems, study.file.limits
        self._admission, self._catalogue = AdmissionInRounds(context), Catalogue(context.db)
        flow = Participations(context, self._catalogue, self._admission)
        presenter = Presenter(context.db, Tokens("rehearsal"), "rehearsal")
        self._site = Site(study, Reception(context.db, self._catalogue, flow), flow, presenter)
        self._coming = deque(people)
        self._here: dict[Person, Visit] = {}
        self._workers = [
            Presence(name, name, study.file.task, kind.version, 50 * MAX_PARTICIPANTS, "rehearsal")
            for name, kind in systems.items()
        ]

    async def play(self, on_person: Callable[[], None]) -> None:
        idle_rounds = 0
        try:
            while self._coming or self._here:
                for _ in range(min(len(self._coming), max(AT_ONCE - len(self._here), idle_rounds > 0))):
                    person = self._coming.popleft()
                    self._here[person] = Visit(person.visit(self._site))
                moved = False
                for person, visit in list(self._here.items()):
                    step = person.step
                    await visit.resume()
                    moved |= visit.task.done() or step != person.step
                    if visit.task.done():
                        await self._see_off(person)
                        on_person()
                await drop_absent(self._db, self._catalogue)
                idle_rounds = 0 if await self._seat() or moved else idle_rounds + 1
                if idle_rounds > 1 and (not self._coming or idle_rounds > AT_ONCE * 10):
                    await self._wait_in_vain()
        finally:
            for visit in self._here.values():
                visit.task.cancel()

    async def _seat(self) -> bool:
        """Admit those who are waiting, and play their episodes. Returns whether anybody got one."""
        await self._context.live.announce("rehearsal", self._workers)
        new, people = await self._admission.round(), {person.id: person for person in self._here}
        records: list[Storable] = []
        for id, started in new.items():
            seated = {s: people[o.participation] for s, o in started.occupants.items() if o.participation}
            for person in seated.values():
                person.step = (await self._site.flow.require(person.id)).step
            log = await self._episode(started, seated)
            wall = time.time()
            records += [Storable(**asdict(replace(each, episode=id, wall=wall))) for each in log]
            for person in seated.values():
                person.seconds[person.step] = log[-1].at
                person.met += [each.system.name for each in started.occupants.values() if each.system]
        if records:
            await store(self._db, records)
            await mark_complete(self._db)
        return bool(new)

    async def _episode(self, started: Started, seated: Mapping[str, Person]) -> list[Record]:
        leaver = next((seat for seat, person in seated.items() if person.is_leaving), None)
        if started.purpose == "tutorial":
            ends = (
                ("started", 0, started),
                ("ended", TUTORIAL_SECONDS, Ended("abandoned" if leaver else "completed")),
            )
            return [
                Record("", seq, tag, at, 0, msgspec.Raw(msgspec.json.encode(event)), FORMAT_VERSION)
                for seq, (tag, at, event) in enumerate(ends, 1)
            ]
        systems = {seat: self._systems[o.system.name] for seat, o in started.occupants.items() if o.system}
        episode = RehearsedEpisode(started, systems)
        return await (
            episode.run(leaver, seated[leaver].random.uniform(*LEAVING_SECONDS)) if leaver else episode.run()
        )

    async def _wait_in_vain(self) -> None:
        """Let half of the waiting limit pass for those who lack partners, since no more will come."""
        half, row = self._limits.waiting_seconds / 2 + 0.001, participations.c
        ids = [each.participation for each in self._admission.waiting]
        update = participations.update().where(row.id.in_(ids))
        async with self._db.write() as connection:
            await connection.execute(update.values(step_at=row.step_at - half))

    async def _see_off(self, person: Person) -> None:
        """Put simulated times in place of the real ones. One who has left has been idle for too long."""
        del self._here[person]
        last = time.time() - person.gone * (self._limits.idle_seconds + self._limits.waiting_seconds + 1)
        times = {"step_at": last, "created_at": last - sum(person.seconds.values()), "waited": 0}
        async with self._db.write() as connection:
            await connection.execute(participations.update().filter_by(id=person.id).values(**times))
            for step, seconds in person.seconds.items():
                update = steps.update().filter_by(participation=person.id, step=step)
                await connection.execute(update.values(seconds=seconds))
