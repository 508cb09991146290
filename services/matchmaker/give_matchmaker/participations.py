"""One person's way through a study. The database holds where they are, so any matchmaker can serve them."""

import math
import time
from dataclasses import replace

import msgspec
from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_matchmaker import lobby
from give_matchmaker.admission import Admission, HangUp
from give_matchmaker.answers import Marked, mark
from give_matchmaker.applicants import Applicant
from give_matchmaker.briefings import briefing_at
from give_matchmaker.catalogue import Catalogue, Procedure
from give_matchmaker.forms import form_at
from give_matchmaker.metrics import EXITS
from give_matchmaker.places import finish
from give_matchmaker.position import Position, erased_outcome, own_outcome_of
from give_matchmaker.quotas import full_quota
from give_matchmaker.waiting import count_wait, mark_pause
from give_runtime.http.problems import ProblemError
from give_schemas.browser import OwnOutcome, Reply
from give_schemas.questionnaire import Answer, OpenEnded
from give_schemas.study import Exit, Mode
from give_store import studies, tables
from give_store.context import Context
from give_store.tables import participations, steps, tombstones
from give_studies.rules import in_words

ERASED = "Your answers and everything you did in it have been erased."

_FIND = select(participations).filter_by(id=bindparam("id"))
_IF_UNMOVED = participations.update().where(
    participations.c.id == bindparam("who"),
    participations.c.step == bindparam("old_step"),
    participations.c.episode.is_not_distinct_from(bindparam("old_episode")),
    participations.c.attempts.is_not_distinct_from(bindparam("old_attempts")),
)
"""It does nothing if another tab has moved, or has tried the quiz, meanwhile."""
_ADD_STEP = steps.insert()


class Participations:
    def __init__(self, context: Context, catalogue: Catalogue, admission: Admission) -> None:
        self._db = context.db
        self._live = context.live
        self._catalogue = catalogue
        self._admission = admission

    async def full(self, procedure: Procedure, mode: Mode) -> bool:
        return await self._admission.is_full(procedure, mode)

    async def find(self, id: str) -> Position | None:
        if (row := await self._db.row(_FIND, id=id)) is None:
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
            attempts=tuple(map(tuple, msgspec.json.decode(row.attempts or "[]"))),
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
        unassigned = kind == "briefing" and await briefing_at(self._db, place) is None
        waits = unassigned or kind in ("tutorial", "episode")
        if reply.leave == "waited_too_long" and not waits:
            return place
        if reply.leave:
            return place if place.episode else await self._move(place, exit=reply.leave)
        if kind == "consent":
            if reply.agree is None:
                raise ProblemError(422, "unanswered", "Please say whether you agree.")
            return await self._move(place, exit=None if reply.agree else "no_consent")
        if waits:
            skips = reply.skip and place.mode == "preview" and (kind == "tutorial" or not place.episode)
            return await self._move(place) if skips else place
        return await (self._answer(place, reply) if place.here.form else self._move(place))

    async def settle(self, place: Position, hang_up: HangUp | None = None) -> Position:
        """Move past an ended episode and needless questions, and into an episode if there is room."""
        while True:
            step = place.here
            if step.form and not await form_at(self._db, place):
                place = await self._move(place)
            elif step.kind == "briefing":
                if (text := await briefing_at(self._db, place)) is None:
                    waited = await self._wait(place, hang_up)
                    if waited.step == place.step and await briefing_at(self._db, waited) is None:
                        return waited
                    place = waited
                elif text:
                    return place
                else:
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
        own = await form_at(self._db, place)
        if own is None or reply.attempt not in (None, len(place.attempts) + 1):
            return place
        marked = mark(place, own, reply.answers)
        if marked.retry:
            attempts = msgspec.json.encode([*place.attempts, marked.retry]).decode()
            async with self._db.write() as connection:
                await connection.execute(_IF_UNMOVED, _unmoved(place) | {"attempts": attempts})
            return await self.require(place.id)
        study = place.procedure.study
        allowed = None if own.form.quiz else study.file.quality.max_failed_checks
        if marked.failed and allowed is not None:
            query = select(func.sum(steps.c.failed_checks)).filter_by(participation=place.id)
            ((earlier,),) = await self._db.rows(query)
            if marked.failed + (earlier or 0) > allowed:
                marked = replace(marked, exit="failed_checks", reason=None, quotas=())
        about_one = place.here.kind == "between" or study.episodes_each == 1
        about = own.past.get(place.here.index) if about_one else None
        return await self._move(place, marked=marked, about=about, exit=marked.exit)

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
        if (
            place.seconds_left > 0
            or place.paused
            or place.mode == "preview"
            or (decided and applicant.for_briefing)
        ):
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
            (form.id, item.id)
            for form in before
            for item in form.questions
            if not isinstance(item, OpenEnded)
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
        marked: Marked | None = None,
        about: str | None = None,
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
        marked, outcome = marked or Marked(), outcome or place.last_outcome
        async with self._db.write(lock=f"quotas:{file.id}" if marked.quotas else None) as connection:
            reason = marked.reason
            if (form := place.here.form) and (quota := await full_quota(connection, place, marked.quotas)):
                exit, reason = "screened_out", f"{form.id}: the quota for “{in_words(quota.when)}” was full"
            step = last if exit else place.step + (not again)
            exit = exit or ("completed" if step == last else None)
            values = {"step": step, "step_at": now, "episode": None, "last_outcome": outcome, "exit": exit}
            fresh = {**agreed, "paused": False, "attempts": None, "exit_reason": reason}
            if moved := (await connection.execute(_IF_UNMOVED, _unmoved(place) | values | fresh)).rowcount:
                if not again and (marked.given or not form):
                    done = replace(place, episode=None) if erased else place
                    await _record(connection, done, now, marked, about)
                if exit:
                    await finish(connection, place.id, file, exit)
        new = Position(place.id, place.procedure, place.mode, step, now, last_outcome=outcome, exit=exit)
        if moved and exit and place.mode == "live":
            EXITS.labels(file.id, exit).inc()
        return new if moved else await self.require(place.id)


def _unmoved(place: Position) -> dict[str, object]:
    """Return the parameters of `_IF_UNMOVED`."""
    attempts = msgspec.json.encode(place.attempts).decode() if place.attempts else None
    return {"who": place.id, "old_step": place.step, "old_episode": place.episode, "old_attempts": attempts}


async def _record(
    connection: AsyncConnection,
    place: Position,
    now: float,
    marked: Marked,
    about: str | None,
) -> None:
    """Store a finished step, and its answers in the order in which they were asked for."""
    form, given = place.here.form, marked.given
    shared = {
        "participation": place.id,
        "step": place.step,
        "questionnaire": form and form.id,
        "episode": place.episode or about,
    }
    finished = {
        "page": "questionnaire" if form else place.here.kind,
        "answered": sum(answer is not None for answer in given.values()),
        "failed_checks": marked.failed,
        "seconds": max(0, now - place.step_at),
    }
    await connection.execute(_ADD_STEP, shared | finished)
    if given:
        rows = [
            shared
            | {"item": item, "position": position, "value": msgspec.json.encode(value).decode()}
            | {"shown": msgspec.json.encode(marked.shown[item]).decode() if item in marked.shown else None}
            | {"mistakes": marked.mistakes.get(item)}
            for position, (item, value) in enumerate(given.items())
        ]
        await connection.execute(tables.answers.insert().values(created_at=now), rows)
