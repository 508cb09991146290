"""Who has opened the recruited givers' link."""

import hmac
from collections.abc import Callable, Mapping

import msgspec

from give_matchmaker import reception
from give_matchmaker.catalogue import Catalogue
from give_matchmaker.participations import ERASED
from give_runtime.http.problems import ProblemError
from give_schemas.study import Mode, StudyFile
from give_store import studies, tables
from give_store.database import Database
from give_store.erasure import is_erased_recruit
from give_studies import givers

MODES: tuple[Mode, ...] = ("live", "pilot")


async def receive(
    db: Database,
    catalogue: Catalogue,
    study: str,
    holder: str | None,
    parameters: Mapping[str, str],
    count_join: Callable[[], None],
) -> str:
    """The giver's id. `holder` is the giver whose token the browser has. `count_join` may refuse them."""
    if (current := await catalogue.current(study)) is None:
        raise ProblemError(404, "no_such_study", "Please check that you have the whole link.")
    procedure, status = current
    known = await givers.find(db, holder) if holder else None
    if known and known.study == study and known.account and "key" not in parameters:
        return str(known.id)
    terms = givers.terms(procedure.study.file)
    if terms is None or (mode := await _mode(db, terms, parameters.get("key", ""))) is None:
        raise ProblemError(403, "bad_link", "Please check that you have the whole link.")
    if recruit := reception.recruit_in(terms, parameters):
        query = tables.givers.select().filter_by(study=study, mode=mode, recruit_id=recruit)
        if row := await db.row(query):
            return str(row.id)
        if await is_erased_recruit(db, study, mode, recruit):
            raise ProblemError(410, "withdrawn", ERASED)
    elif known and (known.study, known.mode, known.recruit_id, known.account) == (study, mode, None, None):
        return str(known.id)
    elif (
        mode == "live"
        and terms.recruitment.platform == "open"
        and await db.row(tables.tombstones.select().filter_by(participation=holder, study=study))
    ):
        raise ProblemError(410, "withdrawn", ERASED)
    if not studies.admits(status, mode):
        raise ProblemError(403, *reception.SHUT.get(status, reception.NOT_OPEN))
    if recruit is None and mode == "live" and terms.recruitment.platform != "open":
        raise ProblemError(422, "missing_id", reception.MISSING_ID)
    reception.require_task(terms)
    count_join()
    excluded = (*terms.recruitment.exclude_studies, *([study] if mode == "live" else []))
    played = recruit and await reception.took_part(db, recruit, excluded)
    kept = msgspec.json.encode(reception.kept_parameters(terms, parameters)).decode()
    exit = "not_eligible" if played else None
    return await givers.enrol(
        db, study, procedure.version, mode, recruit_id=recruit, parameters=kept, exit=exit
    )


async def _mode(db: Database, terms: StudyFile, key: str) -> Mode | None:
    for mode in MODES:
        if hmac.compare_digest(key.encode(), (await studies.link_key(db, terms.id, mode)).encode()):
            return mode
    return None
