"""Gives those who are waiting an episode: a system and a world, drawn at random."""

import asyncio
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version

import msgspec
from prometheus_client import Gauge
from sqlalchemy import bindparam, select

from give_matchmaker.catalogue import Course
from give_runtime.context import Context
from give_runtime.db.episodes import new_id, record_episodes, running, running_with_people
from give_runtime.db.tables import participations
from give_runtime.edge import Edge
from give_runtime.loops import wait_for_news
from give_schemas.bus import Presence
from give_schemas.episode import Limits, Started, SystemRef
from give_schemas.hunt import Answer
from give_tasks.registry import rules_of

MAX_BACKLOG = 200_000
"""Admission stops while this many events are waiting for the logger."""
MAX_AT_ONCE = 200
PLATFORM_VERSION = version("give-platform")

WAITING = Gauge("give_participants_waiting", "Participants who are waiting for an episode here.")

Load = Counter[tuple[str | None, str | None]]


@dataclass(eq=False)
class Applicant:
    participation: str
    course: Course
    step: int
    since: float
    answers: Mapping[str, Answer]
    decided: asyncio.Event = field(default_factory=asyncio.Event)


class Admission:
    def __init__(self, context: Context, edge: Edge) -> None:
        self._context = context
        self._edge = edge
        self._waiting: set[Applicant] = set()
        self._news = asyncio.Event()
        self._random = random.SystemRandom()

    async def ask(self, applicant: Applicant, seconds: float) -> None:
        """Wait until the participation has an episode, or `seconds` have passed.

        Only those who are asking right now are admitted, so no system is assigned to a closed tab.
        """
        self._waiting.add(applicant)
        self._news.set()
        try:
            await wait_for_news(applicant.decided, seconds)
        finally:
            self._waiting.discard(applicant)

    async def admit(self) -> None:
        await wait_for_news(self._news, 0.25)
        WAITING.set(len(self._waiting))
        context = self._context
        if not self._waiting or self._edge.trouble() or await context.live.backlog() > MAX_BACKLOG:
            return
        workers = await context.live.workers()
        new: dict[str, tuple[Applicant, Started, str]] = {}
        async with context.db.write(lock="admission") as connection:
            load = Load(await running(connection))
            room = min(MAX_AT_ONCE, context.settings.max_episodes - await running_with_people(connection))
            queue = sorted(self._waiting, key=lambda applicant: applicant.since)
            mine = participations.c.id.in_([applicant.participation for applicant in queue[:10_000]])
            query = select(participations.c.id, participations.c.step).filter_by(episode=None, exit=None)
            unplaced = {tuple(row) for row in await connection.execute(query.where(mine).with_for_update())}
            decided = []
            for applicant in queue[:10_000]:
                if (applicant.participation, applicant.step) not in unplaced:
                    decided.append(applicant)
                elif len(new) < room and (offer := self._offer(applicant, workers, load)):
                    new[new_id("e")] = (applicant, *offer)
                    unplaced.remove((applicant.participation, applicant.step))
                    decided.append(applicant)
            if new:
                await record_episodes(connection, {id: started for id, (_, started, _) in new.items()})
                await connection.execute(
                    participations.update().filter_by(id=bindparam("who")).values(episode=bindparam("new")),
                    [{"who": applicant.participation, "new": id} for id, (applicant, _, _) in new.items()],
                )
        for id, (_, started, gateway) in new.items():
            self._edge.start(id, started, gateway)
        for applicant in decided:
            self._waiting.discard(applicant)
            applicant.decided.set()
        if len(new) == MAX_AT_ONCE:
            self._news.set()

    def _offer(
        self, applicant: Applicant, workers: Sequence[Presence], load: Load
    ) -> tuple[Started, str] | None:
        study = applicant.course.study
        file = study.file
        worker = None
        free: dict[str, Presence] = {}
        if applicant.course.steps[applicant.step] == "tutorial" and study.tutorial:
            material, seconds = study.tutorial, file.limits.tutorial_seconds
        else:
            free = _least_busy(file.system_names, file.task, workers, load)
            if not free or (
                file.assignment.when_unavailable == "wait" and len(free) < len(file.system_names)
            ):
                return None
            worker = free[self._random.choice(sorted(free))]
            load[worker.system, worker.worker] += 1
            material, seconds = self._random.choice(study.materials), file.limits.episode_seconds
        rules = rules_of(file.task)
        config = rules.task.for_participant(rules.config(bytes(material.config)), applicant.answers)
        started = Started(
            task=file.task,
            config=msgspec.Raw(msgspec.json.encode(config)),
            seed=self._random.getrandbits(48),
            platform_version=PLATFORM_VERSION,
            limits=Limits(seconds, file.limits.away_seconds),
            purpose="evaluation" if worker else "tutorial",
            material=material.name,
            system=SystemRef(worker.system, worker.version, worker.worker) if worker else None,
            eligible=tuple(sorted(free)),
            participation=applicant.participation,
            study=file.id,
            study_version=applicant.course.version,
        )
        return started, worker.gateway if worker else ""


def _least_busy(
    systems: Sequence[str], task: str, workers: Sequence[Presence], load: Load
) -> dict[str, Presence]:
    """For each system that has room, the worker with the smallest share of its capacity in use."""
    free = [
        w for w in workers if w.system in systems and w.task == task and load[w.system, w.worker] < w.capacity
    ]
    free.sort(key=lambda worker: load[worker.system, worker.worker] / worker.capacity, reverse=True)
    return {worker.system: worker for worker in free}
