"""`give study prolific`"""

import sys
from getpass import getpass
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from cyclopts import App, Parameter

from give_cli.local import link_root, with_database
from give_cli.output import JsonFlag, print_json, tell
from give_cli.payments import Givers
from give_cli.running import DataFolder
from give_cli.runs.options import Switch
from give_core.terminal import inert
from give_runtime.settings import DEFAULT_DATA
from give_schemas.errors import UserError
from give_schemas.payments import BulkList
from give_schemas.prolific import ProlificDraft, Quote, Settle, Spend
from give_studies.prolific import client, listings, tokens
from give_studies.prolific.listings import Recruiting

Agree = Annotated[
    float | None, Parameter(help="Agree to this total in advance, for scripts. Any other total is refused.")
]

app = App(name="prolific", help="Recruit and pay through Prolific's API.")


@app.command
def token(
    study: str, /, *, forget: Switch = False, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False
) -> None:
    """Store the study's Prolific token, encrypted. It is asked for, or read from standard input.

    Parameters
    ----------
    forget
        Delete the stored token instead.
    """
    if forget:
        had = with_database(data, lambda db: tokens.forget(db, study))
        said = "The token is deleted." if had else f"{study} has no token."
    else:
        client.address()
        secret = getpass("Prolific token: ") if sys.stdin.isatty() else sys.stdin.read()
        with_database(data, lambda db: tokens.store(db, study, secret))
        said = "Prolific accepts the token, and it is stored."
    if json:
        print_json({"has_token": not forget})
    else:
        print(said)


@app.command
def draft(
    study: str,
    /,
    *,
    reward: float,
    minutes: int,
    places: int,
    description: str = "",
    project: str = "",
    filter_set: str = "",
    givers: Givers = False,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Create the draft at Prolific with the study's link and codes, or update it. This costs nothing.

    Parameters
    ----------
    reward
        For each participant, such as 2.50, in the currency of your Prolific workspace.
    minutes
        How long the study takes.
    places
        How many people to recruit.
    description
        What Prolific shows to them. By default the study's introduction.
    project
        The id of a Prolific project.
    filter_set
        The id of a set of screeners that you have saved at Prolific.
    """
    fields = {"reward": reward, "minutes": minutes, "places": places, "description": description}
    try:
        wanted = msgspec.convert(fields | {"project": project, "filter_set": filter_set}, ProlificDraft)
    except msgspec.ValidationError as error:
        problem, _, name = str(error).partition(" - at `$.")
        raise UserError(f"--{name.rstrip('`').replace('_', '-')}: {problem}") from None
    root = link_root(data)
    with_database(data, lambda db: listings.save_draft(Recruiting(db, study, givers), wanted, root))
    status(study, givers=givers, data=data, json=json)


@app.command
def status(
    study: str,
    /,
    *,
    submissions: Switch = False,
    givers: Givers = False,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Show the study's state at Prolific, and count its submissions.

    Parameters
    ----------
    submissions
        List each one, with its status, exit and bonus.
    """
    client.address()
    state = with_database(data, lambda db: listings.state(Recruiting(db, study, givers)))
    if json:
        print_json(state)
        return
    if not (found := state.listing):
        step = "draft" if state.has_token else "token"
        print(f"{study} is not on Prolific yet. The next step is `give study prolific {step} {study}`.")
        return
    lines = [
        f"{study} is {found.status.lower()} at Prolific as {found.id}. "
        f"Places: {found.places:,}, at {found.reward} {found.currency} for {found.minutes} min.",
        *(f"  {name.lower()}: {count:,}" for name, count in found.counts.items()),
    ]
    if submissions:
        lines += [f"{s.participant}  {s.status:<16} {s.exit or '-':<18} {s.bonus}" for s in found.submissions]
    if doubt := state.unconfirmed:
        lines.append(f"Unconfirmed: the bonus payment {doubt.id}, of {doubt.amount} to {doubt.people:,}.")
    print("\n".join(map(inert, lines)))


def _agreed(quote: Quote, agree: float | None) -> bool:
    if agree is not None:
        if agree != float(quote.total):
            raise UserError(f"nothing was spent: the total is {quote.total}, and you agreed to {agree:.2f}.")
        return True
    if not sys.stdin.isatty():
        raise UserError(f"nothing was spent. With no terminal to ask on, add `--agree {quote.total}`.")
    tell("Type yes to spend this:")
    return sys.stdin.readline().strip().lower() == "yes"


def _spend(
    study: str,
    action: Literal["publish"] | BulkList,
    agree: float | None,
    givers: bool,
    data: Path,
    json: bool,
) -> None:
    from give_analysis.prolific_payments import spend

    def send(key: str) -> Quote:
        return with_database(data, lambda db: spend(Recruiting(db, study, givers), Spend(action, key)))

    quote = send("")
    for line in (*quote.notes, quote.summary):
        tell(line)
    spent = bool(quote.people and _agreed(quote, agree) and send(quote.key).people)
    if json:
        print_json({"spent": spent, "quote": quote})
    else:
        print("Prolific has accepted it." if spent else "Nothing was spent.")


@app.command
def publish(
    study: str,
    /,
    *,
    agree: Agree = None,
    givers: Givers = False,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Publish the draft, or resume after a pause. It shows the cost and asks first."""
    _spend(study, "publish", agree, givers, data, json)


@app.command
def pause(
    study: str, /, *, givers: Givers = False, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False
) -> None:
    """Stop Prolific from sending more people. Those who have begun can finish."""
    with_database(data, lambda db: listings.pause(Recruiting(db, study, givers)))
    status(study, givers=givers, data=data, json=json)


@app.command
def pay(
    study: str,
    /,
    *,
    kind: Annotated[BulkList, Parameter(name="--list")],
    agree: Agree = None,
    givers: Givers = False,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Approve submissions or pay bonuses, and mark them as paid. It shows the sum and asks first.

    Parameters
    ----------
    kind
        The list to pay, as in `give study payments`.
    """
    _spend(study, kind, agree, givers, data, json)


@app.command
def settle(
    study: str,
    payment: str,
    verdict: Literal["paid", "unpaid"],
    /,
    *,
    givers: Givers = False,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Record what became of a bonus payment that got no clear answer.

    Parameters
    ----------
    payment
        Its id, as `status` shows it.
    verdict
        What your account at Prolific shows. `unpaid` puts its people back on the list.
    """
    from give_analysis import prolific_payments

    found = Settle(payment, verdict == "paid")
    with_database(data, lambda db: prolific_payments.settle(Recruiting(db, study, givers), found))
    if json:
        print_json(found)
    else:
        print(f"The payment is recorded as {verdict}.")
