"""A researcher's decision to approve, reject or exclude one participant or giver."""

import time

from sqlalchemy import select

from give_schemas.errors import UserError
from give_schemas.payments import MAX_REASON_CHARS, Decision, Verdict
from give_schemas.study import Mode
from give_store.database import Database
from give_store.tables import decisions, givers, participations, recruits


async def of_study(db: Database, study: str) -> dict[str, Decision]:
    """Read a study's decisions, by the id of the participation or the giver."""
    rows = await db.rows(select(decisions).filter_by(study=study).order_by("created_at"))
    return {r.participation: Decision(r.decision, r.reason, r.decided_by, r.created_at) for r in rows}


async def find_person(db: Database, study: str, person: str, mode: Mode = "live") -> str:
    """The id of the participation or giver that has this id, or this recruitment id in `mode`."""
    giver = givers.c
    named = (giver.id == person) | ((giver.recruit_id == person) & (giver.mode == mode))
    query = select(participations.c.id).filter_by(study=study, id=person)
    rows = await db.rows(
        query.union(
            select(recruits.c.participation).filter_by(study=study, mode=mode, recruit_id=person),
            select(giver.id).where(giver.study == study, named),
        )
    )
    match sorted(row[0] for row in rows):
        case []:
            raise UserError(f"the study {study!r} has no participant or giver {person!r}.")
        case [id]:
            return str(id)
        case ids:
            raise UserError(f"{person!r} came as a player and as a giver: name {' or '.join(ids)} instead.")


async def decide(
    db: Database, study: str, id: str, verdict: Verdict, reason: str, by: str | None
) -> Decision:
    """Record a decision about a participation or a giver, in place of any earlier one."""
    reason = " ".join(reason.split())
    if not (0 < len(reason) <= MAX_REASON_CHARS and reason.isprintable()):
        raise UserError(f"a decision needs a reason of 1 to {MAX_REASON_CHARS} printable characters.")
    now = time.time()
    values = {"decision": verdict, "reason": reason, "decided_by": by, "created_at": now}
    present = select(participations.c.id).filter_by(study=study, id=id)
    present_either = present.union(select(givers.c.id).filter_by(study=study, id=id))
    async with db.write(lock="admission") as connection:  # Erasure holds this lock.
        if await connection.scalar(present_either) is None:
            raise UserError(f"the study {study!r} has no participant or giver {id!r}.")
        insert = db.insert(decisions).values(participation=id, study=study, **values)
        await connection.execute(insert.on_conflict_do_update(index_elements=["participation"], set_=values))
    return Decision(verdict, reason, by, now)


async def clear(db: Database, study: str, id: str) -> bool:
    """Let the study's rules decide again. Returns whether there was a decision."""
    async with db.write() as connection:
        deleted = await connection.execute(decisions.delete().filter_by(study=study, participation=id))
    return bool(deleted.rowcount)
