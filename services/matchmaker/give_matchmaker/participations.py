"""One person's way through a study. The database holds where they are, so any matchmaker can serve them."""

import math
import time
from dataclasses import replace

import msgspec
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_matchmaker import answers, lobby
from give_matchmaker.admission import Admission, HangUp
from give_matchmaker.applicants import Applicant
from give_matchmaker.catalogue import Catalogue, Procedure
from give_matchmaker.metrics import EXITS
from give_matchmaker.places import finish
from give_matchmaker.position import Position, erased_outcome, form_for, letter, own_outcome_of, past_episodes
from give_matchmaker.waiting import count_wait, mark_pause
from give_runtime.http.problems import ProblemError
from give_schemas.browser import OwnOutcome, Reply
from give_schemas.questionnaire import Answer, OpenEnded
from give_schemas.study import Exit, Mode
from give_store import studies, tables
from give_store.context import Context
from give_store.tables import participations, steps, tombstones

ERASED = "Your answers and everything you did in it have been erased."


class Participations:
    def __init__(self, context: Context, catalogue: Catalogue, admission: Admission) -> None:
        self._db = context.db
        self._live = context.live
        self._catalogue = catalogue
        self._admission = admission

    async def full(self, procedure: Procedure, mode: Mode) -> bool:
        return await self._admission.is_full(procedure, mode)

    async def find(self, id: str) -> Position | None:
        if (row := await self._db.row(select(participations).filter_by(id=id))) is None:
            return None
        procedure = await self._catalogue.version(row.study, row.study_version)
        return Position(
            id,
            procedure,
            row.mode,
            row.step,
            row.step_at,
            row.episode,
            row.last_outcome,
            row.exit,
            row.paused,
        )

    async def require(self, id: str) -> Position:
        if place := await self.find(id):
            return place
        if await self._db.row(select(tombstones).filter_by(participation=id)):
            raise ProblemError(401, "withdrawn", ERASED)
        raise ProblemError(401, "unauthorised", "Please open the study's link again.")

    async def reply(self, place: Position, reply: Reply) -> Position:
        kind = place.here.kind
        if reply.step != place.step or place.exit:
            return place
        if reply.leave == "waited_too_long" and kind not in ("tutorial", "episode"):
            return place
        if reply.leave:
            return place if place.episode else await self._move(place, exit=reply.leave)
        if kind == "consent":
            if reply.agree is None:
                raise ProblemError(422, "unanswered", "Please say whether you agree.")
            return await self._move(place, exit=None if reply.agree else "no_consent")
        if kind in ("tutorial", "episode"):
            skips = reply.skip and place.mode == "preview" and (kind == "tutorial" or not place.episode)
            return await self._move(place) if skips else place
        return await (self._answer(place, reply) if place.here.form else self._move(place))

    async def settle(self, place: Position, hang_up: HangUp | None = None) -> Position:
        """Move past an ended episode and needless questions, and into an episode if there is room."""
        while True:
            step = place.here
            if step.form and not form_for(place.id, step, await past_episodes(self._db, place)):
                place = await self._move(place)
            elif step.kind not in ("tutorial", "episode"):
                return place
            elif (episode := place.episode) is None:
                waited = await self._wait(place, hang_up)
                if waited.step == place.step:
                    return waited
                place = waited
            elif outcome := await erased_outcome(self._db, place):
                place = await self._move(place, outcome=outcome, erased=True)
            elif (outcome := await own_outcome_of(self._live, self._db, episode, place.id)) is None:
                return place
            elif step.kind == "episode":
                place = await self._move(place, outcome=outcome)
            elif outcome in ("platform_failed", "abandoned"):
                place = await self._move(place, again=True)
            else:
                place = await self._move(place, exit=None if outcome == "completed" else "left")

    async def _answer(self, place: Position, reply: Reply) -> Position:
        past = await past_episodes(self._db, place)
        if (form := form_for(place.id, place.here, past)) is None:
            return place
        given = answers.check(form, reply.answers, [letter(index) for index in past])
        failed = answers.failed_checks(form, given)
        study = place.procedure.study
        exit: Exit | None = None
        if failed and (allowed := study.file.quality.max_failed_checks) is not None:
            query = select(func.sum(steps.c.failed_checks)).filter_by(participation=place.id)
            ((earlier,),) = await self._db.rows(query)
            exit = "failed_checks" if failed + (earlier or 0) > allowed else None
        about_one = place.here.kind == "between" or study.episodes_each == 1
        about = past.get(place.here.index) if about_one else None
        return await self._move(place, given=given, about=about, failed=failed, exit=exit)

    async def _wait(self, place: Position, hang_up: HangUp | None) -> Position:
        shared = await self._shared_answers(place) if place.here.kind == "episode" else {}
        applicant = Applicant(place.id, place.procedure, place.step, place.step_at, shared, place.mode)
        asked_at = time.time()
        decided = await self._admission.ask(
            applicant, math.inf if place.paused else place.seconds_left, hang_up
        )
        if applicant.hung_up and not decided:
            await lobby.leave(self._db, place.id)
        await count_wait(self._db, place, asked_at)
        if applicant.episode:
            return replace(place, episode=applicant.episode)
        place = await mark_pause(self._db, place, await self._is_paused(place))
        if not decided and (place.seconds_left > 0 or place.paused):
            # Whatever another tab has done meanwhile, the next request finds.
            return replace(place, lobby=applicant.lobby)
        place = await self.require(place.id)
        if place.episode or place.step != applicant.step:
            return place
        if applicant.refused:
            return await self._move(place, exit=applicant.refused)
        if place.seconds_left > 0 or place.paused or place.mode == "preview":
            return replace(place, lobby=applicant.lobby)
        if place.here.index > 0:
            return await self._move(place, outcome="partner_left" if applicant.lobby else "system_failed")
        return await self._move(place, exit="waited_too_long")

    async def _is_paused(self, place: Position) -> bool:
        """Whether a pause holds this participant up. Those who have had an episode go on regardless."""
        entry = await studies.get(self._db, place.procedure.study.file.id) if place.here.index == 0 else None
        return entry is not None and entry.status == "paused" and not studies.admits(entry.status, place.mode)

    async def _shared_answers(self, place: Position) -> dict[str, Answer]:
        """What the system may know of its player. Free text could identify them, so it stays out."""
        before = place.procedure.study.before
        closed = {
            (form.id, item.id) for form in before for item in form.items if not isinstance(item, OpenEnded)
        }
        query = select(tables.answers).filter_by(participation=place.id).order_by("step", "position")
        rows = await self._db.rows(query) if closed else ()
        return {
            row.item: msgspec.json.decode(row.value)
            for row in rows
            if (row.questionnaire, row.item) in closed and place.procedure.steps[row.step].kind == "before"
        }

    async def _move(
        self,
        place: Position,
        *,
        given: dict[str, Answer] | None = None,
        about: str | None = None,
        failed: int = 0,
        outcome: OwnOutcome | None = None,
        exit: Exit | None = None,
        again: bool = False,
        erased: bool = False,
    ) -> Position:
        """Go on to the next step, or out. If another tab has moved first, its move stands.

        `again` repeats the step. `erased` says that the step's episode is gone, so nothing may refer to it.
        """
        file, last, now = place.procedure.study.file, len(place.procedure.steps) - 1, time.time()
        agreed = {"consented_at": now} if place.here.kind == "consent" and not exit else {}
        step = last if exit else place.step + (not again)
        exit = exit or ("completed" if step == last else None)
        outcome = outcome or place.last_outcome
        new = Position(place.id, place.procedure, place.mode, step, now, last_outcome=outcome, exit=exit)
        update = participations.update().filter_by(id=place.id, step=place.step, episode=place.episode)
        values = {"step": step, "step_at": now, "episode": None, "last_outcome": outcome, "exit": exit}
        async with self._db.write() as connection:
            if moved := (await connection.execute(update.values(**values, **agreed, paused=False))).rowcount:
                if not again and (given or not place.here.form):
                    done = replace(place, episode=None) if erased else place
                    await _record(connection, done, now, given or {}, about, failed)
                if exit:
                    await finish(connection, place.id, file, exit)
        if moved and exit and place.mode == "live":
            EXITS.labels(file.id, exit).inc()
        return new if moved else await self.require(place.id)


async def _record(
    connection: AsyncConnection,
    place: Position,
    now: float,
    given: dict[str, Answer],
    about: str | None,
    failed: int,
) -> None:
    """Store a finished step, and its answers in the order in which they were asked for."""
    form = place.here.form
    shared = {
        "participation": place.id,
        "step": place.step,
        "questionnaire": form and form.id,
        "episode": place.episode or about,
    }
    finished = {
        "page": "questionnaire" if form else place.here.kind,
        "answered": sum(answer is not None for answer in given.values()),
        "failed_checks": failed,
        "seconds": max(0, now - place.step_at),
    }
    await connection.execute(steps.insert(), shared | finished)
    if given:
        rows = [
            shared | {"item": item, "position": position, "value": msgspec.json.encode(value).decode()}
            for position, (item, value) in enumerate(given.items())
        ]
        await connection.execute(tables.answers.insert().values(created_at=now), rows)
