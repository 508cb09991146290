"""Lists for approving payments and bonuses. docs/quality.md gives the rules."""

import re
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal
from io import BytesIO
from typing import Literal, NamedTuple

from sqlalchemy import select

from give_analysis.export.columns import Column, Table, Values
from give_analysis.export.formats import CsvWriter
from give_analysis.people import Person, load_people
from give_analysis.scope import find_scope
from give_analysis.stored import read_versions
from give_runtime.db import givers, studies, tables
from give_runtime.db.database import Database
from give_schemas import giver
from give_schemas.study import Mode, StudyFile

ListKind = Literal["approve", "bonus", "csv"]

# An id comes from a link that its holder can edit: one with a comma or a line break could add a payee.
_PLAIN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.@-]*")

PAYMENTS = Table(
    "payments",
    (
        Column("recruit_id", "text", "The recruitment platform's id for the person."),
        Column("participation", "text", "The participation's random id."),
        Column("approve", "boolean", "Whether they are to be paid."),
        Column("reason", "text", "Why, or why not."),
        Column("bonus", "text", "Their bonus."),
        Column("exit", "text", "Their way out."),
        Column("arrived_at", "time", "When they arrived."),
        Column("minutes", "number", "From arriving to their latest step."),
        Column("flags", "text", "Their flags, separated by spaces."),
        Column("study_version", "integer", "The version of the study that they saw."),
    ),
)


class Payment(NamedTuple):
    person: Person
    approve: bool
    reason: str
    bonus: Decimal

    @property
    def listable(self) -> bool:
        return bool(_PLAIN_ID.fullmatch(self.person.recruit_id or ""))


async def load_payments(db: Database, study: str, mode: Mode = "live") -> list[Payment]:
    people = await load_people(db, study, mode)
    versions = await read_versions(db, study, mode)
    return [_payment(person, versions[person.study_version].file) for person in people]


async def load_giver_payments(db: Database, study: str, mode: Mode = "live") -> list[Payment]:
    """Of recruited givers, who are a job of their own at the recruitment platform."""
    await find_scope(db, study)
    query = tables.givers.select().filter_by(study=study, mode=mode, account=None).order_by("created_at")
    games = select(tables.episodes.c.worker, tables.episodes.c.outcome).filter_by(study=study)
    outcomes: defaultdict[str, list[str | None]] = defaultdict(list)
    for game in await db.rows(games.filter_by(system_version=giver.VERSION)):
        if game.outcome != "system_failed":  # That failure is the giver's own.
            outcomes[game.worker].append(game.outcome)
    files: dict[int, StudyFile | None] = {}
    payments = []
    for row in await db.rows(query):
        if row.study_version not in files:
            seen = await studies.load(db, study, row.study_version)
            files[row.study_version] = givers.terms(seen.file) if seen else None
        if file := files[row.study_version]:
            person = Person(
                row.id, row.study_version, row.created_at, "", row.exit, row.seen_at - row.created_at
            )
            person.outcomes, person.recruit_id = outcomes[row.id], row.recruit_id
            payments.append(_payment(person, file))
    return payments


async def payment_list(
    db: Database, study: str, kind: ListKind = "csv", mode: Mode = "live", *, of_givers: bool = False
) -> str:
    return as_list(await (load_giver_payments if of_givers else load_payments)(db, study, mode), kind)


def as_list(payments: list[Payment], kind: ListKind) -> str:
    """`approve` has an id on each line, and `bonus` has `id,amount`, as Prolific's bulk boxes take them."""
    paid = [payment for payment in payments if payment.approve and payment.listable]
    if kind == "approve":
        return "".join(f"{payment.person.recruit_id}\n" for payment in paid)
    if kind == "bonus":
        return "".join(f"{payment.person.recruit_id},{payment.bonus}\n" for payment in paid if payment.bonus)
    file = BytesIO()
    CsvWriter(file, PAYMENTS).write([_row(payment) for payment in payments])
    return file.getvalue().decode()


def _payment(person: Person, file: StudyFile) -> Payment:
    """The bonus is that of the version which the person saw."""
    completed = person.exit == "completed"
    failure = next((o for o in ("system_failed", "platform_failed") if o in person.outcomes), None)
    approve = completed or failure is not None
    earned = person.outcomes.count("won") if file.task == "hunt" else int(not person.flags)
    amount = Decimal(str(file.recruitment.bonus)) * earned * approve
    reason = "completed" if completed else failure or person.exit or "unfinished"
    return Payment(person, approve, reason, amount.quantize(Decimal("0.01"), ROUND_HALF_UP))


def _row(payment: Payment) -> Values:
    person = payment.person
    return {
        "recruit_id": person.recruit_id,
        "participation": person.id,
        "approve": payment.approve,
        "reason": payment.reason,
        "bonus": str(payment.bonus),
        "exit": person.exit,
        "arrived_at": person.created_at,
        "minutes": round(person.seconds / 60, 1),
        "flags": " ".join(person.flags),
        "study_version": person.study_version,
    }
