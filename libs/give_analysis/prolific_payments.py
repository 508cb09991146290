"""Pays the payment lists through Prolific's API, at most once.

Prolific skips a repeated approval, but pays a repeated bonus again. A bonus is therefore recorded as paid
before it is sent, and the record is taken back only when it is certain that no money moved.
"""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import msgspec
from sqlalchemy.ext.asyncio import AsyncConnection

from give_analysis import payment_lists
from give_analysis.payments import Payment, load_payments
from give_schemas.errors import UserError
from give_schemas.payments import BulkList
from give_schemas.prolific import Quote, Settle, Spend
from give_store.tables import prolific_transfers
from give_studies.prolific import listings, tokens
from give_studies.prolific.client import Client, Listing, NoAnswerError, RefusedError, Submission, money
from give_studies.prolific.listings import Recruiting, check_agreed, quote_key

SETTLING_SECONDS = 1_800
"""Prolific pays "in the following minutes". Before this has passed, a missing bonus proves nothing."""
AWAITING = "AWAITING REVIEW"
_LOCK = "payouts"


@dataclass(frozen=True)
class _Accounts:
    """Our payment list beside Prolific's submissions."""

    group: Recruiting
    client: Client
    listing: Listing
    payments: list[Payment]
    submissions: dict[str | None, list[Submission]]
    """By recruitment id, with an approved one first, and then one that awaits review."""

    def of(self, payment: Payment) -> list[Submission]:
        return self.submissions.get(payment.person.recruit_id, [])

    def unrecorded_cents(self, payment: Payment) -> int:
        """How much more Prolific has paid a person in bonuses than is recorded here. It can be negative."""
        return sum(each.bonus_cents for each in self.of(payment)) - int(sum(payment.paid.values()) * 100)

    def quote(self, summary: str, people: int, cents: float, notes: list[str], *facts: object) -> Quote:
        currency = self.listing.currency_code or ""
        summary = summary.format(
            people=f"{people:,} {'person' if people == 1 else 'people'}",
            total=f"{money(cents)} {currency}".strip(),
        )
        return Quote(
            summary, people, money(cents), currency, quote_key(self.listing.id, summary, facts), notes
        )


async def _accounts(group: Recruiting, client: Client) -> _Accounts:
    listing = await group.listing(client)
    payments = await load_payments(group.db, group.study, of_givers=group.givers)
    found: dict[str | None, list[Submission]] = {}
    every = await client.submissions(listing.id)
    for each in sorted(every, key=lambda s: (s.status != "APPROVED", s.status != AWAITING, s.id)):
        found.setdefault(each.participant_id, []).append(each)
    return _Accounts(group, client, listing, payments, found)


async def spend(group: Recruiting, order: Spend) -> Quote:
    """Price an action. If the order has the key of that same quote, carry it out."""
    if order.action == "publish":
        return await listings.publish(group, order.key)
    async with tokens.client_for(group.db, group.study) as client:
        accounts = await _accounts(group, client)
        if order.action == "approve":
            return await _approve(accounts, order.key)
        return await _pay(accounts, order.action, order.key)


def _notes(groups: Mapping[str, list[Payment]]) -> list[str]:
    return [f"{text}: {payment_lists.names(people)}." for text, people in groups.items() if people]


def _parts(people: list[Payment]) -> list[list[Payment]]:
    size = payment_lists.PROLIFIC_LINES
    return [people[start : start + size] for start in range(0, len(people), size)]


async def _approve(accounts: _Accounts, key: str) -> Quote:
    def status(payment: Payment) -> str:
        return next((each.status for each in accounts.of(payment)), "")

    async def mark(people: Iterable[Payment]) -> None:
        text, group = "\n".join(each.person.id for each in people), accounts.group
        await payment_lists.mark_paid(group.db, group.study, accounts.payments, "approve", text)

    listed = [each for each in accounts.payments if each.line("approve")]
    await mark(each for each in listed if status(each) == "APPROVED")
    awaiting = [each for each in accounts.payments if status(each) == AWAITING]
    due = list({each.person.recruit_id: each for each in awaiting if each.line("approve")}.values())
    notes = _notes(
        {
            "Left out, with no submission that awaits review at Prolific": [
                each for each in listed if status(each) not in ("APPROVED", AWAITING)
            ],
            "Not approved by the study's rules, so review them at Prolific": [
                each for each in awaiting if not each.approve
            ],
            "Marked as paid, but Prolific has not approved them yet": [
                each for each in awaiting if "approve" in each.paid
            ],
        }
    )
    known = {each.person.recruit_id for each in accounts.payments}
    if unknown := [
        id for id, s in accounts.submissions.items() if id not in known and s[0].status == AWAITING
    ]:
        notes.append(f"Awaiting review at Prolific, but unknown or erased here: {len(unknown):,}.")
    summary = "Approve {people}: {total} in rewards, plus Prolific's fees, as agreed when you published."
    summary = summary if due else "Nobody is left to approve."
    ids = [each.person.id for each in due]
    quote = accounts.quote(summary, len(due), len(due) * accounts.listing.reward, notes, ids)
    if key and due:
        check_agreed(quote, key)
        for part in _parts(due):
            await accounts.client.approve([accounts.of(each)[0].id for each in part])
            await mark(part)
    return quote


async def _pay(accounts: _Accounts, kind: BulkList, key: str) -> Quote:
    def cents(payment: Payment) -> int:
        return int((payment.earned(kind) - payment.paid.get(kind, 0)) * 100)

    await _require_settled(accounts)
    listed = [each for each in accounts.payments if each.line(kind)]
    found = [each for each in listed if accounts.of(each)]
    due = [each for each in found if accounts.unrecorded_cents(each) <= 0]
    notes = _notes(
        {
            "Left out, with no submission at Prolific": [each for each in listed if not accounts.of(each)],
            "Left out, since Prolific shows a bonus that is not marked as paid here": [
                each for each in found if accounts.unrecorded_cents(each) > 0
            ],
        }
    )
    bulks = []
    for part in _parts(due):
        lines = {accounts.of(each)[0].id: cents(each) for each in part}
        bulk = await accounts.client.set_up_bonuses(accounts.listing.id, lines)
        if bulk.amount is not None and round(bulk.amount) != (ours := sum(map(cents, part))):
            raise UserError(f"nothing was paid: Prolific read {money(ours)} as {money(bulk.amount)}.")
        bulks.append((bulk, part))
    shares = {each.person.id: cents(each) for each in due}
    summary = f"Pay {money(sum(shares.values()))} to {{people}}: {{total}} with Prolific's fees."
    summary = summary if due else f"Nobody is left to pay on the {kind} list."
    quote = accounts.quote(
        summary, len(due), sum(bulk.total_amount for bulk, _ in bulks), notes, kind, shares
    )
    if key and due:
        check_agreed(quote, key)
        done = 0
        for bulk, part in bulks:
            try:
                await _transfer(accounts, bulk.id, kind, part, {p.person.id: cents(p) for p in part})
            except UserError as error:
                raise UserError(
                    f"{error} Paid before this: {done:,} of {len(due):,}." if done else str(error)
                ) from None
            done += len(part)
    return quote


async def _transfer(
    accounts: _Accounts, id: str, kind: BulkList, people: list[Payment], shares: dict[str, int]
) -> None:
    """Record one bulk bonus, and then send it. Of two callers with the same list, one records it."""
    group = accounts.group
    async with group.db.write(lock=_LOCK) as connection:
        now = await payment_lists.recorded_cents(connection, group.study, kind)
        busy = (await connection.execute(prolific_transfers.select().filter_by(**group.key))).first()
        if busy or any(now.get(each.person.id, 0) != each.paid.get(kind, 0) * 100 for each in people):
            raise UserError(
                "somebody else is paying these people or has just paid them, so this was not sent."
            )
        await _add(connection, group.study, kind, shares)
        row = {
            "id": id,
            "kind": kind,
            "shares": msgspec.json.encode(shares).decode(),
            "created_at": time.time(),
        }
        await connection.execute(prolific_transfers.insert(), group.key | row)
    try:
        await accounts.client.pay_bonuses(id)
    except RefusedError:
        await _close(group, id, paid=False)
        raise
    except NoAnswerError as error:
        raise UserError(f"{error} {_in_doubt(id)}") from None
    await _close(group, id, paid=True)


def _in_doubt(id: str) -> str:
    return (
        f"The bonus payment {id} may have gone through, so its people count as paid. "
        "Try again in a few minutes. If Prolific still does not show it, settle it."
    )


async def _add(connection: AsyncConnection, study: str, kind: BulkList, shares: Mapping[str, int]) -> None:
    now = await payment_lists.recorded_cents(connection, study, kind)
    for person, cents in shares.items():
        total = max(0, now.get(person, 0) + cents)
        await payment_lists.record_cents(connection, study, kind, person, total or None)


async def _close(group: Recruiting, id: str, *, paid: bool) -> None:
    """End the doubt about a transfer. If it was not paid, its people return to the list."""
    async with group.db.write(lock=_LOCK) as connection:
        query = prolific_transfers.delete().filter_by(**group.key, id=id).returning(prolific_transfers)
        if (row := (await connection.execute(query)).first()) and not paid:
            shares = msgspec.json.decode(row.shares, type=dict[str, int])
            await _add(connection, group.study, row.kind, {person: -n for person, n in shares.items()})


def _arrivals(accounts: _Accounts, shares: str) -> list[bool]:
    """Tell, for each person of a transfer, whether Prolific shows all that is recorded as paid to them."""
    people = msgspec.json.decode(shares, type=dict[str, int])
    return [
        any(each.paid.values()) and accounts.unrecorded_cents(each) >= 0
        for each in accounts.payments
        if each.person.id in people
    ]


async def _require_settled(accounts: _Accounts) -> None:
    """Confirm an open transfer by Prolific's submissions, or refuse to pay more."""
    group = accounts.group
    if row := await group.db.row(prolific_transfers.select().filter_by(**group.key)):
        if not all(_arrivals(accounts, row.shares)):
            raise UserError(_in_doubt(row.id))
        await _close(group, row.id, paid=True)


async def settle(group: Recruiting, verdict: Settle) -> None:
    """Record what the researcher has found out about a bonus payment that got no clear answer."""
    if not (row := await group.db.row(prolific_transfers.select().filter_by(**group.key, id=verdict.id))):
        raise UserError(f"no bonus payment with the id {verdict.id!r} is unconfirmed.")
    if not verdict.paid:
        if (wait := row.created_at + SETTLING_SECONDS - time.time()) > 0:
            raise UserError(f"Prolific may still be paying it. Try again in {wait // 60 + 1:.0f} min.")
        async with tokens.client_for(group.db, group.study) as client:
            if any(_arrivals(await _accounts(group, client), row.shares)):
                raise UserError(
                    "Prolific shows bonuses from this payment, so it cannot be settled as unpaid."
                )
    await _close(group, verdict.id, paid=verdict.paid)
