"""Accounts, and the sessions, API tokens and one-time links that stand for them. Only digests are stored."""

import secrets
import time
from typing import Any, Literal

import msgspec
from sqlalchemy import ColumnElement, Row, Select, false, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_runtime.tokens import digest
from give_schemas.console import Account, AccountName, IssuedToken, OneTimeLink, Token
from give_schemas.errors import FieldError, UserError
from give_store.database import Database
from give_store.owners import ID_PREFIX
from give_store.tables import accounts, credentials

Kind = Literal["session", "token", "link"]

SESSION_SECONDS = 14 * 86_400
LINK_SECONDS = 3 * 86_400
MAX_TOKENS = 50

_ID_CHARS = 16


def _account(row: Row[*tuple[Any, ...]]) -> Account:
    return Account(
        row.name,
        row.admin,
        "disabled" if row.disabled else "active" if row.password else "invited",
        researcher=row.researcher,
        id=row.id,
    )


def _valid(kind: Kind, secret: str) -> ColumnElement[bool]:
    fresh = credentials.c.expires_at.is_(None) | (credentials.c.expires_at > time.time())
    return (credentials.c.digest == digest(secret)) & (credentials.c.kind == kind) & fresh


def _named(name: str) -> Select[*tuple[Any, ...]]:
    return select(accounts).where(accounts.c.name == name.lower() if name.isprintable() else false())


async def find(db: Database, name: str) -> Account | None:
    return _account(row) if (row := await db.row(_named(name))) else None


async def find_in(connection: AsyncConnection, name: str) -> Account | None:
    return _account(row) if (row := (await connection.execute(_named(name))).first()) else None


async def _id_of(connection: AsyncConnection, name: str) -> str:
    if account := await find_in(connection, name):
        return account.id
    raise UserError(f"there is no account named {name!r}.")


async def everyone(db: Database) -> list[Account]:
    return [_account(row) for row in await db.rows(select(accounts).order_by("name"))]


async def password_of(db: Database, name: str) -> str | None:
    row = await db.row(_named(name))
    return row.password if row and not row.disabled else None


async def holder(db: Database, kind: Kind, secret: str) -> Account | None:
    query = (
        select(accounts).filter_by(disabled=False).join(credentials, credentials.c.account == accounts.c.id)
    )
    return _account(row) if (row := await db.row(query.where(_valid(kind, secret)))) else None


async def add(db: Database, name: str, *, admin: bool = False) -> str:
    """Make an account, and return its id. It cannot be used until a one-time link has given it a password."""
    async with db.write(lock="accounts") as connection:
        return await add_in(db, connection, name.lower(), admin)


async def invite(db: Database, name: str, root: str, *, admin: bool = False) -> OneTimeLink:
    """Make an account, and the link that sets its password. The first account is always an administrator."""
    await add(db, name, admin=admin or not await everyone(db))
    return await issue_link(db, name, root)


async def add_in(
    db: Database, connection: AsyncConnection, name: str, admin: bool, team_password: str | None = None
) -> str:
    """Make an account, and return its id. With the hash of a `team_password`, it is a team account."""
    try:
        msgspec.convert(name, AccountName)
    except msgspec.ValidationError:
        raise FieldError(("name",), "an account's name has up to 100 letters, digits and _.+@-") from None
    id = ID_PREFIX + secrets.token_hex(8)
    row = {"id": id, "name": name, "admin": admin, "disabled": False, "created_at": time.time()}
    row |= {"researcher": team_password is None, "password": team_password}
    new = db.insert(accounts).on_conflict_do_nothing().returning(accounts.c.name)
    if not await connection.scalar(new, row):
        raise FieldError(("name",), f"there is an account named {name} already")
    return id


async def change(db: Database, name: str, *, admin: bool, disabled: bool, promote: bool = False) -> None:
    """Set an account's rights. `admin` and `promote` each make a team account a researcher's, for good."""
    values = {"admin": admin, "disabled": disabled} | ({"researcher": True} if admin or promote else {})
    async with db.write(lock="accounts") as connection:
        id = await _id_of(connection, name)
        await connection.execute(accounts.update().filter_by(id=id).values(values))
        if disabled:
            await connection.execute(credentials.delete().filter_by(account=id))


async def _issue(
    connection: AsyncConnection, kind: Kind, id: str | None, seconds: float | None, label: str = ""
) -> str:
    secret, now = ("give_api_" if kind == "token" else "") + secrets.token_urlsafe(32), time.time()
    row = {"digest": digest(secret), "kind": kind, "account": id, "label": label, "created_at": now}
    await connection.execute(credentials.insert(), row | {"expires_at": seconds and now + seconds})
    return secret


async def start_session(db: Database, name: str) -> str:
    async with db.write() as connection:
        return await _issue(connection, "session", await _id_of(connection, name), SESSION_SECONDS)


async def end_session(db: Database, secret: str) -> None:
    async with db.write() as connection:
        await connection.execute(credentials.delete().where(_valid("session", secret)))


async def issue_token(db: Database, name: str, label: str) -> IssuedToken:
    if len(await tokens(db, name)) >= MAX_TOKENS:
        raise UserError(f"an account may have {MAX_TOKENS} tokens. Revoke one first.")
    if not label.isprintable():
        raise FieldError(("label",), "a label is one line of text")
    async with db.write() as connection:
        secret = await _issue(connection, "token", await _id_of(connection, name), None, label)
    return IssuedToken(digest(secret)[:_ID_CHARS], label, time.time(), secret)


def _tokens_of(name: str) -> ColumnElement[bool]:
    return (credentials.c.kind == "token") & credentials.c.account.in_(
        select(accounts.c.id).filter_by(name=name)
    )


async def tokens(db: Database, name: str) -> list[Token]:
    rows = await db.rows(select(credentials).where(_tokens_of(name)).order_by("created_at"))
    return [Token(row.digest[:_ID_CHARS], row.label, row.created_at) for row in rows]


async def revoke_token(db: Database, name: str, id: str) -> bool:
    query = credentials.delete().where(_tokens_of(name))
    async with db.write() as connection:
        done = await connection.execute(query.where(func.substr(credentials.c.digest, 1, _ID_CHARS) == id))
    return bool(done.rowcount)


async def issue_link(db: Database, name: str | None, root: str = "") -> OneTimeLink:
    """Make a link that sets an account's password, or makes the first account. Earlier links stop working."""
    async with db.write(lock="accounts") as connection:
        id = None if name is None else await _id_of(connection, name)
        await connection.execute(credentials.delete().filter_by(kind="link", account=id))
        key = await _issue(connection, "link", id, LINK_SECONDS)
    return OneTimeLink(f"{root and root + '/'}console/welcome#{key}", time.time() + LINK_SECONDS)


async def read_link(db: Database, key: str) -> tuple[bool, str | None]:
    """Whether a link is still good, and whose it is."""
    links = credentials.outerjoin(accounts, credentials.c.account == accounts.c.id)
    row = await db.row(select(accounts.c.name).select_from(links).where(_valid("link", key)))
    return row is not None, row.name if row else None


async def redeem(db: Database, key: str, password: str, chosen_name: str | None) -> str | None:
    """Use a link up, and return the account's name; or None if the link is no longer good."""
    async with db.write(lock="accounts") as connection:
        taken = credentials.delete().where(_valid("link", key)).returning(credentials.c.account)
        if (link := (await connection.execute(taken)).first()) is None:
            return None
        if (id := link.account) is None:
            if not chosen_name:
                raise FieldError(("name",), "Choose a name for the account.")
            id = await add_in(db, connection, chosen_name.lower(), admin=True)
        await _set_password(connection, id, password)
        await connection.execute(credentials.delete().filter_by(kind="link", account=None))
        name: str | None = await connection.scalar(select(accounts.c.name).filter_by(id=id))
    return name


async def set_password(db: Database, name: str, password: str) -> None:
    async with db.write(lock="accounts") as connection:
        await _set_password(connection, await _id_of(connection, name), password)


async def _set_password(connection: AsyncConnection, id: str, password: str) -> None:
    await connection.execute(accounts.update().filter_by(id=id).values(password=password))
    await connection.execute(credentials.delete().filter_by(account=id).where(credentials.c.kind != "token"))


async def forget_expired(db: Database) -> None:
    async with db.write() as connection:
        await connection.execute(credentials.delete().where(credentials.c.expires_at < time.time()))
