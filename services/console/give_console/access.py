"""Who is calling, and what is theirs. The guards here stand in front of whole routers."""

from dataclasses import dataclass
from typing import Any, cast

from litestar import Request
from litestar.connection import ASGIConnection
from sqlalchemy import ColumnElement, select

from give_console.attempts import Attempts
from give_console.challenge_kind import BackgroundWork, ChallengeKind
from give_console.concurrency import ConcurrencyLimit
from give_console.jobs import Jobs
from give_console.passwords import Passwords
from give_runtime.http.problems import ProblemError
from give_schemas.console import Account
from give_schemas.study import Study
from give_store import accounts, owners, studies, tables
from give_store.context import Context
from give_store.database import Database

COOKIE = "give_session"
HEADER = "x-give-console"

Connection = ASGIConnection[Any, Any, Any, Any]


@dataclass(frozen=True)
class Console:
    """What every request shares."""

    context: Context
    attempts: Attempts
    passwords: Passwords
    jobs: Jobs
    reading: ConcurrencyLimit
    """For checking studies and uploads."""
    calling: ConcurrencyLimit
    """For calls to researchers' servers."""
    challenge_kinds: dict[str, ChallengeKind]
    """By task."""
    background: list[BackgroundWork]


class Call(Request[Any, Any, Any]):
    """A request, with what the guards have found out."""

    @property
    def console(self) -> Console:
        return cast(Console, self.app.state.console)

    @property
    def db(self) -> Database:
        return self.console.context.db

    @property
    def root(self) -> str:
        return self.console.context.settings.public_url

    @property
    def account(self) -> Account:
        return cast(Account, self.state.account)

    @property
    def entry(self) -> studies.Entry:
        return cast(studies.Entry, self.state.entry)

    async def study(self, version: int | None = None) -> Study:
        if found := await studies.load(self.db, self.entry.id, version or self.entry.version):
            return found
        raise missing("version of the study")


def missing(what: str) -> ProblemError:
    return ProblemError(404, "not_found", f"There is no such {what}.")


def visible_to(account: Account) -> ColumnElement[bool]:
    """The condition on `studies`. Even an administrator sees another's study only when invited."""
    study = tables.studies.c
    shared = study.id.in_(select(tables.collaborators.c.study).filter_by(account=account.id))
    theirs = study.owner.is_not_distinct_from(account.id) | shared
    return theirs | study.owner.is_(None) if account.admin else theirs


async def may_see(db: Database, account: Account, study: str) -> bool:
    return bool(await db.row(select(tables.studies.c.id).filter_by(id=study).where(visible_to(account))))


def may_manage(account: Account, entry: studies.Entry) -> bool:
    return entry.owner == account.id if entry.owner else account.admin


async def collaborators(db: Database, study: str) -> list[str]:
    """The ids of a study's collaborators."""
    return [row.account for row in await db.rows(select(tables.collaborators).filter_by(study=study))]


async def collaborator_names(db: Database, study: str) -> list[str]:
    query = select(owners.name_of(tables.collaborators.c.account)).where(
        tables.collaborators.c.study == study
    )
    return sorted(name for (name,) in await db.rows(query))


def _bearer(connection: Connection) -> str | None:
    """Another scheme, such as a proxy's Basic, is none of the console's business."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def same_site(connection: Connection, _: object) -> None:
    """Another site's page can set neither header, since the console answers no CORS preflight."""
    if not all(
        str(v).isprintable() for v in (*connection.path_params.values(), *connection.query_params.values())
    ):
        raise ProblemError(400, "malformed", "The address holds a control character.")
    if _bearer(connection) is not None:
        return
    foreign = connection.headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    if foreign or (connection.scope.get("method") != "GET" and HEADER not in connection.headers):
        raise ProblemError(403, "cross_site", "Send an API token, or use the console's own pages.")


async def signed_in(connection: Connection, _: object) -> None:
    db, token = connection.app.state.console.context.db, _bearer(connection)
    if token is None:
        account = await accounts.holder(db, "session", connection.cookies.get(COOKIE, ""))
    else:
        account = await accounts.holder(db, "token", token)
    if account is None:
        raise ProblemError(401, "unauthorised", "Please sign in.")
    connection.state.account = account


async def administrator(connection: Connection, _: object) -> None:
    if not connection.state.account.admin:
        raise ProblemError(403, "forbidden", "Only an administrator may do this.")


async def researcher(connection: Connection, _: object) -> None:
    if not connection.state.account.researcher:
        raise ProblemError(403, "forbidden", "A team account has only its teams.")


async def member(connection: Connection, _: object) -> None:
    db, id = connection.app.state.console.context.db, connection.path_params["study"]
    if not (await may_see(db, connection.state.account, id) and (entry := await studies.get(db, id))):
        raise missing("study")
    connection.state.entry = entry
