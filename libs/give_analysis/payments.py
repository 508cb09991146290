"""What each participant or giver has earned. docs/how-to/payments.md gives the rules."""

import re
from collections import defaultdict
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal
from io import BytesIO
from typing import Any, Literal, NamedTuple

from sqlalchemy import select

from give_analysis.export.columns import Column, Table, Values
from give_analysis.export.formats import CsvWriter
from give_analysis.people import Person, add_records, load_people
from give_analysis.scope import find_scope
from give_analysis.stored import read_versions
from give_analysis.summaries import Summariser, summariser_of
from give_plugins.spec import TaskError
from give_schemas import giver
from give_schemas.payments import BulkList
from give_schemas.study import Mode, StudyFile
from give_store import studies, tables
from give_store.database import Database
from give_studies import givers

ListKind = Literal["approve", "bonus", "waiting", "csv"]

ZERO = Decimal("0.00")
SHORT_WAIT_SECONDS = 60
"""Somebody who played is owed nothing for a shorter wait."""
NO_WAIT_SECONDS = 5
"""Being given a place takes a moment. Less than this is not being kept waiting."""
WHOLE_WAIT = 0.9
"""The share of the waiting limit that counts as all of it, since a reload is not counted as waiting."""

# An id comes from a link that its holder can edit: one with a comma or a line break could add a payee.
_PLAIN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.@-]*")
_PROLIFIC_ID = re.compile(r"[0-9a-fA-F]{24}")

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
        Column("outcomes", "text", "How each of their episodes ended, separated by spaces."),
        Column("effort", "text", "How much they did, such as 12 moves."),
        Column("owed_minutes", "number", "The time for which they are owed, since they were kept waiting."),
        Column("owed", "text", "That time at the study's hourly rate."),
        Column("decision", "text", "A researcher's decision: approved, rejected or excluded."),
        Column("decision_reason", "text", "The reason that was recorded with it."),
        Column("decided_by", "text", "The account that decided. Missing for the `give` command."),
        Column("approval_paid", "boolean", "Whether their approval has been marked as paid."),
        Column("bonus_paid", "text", "How much of the bonus has been marked as paid."),
        Column("owed_paid", "text", "How much of what is owed for the time has been marked as paid."),
    ),
)


class Payment(NamedTuple):
    person: Person
    approve: bool
    reason: str
    bonus: Decimal
    owed_seconds: float = 0
    owed: Decimal = ZERO
    """`owed_seconds` at the hourly rate."""
    effort: str = ""
    platform: str = "custom"
    paid: Mapping[BulkList, Decimal] = {}
    """What has been marked as paid. An approval has the amount 0."""
    stray: bool = False
    """Their id is not a Prolific id, though others in the study are. Prolific would refuse the whole list."""

    @property
    def listable(self) -> bool:
        return not self.stray and bool(_PLAIN_ID.fullmatch(self.person.recruit_id or ""))

    @property
    def foreign(self) -> bool:
        """Whether they came by a Prolific link with an id that Prolific does not give out."""
        return self.platform == "prolific" and not _PROLIFIC_ID.fullmatch(self.person.recruit_id or "")

    @property
    def outcomes(self) -> list[str]:
        person = self.person
        return [each or "running" for each in person.outcomes] + [each or "erased" for each in person.kept]

    def earned(self, kind: BulkList) -> Decimal:
        return {"approve": ZERO, "bonus": self.bonus, "waiting": self.owed}[kind]

    def line(self, kind: BulkList) -> str | None:
        """Format this person's line on a list. Returns None if nothing on it is still to be paid."""
        id = self.person.recruit_id
        if kind == "approve":
            return f"{id}\n" if self.approve and kind not in self.paid else None
        due = self.earned(kind) - self.paid.get(kind, 0)
        return f"{id},{due}\n" if due > 0 else None


async def load_payments(
    db: Database, study: str, mode: Mode = "live", *, of_givers: bool = False
) -> list[Payment]:
    """Everybody's, oldest first. Recruited givers are a job of their own at the recruitment platform."""
    people = await (_load_givers if of_givers else load_people)(db, study, mode)
    seen = {n: each.file for n, each in (await read_versions(db, study, mode)).items()}
    for version in {person.study_version for person in people} - seen.keys():
        if earlier := await studies.load(db, study, version):
            seen[version] = earlier.file
    files = {n: terms for n, file in seen.items() if (terms := givers.terms(file) if of_givers else file)}
    paid: defaultdict[str, dict[BulkList, Decimal]] = defaultdict(dict)
    for row in await db.rows(select(tables.payouts).filter_by(study=study)):
        paid[row.participation][row.kind] = Decimal(row.cents).scaleb(-2)
    rate = files[max(files)].recruitment.hourly_rate if files else 0
    found = [
        payment_of(person, file, is_giver=of_givers, latest_rate=rate)._replace(paid=paid[person.id])
        for person in people
        if (file := files.get(person.study_version))
    ]
    # With no Prolific id at all, this is a rehearsal, or Prolific's ids have changed: neither empties a list.
    real = any(each.platform == "prolific" and not each.foreign for each in found)
    return [each._replace(stray=real and each.foreign) for each in found]


async def _load_givers(db: Database, study: str, mode: Mode) -> list[Person]:
    await find_scope(db, study)
    people = {}
    query = tables.givers.select().filter_by(study=study, mode=mode, account=None)
    for row in await db.rows(query.order_by("created_at")):
        person = Person(row.id, row.study_version, row.created_at, "", row.exit, row.seen_at - row.created_at)
        person.recruit_id, person.waited, person.effort = row.recruit_id, row.waited, row.games
        people[row.id] = person
    games = select(tables.episodes.c.worker, tables.episodes.c.outcome).order_by(tables.episodes.c.created_at)
    for game in await db.rows(games.filter_by(study=study, system_version=giver.VERSION)):
        if game.worker in people:
            people[game.worker].outcomes.append(game.outcome)
    await add_records(db, study, people)
    return list(people.values())


def payment_of(person: Person, file: StudyFile, *, is_giver: bool = False, latest_rate: float = 0) -> Payment:
    """Apply the rules of `file`, the version that the person saw. With no rate there, `latest_rate` holds."""
    terms, summariser = file.recruitment, _summariser(file)
    approve, reason = _approval(person, file, is_giver)
    outcomes = person.outcomes + person.kept
    earned = summariser.bonuses(outcomes, flagged=bool(person.flags)) if approve else 0
    seconds = 0 if reason == "rejected" else _owed_seconds(person, file, is_giver)
    unit = "game" if is_giver else summariser.effort_unit
    screened = person.exit == "screened_out" and not approve and reason != "rejected"
    return Payment(
        person,
        approve,
        reason,
        bonus=_money(terms.screen_out_payment, 1) if screened else _money(terms.bonus, earned),
        owed_seconds=seconds,
        owed=_money(terms.hourly_rate or latest_rate, seconds / 3600),
        effort=f"{person.effort} {unit}{'s' * (person.effort != 1)}" if person.outcomes or is_giver else "",
        platform=terms.platform,
    )


def _summariser(file: StudyFile) -> Summariser[Any]:
    """Load the summariser for the bonus.

    Only the bonus depends on the task, so a study without one can be paid after its task is gone.
    """
    try:
        return summariser_of(file.task)
    except TaskError as error:
        if file.recruitment.bonus:
            raise TaskError(f"the bonuses follow a rule of the study's task, but {error}") from error
        return Summariser()


def _approval(person: Person, file: StudyFile, is_giver: bool) -> tuple[bool, str]:
    """Whether to pay the study's reward, and why."""
    if (decided := person.decision) and decided.decision != "excluded":
        return decided.decision == "approved", decided.decision
    if person.exit == "completed":
        return (False, "no_effort") if "no_effort" in person.flags else (True, "completed")
    # A system's failure in a giver's game is the giver's own.
    for failure in ("platform_failed",) if is_giver else ("system_failed", "platform_failed", "partner_left"):
        if failure in person.outcomes + person.kept:
            return True, failure
    if None in person.kept:
        return True, "partner_withdrew"
    if _put_out(person) and person.outcomes and not is_giver and "no_effort" not in person.flags:
        return True, "kept_waiting"
    if is_giver and file.givers and person.waited >= WHOLE_WAIT * file.givers.waiting_seconds:
        return True, "kept_waiting"
    return False, person.exit or "unfinished"


def _put_out(person: Person) -> bool:
    """Whether they left because the study had no place for them."""
    return person.exit in ("waited_too_long", "study_full")


def _owed_seconds(person: Person, file: StudyFile, is_giver: bool) -> float:
    played = bool(person.outcomes or person.kept)
    if not _put_out(person):
        return person.waited if person.waited >= (SHORT_WAIT_SECONDS if played else NO_WAIT_SECONDS) else 0
    if played or is_giver:
        return person.waited
    # A participant who got no place is also owed for the pages before the wait, but not for hours away.
    return min(max(person.seconds, person.waited), person.waited + file.limits.idle_seconds)


def _money(amount: float, times: float) -> Decimal:
    return (Decimal(str(amount)) * Decimal(str(times))).quantize(ZERO, ROUND_HALF_UP)


async def payment_list(
    db: Database, study: str, kind: ListKind = "csv", mode: Mode = "live", *, of_givers: bool = False
) -> str:
    return as_list(await load_payments(db, study, mode, of_givers=of_givers), kind)


def as_list(payments: list[Payment], kind: ListKind) -> str:
    """`approve` has an id on each line; `bonus` and `waiting` have `id,amount`, as Prolific takes them."""
    if kind != "csv":
        return "".join(payment.line(kind) or "" for payment in payments if payment.listable)
    file = BytesIO()
    CsvWriter(file, PAYMENTS).write([_row(payment) for payment in payments])
    return file.getvalue().decode()


def _row(payment: Payment) -> Values:
    person, decided = payment.person, payment.person.decision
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
        "outcomes": " ".join(payment.outcomes),
        "effort": payment.effort,
        "owed_minutes": round(payment.owed_seconds / 60, 2),
        "owed": str(payment.owed),
        "decision": decided and decided.decision,
        "decision_reason": decided and decided.reason,
        "decided_by": decided and decided.decided_by,
        "approval_paid": "approve" in payment.paid,
        "bonus_paid": str(payment.paid.get("bonus", ZERO)),
        "owed_paid": str(payment.paid.get("waiting", ZERO)),
    }
