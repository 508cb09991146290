"""What an account owns, its transfer to another, and the removal of an account."""

import msgspec
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_schemas.console import Account
from give_schemas.errors import FieldError, UserError
from give_schemas.ownership import Work
from give_schemas.study import Endpoint
from give_store import accounts, tables
from give_store.account_tables import former_names
from give_store.database import Database

_OWNED = (tables.studies.c.id, tables.challenges.c.id, tables.systems.c.name)


async def work_of(db: Database, account: Account) -> Work:
    async with db.read() as connection:
        return await _work(connection, account)


async def _work(connection: AsyncConnection, account: Account) -> Work:
    studies, challenges, systems = [
        list(await connection.scalars(select(key).filter_by(owner=account.id).order_by(key)))
        for key in _OWNED
    ]
    stored = select(tables.systems.c.endpoint).filter_by(owner=account.id, revoked_at=None)
    endpoints = [
        msgspec.json.decode(each, type=Endpoint) for each in await connection.scalars(stored) if each
    ]
    keys = {each.llm.key_variable for each in endpoints if each.llm and each.llm.key_variable}
    return Work(studies, challenges, systems, sorted(keys))


def describe(work: Work) -> str:
    """Describe work as in `studies a, b; systems c`. Empty if there is none."""
    kinds = {"studies": work.studies, "challenges": work.challenges, "systems": work.systems}
    return "; ".join(f"{kind} {', '.join(ids)}" for kind, ids in kinds.items() if ids)


async def transfer(db: Database, account: Account, to: str) -> Work:
    """Move all that an account owns to the account named `to`. Others' studies shared with it do not move."""
    async with db.write(lock="accounts") as connection:
        heir = await accounts.find_in(connection, to)
        if heir is None:
            raise FieldError(("to",), f"there is no account named {to}")
        if heir.id == account.id:
            raise FieldError(("to",), f"{heir.name} has this work already")
        if not heir.researcher:
            raise FieldError(("to",), f"{heir.name} is a team account, which can own nothing")
        if heir.state == "disabled":
            raise FieldError(("to",), f"{heir.name} is disabled")
        work, shared = await _work(connection, account), tables.collaborators
        for key in _OWNED:
            await connection.execute(key.table.update().filter_by(owner=account.id).values(owner=heir.id))
        await connection.execute(
            shared.delete().filter_by(account=heir.id).where(shared.c.study.in_(work.studies))
        )
    return work


async def remove_account(db: Database, account: Account) -> None:
    """Delete an account that owns nothing, with its sessions, tokens, links and memberships."""
    async with db.write(lock="accounts") as connection:
        if work := describe(await _work(connection, account)):
            raise UserError(f"{account.name} still owns work: {work}. Transfer it first.")
        for table in (tables.credentials, tables.collaborators, tables.team_members):
            await connection.execute(table.delete().filter_by(account=account.id))
        await connection.execute(tables.accounts.delete().filter_by(id=account.id))
        if account.researcher:
            await connection.execute(db.insert(former_names).on_conflict_do_nothing(), {"name": account.name})
