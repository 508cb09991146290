"""Stores a study's Prolific token, encrypted and tied to the address that it was given for."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from give_schemas.errors import UserError
from give_store import addresses, studies
from give_store.database import Database
from give_store.tables import prolific_tokens
from give_studies.prolific.client import Client, address, connect


async def store(db: Database, study: str, token: str) -> None:
    """Check a token with Prolific, and keep it in place of any earlier one."""
    if not await studies.get(db, study):
        raise UserError(f"there is no study named {study!r}.")
    if not re.fullmatch(r"[!-~]{8,1000}", token := token.strip().lstrip("\ufeff")):
        raise UserError("that is not a Prolific token: paste the token alone, with no spaces.")
    async with connect(token) as client:
        await client.check_token()
    row = {"encrypted": await addresses.encrypt(db, msgspec.json.encode([address(), token]))}
    async with db.write() as connection:
        insert = db.insert(prolific_tokens).values(study=study, **row)
        await connection.execute(insert.on_conflict_do_update(index_elements=["study"], set_=row))


async def forget(db: Database, study: str) -> bool:
    """Delete the token. Returns whether there was one."""
    async with db.write() as connection:
        return bool((await connection.execute(prolific_tokens.delete().filter_by(study=study))).rowcount)


async def exists(db: Database, study: str) -> bool:
    return bool(await db.row(prolific_tokens.select().filter_by(study=study)))


@asynccontextmanager
async def client_for(db: Database, study: str) -> AsyncIterator[Client]:
    url = address()
    if not (row := await db.row(prolific_tokens.select().filter_by(study=study))):
        raise UserError(f"{study} has no Prolific token. `give study prolific token {study}` stores one.")
    if not (secret := await addresses.decrypt(db, row.encrypted)):
        raise UserError(
            f"the Prolific token cannot be decrypted: restore {addresses.VARIABLE}, or store the token again."
        )
    given_for, token = msgspec.json.decode(secret, type=tuple[str, str])
    if given_for != url:
        raise UserError(f"the Prolific token was given for {given_for}. Store it again to use it at {url}.")
    async with connect(token) as client:
        yield client
