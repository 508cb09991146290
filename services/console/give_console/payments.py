"""The routes for payment lists, and for decisions about one person."""

from typing import Literal

import msgspec
from litestar import delete, get, post, put
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import Stream

from give_console.access import Call
from give_console.jobs import Job
from give_console.results import Counted, download
from give_schemas.payments import Decide, Decision, Marked, MarkPaid, Payroll
from give_store import decisions


@get("/payments")
async def payments(
    request: Call,
    list: FromQuery[Literal["all", "approve", "bonus", "waiting"]] = "all",
    mode: FromQuery[Counted] = "live",
    givers: FromQuery[bool] = False,
) -> Stream:
    """Gives a payment list: the players', or with `givers` the recruited instruction givers'."""
    job = Job("payments", request.entry.id, mode, list, givers=givers)
    return await download(request, job, f"{'giver-' * givers}payments-{list}", "csv")


@get("/payroll")
async def read_payroll(
    request: Call, mode: FromQuery[Counted] = "live", givers: FromQuery[bool] = False
) -> Payroll:
    """Everybody's pay with its reason, and the lists of what is still to be paid."""
    with await request.console.jobs.run(Job("payroll", request.entry.id, mode, givers=givers)) as result:
        return msgspec.json.decode(result.read(), type=Payroll)


@post("/payouts", status_code=200)
async def mark_paid(
    request: Call,
    data: JSONBody[MarkPaid],
    mode: FromQuery[Counted] = "live",
    givers: FromQuery[bool] = False,
) -> Marked:
    """Record the lines of a list as paid, so that no later list repeats them."""
    job = Job("paid", request.entry.id, mode, givers=givers, paid=data)
    with await request.console.jobs.run(job) as result:
        return msgspec.json.decode(result.read(), type=Marked)


@get("/decisions")
async def list_decisions(request: Call) -> dict[str, Decision]:
    """Lists the decisions about people, by the id of the participation or the giver."""
    return await decisions.of_study(request.db, request.entry.id)


@put("/decisions/{person:str}")
async def decide(request: Call, person: FromPath[str], data: JSONBody[Decide]) -> Decision:
    """Approve, reject or exclude a participation or a giver, in place of any earlier decision."""
    by = request.account.name
    return await decisions.decide(request.db, request.entry.id, person, data.decision, data.reason, by)


@delete("/decisions/{person:str}")
async def undecide(request: Call, person: FromPath[str]) -> None:
    await decisions.clear(request.db, request.entry.id, person)


ROUTES = [payments, read_payroll, mark_paid, list_decisions, decide, undecide]
