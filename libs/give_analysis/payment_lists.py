"""The lists to paste into a recruitment platform: their parts, their gaps, and marking them as paid."""

import re
import time
from decimal import Decimal
from typing import get_args

from sqlalchemy.ext.asyncio import AsyncConnection

from give_analysis.payments import ZERO, Payment, as_list
from give_schemas.errors import UserError
from give_schemas.payments import BulkList, Payee, Payroll
from give_store.database import Database
from give_store.tables import payouts

PROLIFIC_LINES = 200
"""The most lines in one part of a list for Prolific, and in one request to its API."""
LISTS: tuple[BulkList, ...] = get_args(BulkList)
_NAMED = 20
_LINE = re.compile(r"([^,\s]+)(?:\s*,\s*([0-9]{1,7}(?:\.[0-9]{1,2})?))?")


def parts(payments: list[Payment], kind: BulkList) -> list[str]:
    """A list in pieces that its platform takes at once. An empty list has none."""
    lines = as_list(payments, kind).splitlines(keepends=True)
    size = PROLIFIC_LINES if any(each.platform == "prolific" for each in payments) else len(lines) + 1
    return ["".join(lines[start : start + size]) for start in range(0, len(lines), size)]


def notes(payments: list[Payment], kinds: tuple[BulkList, ...] = LISTS) -> list[str]:
    """Who is due something that these lists do not hold, and who was paid and then rejected."""
    found = []
    if stray := [each for each in payments if not each.listable and any(map(each.line, kinds))]:
        found.append(f"Left out, with no id that the recruitment platform could know: {names(stray)}.")
    if odd := [each for each in payments if each.listable and each.foreign and any(map(each.line, kinds))]:
        found.append(
            f"No id in this study looks like Prolific's, so Prolific may refuse these: {names(odd)}."
        )
    if unpriced := [each for each in payments if each.owed_seconds and not each.owed]:
        minutes = sum(each.owed_seconds for each in unpriced) / 60
        found.append(
            f"Kept waiting, and owed for {minutes:,.1f} minutes in all: {names(unpriced)}. "
            "Their amounts come to nothing: is `recruitment.hourly_rate` set?"
        )
    if late := [each for each in payments if each.paid and each.reason == "rejected"]:
        found.append(f"Rejected, but marked as paid already: {names(late)}.")
    return found


def names(payments: list[Payment]) -> str:
    """List people's ids for a note, and count those past the first few."""
    ids = [repr(p.person.recruit_id) if p.person.recruit_id else p.person.id for p in payments[:_NAMED]]
    return ", ".join(ids) + f" and {len(payments) - _NAMED:,} more" * (len(payments) > _NAMED)


def payroll(payments: list[Payment]) -> Payroll:
    people = [
        Payee(
            participation=each.person.id,
            recruit_id=each.person.recruit_id,
            approve=each.approve,
            reason=each.reason,
            outcomes=each.outcomes,
            effort=each.effort,
            flags=list(each.person.flags),
            bonus=str(each.bonus),
            owed_minutes=round(each.owed_seconds / 60, 2),
            owed=str(each.owed),
            decision=each.person.decision,
            paid=[kind for kind in LISTS if kind in each.paid],
        )
        for each in payments
    ]
    return Payroll(people, {kind: parts(payments, kind) for kind in LISTS}, notes(payments))


async def mark_paid(
    db: Database, study: str, payments: list[Payment], kind: BulkList, text: str, *, undo: bool = False
) -> int:
    """Record the lines of a list as paid, or as not paid after all. Returns how many people that changed.

    Only the people in `text` are marked, so whoever has finished since it was made is on the next list.
    A total never grows past what was earned, so marking a list twice does no harm.
    """
    lines, changed = _read(payments, kind, text), 0
    async with db.write(lock="payouts") as connection:
        recorded = await recorded_cents(connection, study, kind)  # `payments` may be older than a payout.
        for payment, amount in lines:
            id = payment.person.id
            before = Decimal(recorded[id]).scaleb(-2) if id in recorded else None
            if undo:
                after = max(ZERO, (before or ZERO) - amount) or None
            else:
                after = max(before or ZERO, amount, min((before or ZERO) + amount, payment.earned(kind)))
            if after != before:
                await record_cents(connection, study, kind, id, None if after is None else int(after * 100))
                changed += 1
    return changed


async def recorded_cents(connection: AsyncConnection, study: str, kind: BulkList) -> dict[str, int]:
    """Read what is marked as paid on a list, by participation."""
    rows = await connection.execute(payouts.select().filter_by(study=study, kind=kind))
    return {row.participation: row.cents for row in rows}


async def record_cents(
    connection: AsyncConnection, study: str, kind: BulkList, person: str, cents: int | None
) -> None:
    """Set a person's total on a list. None takes the mark away. The caller holds the lock `payouts`."""
    await connection.execute(payouts.delete().filter_by(participation=person, kind=kind))
    if cents is not None:
        row = {"participation": person, "kind": kind, "study": study, "cents": cents}
        await connection.execute(payouts.insert(), row | {"created_at": time.time()})


def _read(payments: list[Payment], kind: BulkList, text: str) -> list[tuple[Payment, Decimal]]:
    known = {id: each for each in payments for id in (each.person.id, each.person.recruit_id)}
    found: dict[str, tuple[Payment, Decimal]] = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line:
            continue
        match = _LINE.fullmatch(line)
        if not match or (match[2] is None) != (kind == "approve"):
            form = "only an id" if kind == "approve" else "an id, a comma and an amount such as 1.50"
            problem = f"a line of the {kind} list has {form}"
        elif (payment := known.get(match[1])) is None:
            problem = (
                f"nobody here has the id {match[1]!r}. Is it a giver's or a pilot's, or were they erased?"
            )
        elif payment.person.id in found:
            problem = f"{match[1]!r} is on the list twice"
        else:
            found[payment.person.id] = payment, Decimal(match[2] or 0)
            continue
        raise UserError(f"nothing was marked, because of line {number}: {problem}")
    return list(found.values())
