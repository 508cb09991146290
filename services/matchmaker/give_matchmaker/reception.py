"""Who has opened a study's link: somebody who is under way, a newcomer, or somebody to turn away."""

import hmac
import re
import time
from collections.abc import Callable, Collection, Mapping

import msgspec
from sqlalchemy import bindparam, select

from give_matchmaker.catalogue import Catalogue, Procedure
from give_matchmaker.metrics import ARRIVALS, EXITS
from give_matchmaker.participations import ERASED, Participations
from give_matchmaker.position import Position
from give_matchmaker.preview import Jump
from give_plugins.registry import rules_of
from give_plugins.spec import TaskError
from give_runtime.http.problems import ProblemError
from give_runtime.logs import warn_rarely
from give_schemas.study import Exit, Mode, Status, StudyFile
from give_store import studies
from give_store.database import Database
from give_store.episodes import new_id
from give_store.erasure import is_erased_recruit
from give_store.tables import givers, participations, recruits, tombstones
from give_studies import recruitment
from give_studies.design import design_of

MAX_ID_CHARS = 200
MAX_PARAMETER_CHARS = 1_000
PLACEHOLDER = re.compile(r"\$?\{.*}|\[.*]|<.*>|%.*%")
"""What a platform should have filled in. Taken for an id, it would make everybody one person."""
MTURK_PREVIEW = "ASSIGNMENT_ID_NOT_AVAILABLE"
"""MTurk's `assignmentId` for somebody who is only looking at a task, and has not accepted it."""
TURNED_AWAY: tuple[Exit, ...] = (
    "no_consent",
    "unsuitable_device",
    "study_full",
    "not_eligible",
    "screened_out",
)
"""Those who left an excluded study like this did not take part in it."""
SHUT: dict[Status, tuple[str, str]] = {
    "paused": ("paused", "The researchers have paused this study. Please try the same link again later."),
    "closed": ("closed", "It takes no more participants. Thank you for your interest."),
}
NOT_OPEN = ("not_open", "It takes no participants yet. Please try the same link again later.")
UNAVAILABLE = "It cannot be run at the moment. Please try the same link again later."
MISSING_ID = (
    "It does not say who you are, so your work could not be credited to you. "
    "Please go back to the site that sent you here, accept the task if it asks you to, and open "
    "the study from there."
)

_ADD = participations.insert()
_RECRUIT = select(recruits).filter_by(**{name: bindparam(name) for name in ("study", "mode", "recruit_id")})


class Reception:
    def __init__(self, db: Database, catalogue: Catalogue, flow: Participations) -> None:
        self._db = db
        self._catalogue = catalogue
        self._participations = flow

    async def receive(
        self, study: str, holder: str | None, parameters: Mapping[str, str], count_join: Callable[[], None]
    ) -> Position:
        """`holder` is the participation whose token the browser has. `count_join` may refuse a newcomer."""
        if (current := await self._catalogue.current(study)) is None:
            raise ProblemError(404, "no_such_study", "Please check that you have the whole link.")
        procedure, status = current
        file = procedure.study.file
        mode = await self._mode(study, parameters)
        recruit = recruit_in(file, parameters) if mode != "preview" else None
        if place := await (
            self._of_recruit(study, mode, recruit) if recruit else self._of(holder, file, mode)
        ):
            return place
        if recruit and await is_erased_recruit(self._db, study, mode, recruit):
            raise ProblemError(410, "withdrawn", ERASED)
        if not studies.admits(status, mode):
            raise ProblemError(403, *SHUT.get(status, NOT_OPEN))
        if recruit is None and mode == "live" and file.recruitment.platform != "open":
            raise ProblemError(422, "missing_id", MISSING_ID)
        require_task(file)
        jump = Jump(procedure, parameters) if mode == "preview" else None
        count_join()
        place = await self._begin(procedure, mode, recruit, parameters)
        return await jump.make(self._db, place) if jump else place

    async def _mode(self, study: str, parameters: Mapping[str, str]) -> Mode:
        for mode in studies.TRIAL_MODES:
            if mode in parameters:
                key = await studies.link_key(self._db, study, mode)
                if not hmac.compare_digest(parameters[mode].encode(), key.encode()):
                    raise ProblemError(403, "bad_link", f"Please check that you have the whole {mode} link.")
                return mode
        return "live"

    async def _of_recruit(self, study: str, mode: Mode, recruit: str) -> Position | None:
        row = await self._db.row(_RECRUIT, study=study, mode=mode, recruit_id=recruit)
        return await self._participations.find(row.participation) if row else None

    async def _of(self, holder: str | None, file: StudyFile, mode: Mode) -> Position | None:
        """A token alone never leads to a recruit's participation: the next at that browser may be another."""
        if holder is None or await self._db.row(select(recruits).filter_by(participation=holder)):
            return None
        if place := await self._participations.find(holder):
            return place if (place.procedure.study.file.id, place.mode) == (file.id, mode) else None
        erased = select(tombstones).filter_by(participation=holder, study=file.id, mode="live")
        once = mode == "live" and file.recruitment.platform == "open" and not file.may_repeat
        if once and await self._db.row(erased):
            raise ProblemError(410, "withdrawn", ERASED)
        return None

    async def _begin(
        self, procedure: Procedure, mode: Mode, recruit: str | None, parameters: Mapping[str, str]
    ) -> Position:
        file, now = procedure.study.file, time.time()
        exit: Exit | None = None
        if recruit and await self._excluded(file, mode, recruit):
            exit = "not_eligible"
        elif await self._participations.full(procedure, mode):
            exit = "study_full"
        place = Position(
            new_id("p"), procedure, mode, len(procedure.steps) - 1 if exit else 0, now, exit=exit
        )
        shared = {"study": file.id, "mode": mode}
        row = {"id": place.id, "study_version": procedure.version, "step": place.step, "exit": exit}
        row |= shared | {"created_at": now, "step_at": now}
        if not recruit:
            await self._db.change(_ADD, **row)
        else:
            kept = msgspec.json.encode(kept_parameters(file, parameters)).decode()
            claim = shared | {"recruit_id": recruit, "participation": place.id, "parameters": kept}
            async with self._db.write() as connection:
                await connection.execute(self._db.insert(recruits).on_conflict_do_nothing(), claim)
                first = (await connection.execute(_RECRUIT, claim)).one().participation
                if first == place.id:
                    await connection.execute(_ADD, row)
            if first != place.id:
                return await self._participations.require(first)
        if mode == "live":
            ARRIVALS.labels(file.id).inc()
            if exit:
                EXITS.labels(file.id, exit).inc()
        return place

    async def _excluded(self, file: StudyFile, mode: Mode, recruit: str) -> bool:
        """One who has given this study's instructions knows its worlds."""
        gave = select(givers.c.exit).filter_by(study=file.id, recruit_id=recruit)
        rows = await self._db.rows(gave) if file.givers and mode == "live" else ()
        if any(row.exit not in TURNED_AWAY for row in rows):
            return True
        return await took_part(self._db, recruit, file.recruitment.exclude_studies)


def require_task(file: StudyFile) -> None:
    """Turn a newcomer away from a study whose task is missing or broken, and tell the operator why."""
    try:
        rules_of(file.task)
        design_of(file.task)
    except TaskError as error:
        warn_rarely("refused a newcomer: the study's task cannot be loaded", study=file.id, cause=str(error))
        raise ProblemError(403, "not_open", UNAVAILABLE) from None


async def took_part(db: Database, recruit: str, among: Collection[str]) -> bool:
    """In any of these studies, as a participant or as a giver."""
    if not among:
        return False
    query = (
        select(participations.c.exit)
        .join(recruits, recruits.c.participation == participations.c.id)
        .where(recruits.c.study.in_(among), recruits.c.recruit_id == recruit)
        .union_all(select(givers.c.exit).where(givers.c.study.in_(among), givers.c.recruit_id == recruit))
    )
    return any(row.exit not in TURNED_AWAY for row in await db.rows(query))


def kept_parameters(file: StudyFile, parameters: Mapping[str, str]) -> dict[str, str]:
    names = recruitment.other_parameters(file.recruitment)
    return {name: parameters[name][:MAX_PARAMETER_CHARS] for name in names if name in parameters}


def recruit_in(file: StudyFile, parameters: Mapping[str, str]) -> str | None:
    name = recruitment.id_parameter(file.recruitment)
    id = parameters.get(name, "").strip() if name else ""
    usable = 0 < len(id) <= MAX_ID_CHARS and id.isprintable() and MTURK_PREVIEW not in parameters.values()
    return id if usable and id != name.upper() and not PLACEHOLDER.fullmatch(id) else None
