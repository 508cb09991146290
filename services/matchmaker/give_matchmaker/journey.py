"""One person's way through a study. The database holds where they are, so any matchmaker can serve them."""

import time
from dataclasses import dataclass
from typing import Any

import msgspec
from prometheus_client import Counter
from sqlalchemy import select

from give_matchmaker import answers
from give_matchmaker.admission import Admission, Applicant
from give_matchmaker.catalogue import Catalogue, Course, Step
from give_runtime.context import Context
from give_runtime.db import tables
from give_runtime.db.episodes import new_id
from give_runtime.db.tables import episodes, participations
from give_runtime.web import ProblemError
from give_schemas.base import Outcome
from give_schemas.browser import (
    EpisodePage,
    Exit,
    FinalPage,
    IntroductionPage,
    Page,
    QuestionnairePage,
    Reply,
    WaitingPage,
)
from give_schemas.hunt import Answer
from give_schemas.questionnaire import OpenEnded, Questionnaire

LONG_POLL_SECONDS = 2.0

ARRIVALS = Counter("give_arrivals", "Participations begun.", ["study"])
EXITS = Counter("give_exits", "Participations finished, by the way out.", ["study", "exit"])


@dataclass
class Place:
    """Where a participant is."""

    id: str
    course: Course
    step: int
    step_at: float
    episode: str | None = None
    last_outcome: Outcome | None = None
    exit: Exit | None = None

    @property
    def kind(self) -> Step:
        return self.course.steps[self.step]


class Journeys:
    def __init__(self, context: Context, catalogue: Catalogue, admission: Admission) -> None:
        self._db = context.db
        self._live = context.live
        self._catalogue = catalogue
        self._admission = admission

    async def begin(self, course: Course) -> Place:
        now, study = time.time(), course.study.file.id
        place = Place(new_id("p"), course, 0, now)
        row = {"id": place.id, "study": study, "study_version": course.version, "step": 0}
        async with self._db.write() as connection:
            await connection.execute(participations.insert(), row | {"created_at": now, "step_at": now})
        ARRIVALS.labels(study).inc()
        return place

    async def find(self, id: str) -> Place | None:
        if (row := await self._db.row(select(participations).filter_by(id=id))) is None:
            return None
        course = await self._catalogue.version(row.study, row.study_version)
        return Place(id, course, row.step, row.step_at, row.episode, row.last_outcome, row.exit)

    async def reply(self, place: Place, reply: Reply) -> Place:
        if reply.step != place.step or place.exit:
            return place
        if reply.leave:
            return place if place.episode else await self._move(place, exit=reply.leave)
        if isinstance(place.kind, Questionnaire):
            return await self._move(place, given=answers.check(place.kind, reply.answers))
        return await self._move(place) if place.kind == "introduction" else place

    async def settle(self, place: Place) -> Place:
        """Move on from an episode that has ended, and into one if there is room."""
        while place.kind in ("tutorial", "episode"):
            if place.episode is None:
                return await self._wait(place)
            if (outcome := await self._outcome(place.episode)) is None:
                break
            if place.kind == "episode":
                place = await self._move(place, outcome=outcome)
            elif outcome == "platform_failed":
                place = await self._move(place, again=True)
            else:
                place = await self._move(place, exit=None if outcome == "completed" else "left")
        return place

    def page(self, place: Place) -> Page:
        file = place.course.study.file
        shared: dict[str, Any] = {
            "step": place.step,
            "steps": len(place.course.steps),
            "title": file.title,
            "last_outcome": place.last_outcome,
        }
        match place.kind:
            case "introduction":
                return IntroductionPage(task=file.task, text=file.introduction, **shared)
            case Questionnaire() as questionnaire:
                return QuestionnairePage(questionnaire=questionnaire, **shared)
            case "final":
                return FinalPage(exit=place.exit or "completed", may_repeat=file.may_repeat, **shared)
        if place.episode is None:
            return WaitingPage(seconds_left=max(0, _seconds_left(place)), **shared)
        tutorial = place.kind == "tutorial"
        seconds = file.limits.tutorial_seconds if tutorial else file.limits.episode_seconds
        return EpisodePage(
            episode=place.episode, task=file.task, tutorial=tutorial, seconds=seconds, **shared
        )

    async def _wait(self, place: Place) -> Place:
        shared = await self._shared_answers(place) if place.kind == "episode" else {}
        applicant = Applicant(place.id, place.course, place.step, place.step_at, shared)
        await self._admission.ask(applicant, LONG_POLL_SECONDS)
        place = await self._again(place)
        if place.episode is None and place.step == applicant.step and _seconds_left(place) <= 0:
            return await self._move(place, exit="waited_too_long")
        return place

    async def _shared_answers(self, place: Place) -> dict[str, Answer]:
        """What the system may know of its player. Free text could identify them, so it stays out."""
        before = place.course.study.before
        closed = {
            (form.id, item.id) for form in before for item in form.items if not isinstance(item, OpenEnded)
        }
        query = select(tables.answers).filter_by(participation=place.id).order_by("step", "position")
        rows = await self._db.rows(query) if closed else ()
        return {
            row.item: msgspec.json.decode(row.value)
            for row in rows
            if (row.questionnaire, row.item) in closed
        }

    async def _outcome(self, episode: str) -> Outcome | None:
        if marker := (await self._live.markers([episode])).get(episode):
            return marker.outcome
        row = await self._db.row(select(episodes.c.outcome).filter_by(id=episode))
        return row.outcome if row else "platform_failed"

    async def _again(self, place: Place) -> Place:
        if (fresh := await self.find(place.id)) is None:
            raise ProblemError(401, "unauthorised", "This participation no longer exists.")
        return fresh

    async def _move(
        self,
        place: Place,
        *,
        given: dict[str, Answer] | None = None,
        outcome: Outcome | None = None,
        exit: Exit | None = None,
        again: bool = False,
    ) -> Place:
        """Go on to the next step, or out. If another tab has moved first, its move stands."""
        last = len(place.course.steps) - 1
        step = last if exit else place.step + (not again)
        exit = exit or ("completed" if step == last else None)
        new = Place(place.id, place.course, step, time.time(), None, outcome or place.last_outcome, exit)
        update = participations.update().filter_by(id=place.id, step=place.step, episode=place.episode)
        values = {"step": step, "step_at": new.step_at, "episode": None, "last_outcome": new.last_outcome}
        async with self._db.write() as connection:
            moved = (await connection.execute(update.values(**values, exit=exit))).rowcount
            if moved and given and isinstance(place.kind, Questionnaire):
                about = select(episodes.c.id).filter_by(participation=place.id, purpose="evaluation")
                episode = await connection.scalar(about) if place.last_outcome else None
                shared = {"participation": place.id, "step": place.step, "questionnaire": place.kind.id}
                rows = [
                    shared
                    | {"item": item, "position": position, "value": msgspec.json.encode(value).decode()}
                    for position, (item, value) in enumerate(given.items())
                ]
                await connection.execute(
                    tables.answers.insert().values(episode=episode, created_at=new.step_at), rows
                )
        if moved and exit:
            EXITS.labels(place.course.study.file.id, exit).inc()
        return new if moved else await self._again(place)


def _seconds_left(place: Place) -> float:
    return place.step_at + place.course.study.file.limits.waiting_seconds - time.time()
