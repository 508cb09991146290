"""The systems that may connect, and their tokens."""

import secrets
import time
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Row, select

from give_runtime.tokens import digest
from give_schemas.errors import UserError
from give_schemas.study import Endpoint
from give_store import addresses
from give_store.database import Database
from give_store.owners import name_in_settings
from give_store.tables import system_tokens, systems, team_systems

_TOKENS = select(system_tokens)
_CONTESTANTS = select(team_systems.c.system)
_ADMITTED = select(systems.c.name, systems.c.task).filter_by(revoked_at=None)
_ENDPOINTS = _ADMITTED.add_columns(
    systems.c.endpoint, name_in_settings(systems.c.owner).label("owner")
).where(systems.c.endpoint.is_not(None))


async def find(db: Database, name: str) -> Row[Any] | None:
    return await db.row(select(systems).filter_by(name=name))


async def register(db: Database, name: str, task: str, *, reinstate: bool = False) -> None:
    async with db.write() as connection:
        new = {"name": name, "task": task, "created_at": time.time()}
        await connection.execute(db.insert(systems).on_conflict_do_nothing(), new)
        known = (await connection.execute(select(systems).filter_by(name=name))).one()
        if known.task != task:
            raise UserError(f"{name} is a system for the task {known.task}, not {task}: choose another name")
        if known.revoked_at and not reinstate:
            raise UserError(f"{name} has been revoked. `give system add {name}` admits it again.")
        if known.revoked_at:  # The new date changes its `local` token too.
            afresh = {"revoked_at": None, "created_at": time.time(), "endpoint": None}
            await connection.execute(systems.update().filter_by(name=name).values(afresh))
            await connection.execute(system_tokens.delete().filter_by(system=name))


async def forget(db: Database, name: str) -> None:
    """Take back the registration of a system that never connected."""
    async with db.write() as connection:
        await connection.execute(system_tokens.delete().filter_by(system=name))
        await connection.execute(systems.delete().filter_by(name=name))


async def issue_token(db: Database, name: str, *, local: bool = False) -> str:
    """A new token, of which only the digest is kept. Workers beside the database share a `local` one."""
    token = "give_" + secrets.token_urlsafe(32)
    if local and (known := await find(db, name)):
        token = "give_" + digest(f"{await db.secret('workers')}:{name}:{known.created_at}")
    async with db.write() as connection:
        row = {"digest": digest(token), "system": name, "created_at": time.time()}
        await connection.execute(db.insert(system_tokens).on_conflict_do_nothing(), row)
    return token


async def accept_token(db: Database, name: str, token: str) -> None:
    """Let in a token that was made elsewhere."""
    async with db.write() as connection:
        row = {"digest": digest(token), "system": name, "created_at": time.time()}
        await connection.execute(db.insert(system_tokens).on_conflict_do_nothing(), row)


async def revoke(db: Database, name: str) -> None:
    async with db.write() as connection:
        result = await connection.execute(
            systems.update().filter_by(name=name).values(revoked_at=time.time())
        )
        if not result.rowcount:
            raise UserError(f"there is no system named {name!r}. `give system list` shows them.")
        await connection.execute(system_tokens.delete().filter_by(system=name))


async def withdraw_tokens(db: Database, name: str) -> None:
    async with db.write() as connection:
        await connection.execute(system_tokens.delete().filter_by(system=name))


class Tokens:
    """All the tokens that were good at one moment."""

    def __init__(self, systems_by_digest: Mapping[str, str]) -> None:
        self._systems = systems_by_digest

    @classmethod
    async def read(cls, db: Database) -> "Tokens":
        return cls({row.digest: row.system for row in await db.rows(_TOKENS)})

    def system_of(self, token: str) -> str | None:
        return self._systems.get(digest(token))


async def note_account(db: Database, name: str, *, exists: bool) -> None:
    async with db.write() as connection:
        await connection.execute(systems.update().filter_by(name=name).values(broker_account=exists))


async def system_of(db: Database, token: str) -> str | None:
    row = await db.row(select(system_tokens.c.system).filter_by(digest=digest(token)))
    return row.system if row else None


async def set_endpoint(db: Database, endpoint: Endpoint) -> None:
    """Have the gateway call a registered system."""
    endpoint = replace(endpoint, url=await addresses.hide(db, endpoint.url))
    async with db.write() as connection:
        data = msgspec.json.encode(endpoint).decode()
        await connection.execute(systems.update().filter_by(name=endpoint.name).values(endpoint=data))


async def endpoints(db: Database) -> dict[str, tuple[Endpoint, str | None]]:
    """Of the systems that the gateway calls, and that have not been revoked, each with its owner.

    The owner is named as the `GIVE_LLM_ACCOUNTS_*` variables list it.
    """
    rows = await db.rows(_ENDPOINTS)
    return {row.name: (msgspec.json.decode(row.endpoint, type=Endpoint), row.owner) for row in rows}


async def contestants(db: Database) -> set[str]:
    """The systems that belong to challenges' teams."""
    return {row.system for row in await db.rows(_CONTESTANTS)}


async def admitted(db: Database) -> dict[str, str]:
    """The task of each system that has not been revoked."""
    return {row.name: row.task for row in await db.rows(_ADMITTED)}
