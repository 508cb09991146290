"""Keeps the credentials in systems' addresses out of stored documents.

Each is replaced by a reference, `hidden-ID`. The table `secrets` holds its value, encrypted, together with
the server that it was given for, so a reference is of no use in any other address.
"""

import base64
import hashlib
import json
import os
import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from sqlalchemy import Connection, select

from give_schemas.errors import FieldError, UserError
from give_schemas.study import Endpoint, StudyFile
from give_store import tables
from give_store.database import Database

if TYPE_CHECKING:
    from cryptography.fernet import MultiFernet

VARIABLE = "GIVE_SECRET_KEY"
MIN_KEY_CHARS = 32
KEY_FILE = "secret.key"
KEY_ROW = "key for addresses"
"""In `secrets`, while a deployed installation has no `VARIABLE`."""
LONGEST_PLAIN_VALUE = 11
"""A longer value in a query is hidden, whatever its name."""

_LOCK = "addresses"
_REFERENCE = re.compile(r"hidden-[0-9a-f]{12}")
_SECRET_NAME = re.compile(r"key|token|secret|pass|pw|auth|sig|code|cred|jwt|session|user|^.?$", re.IGNORECASE)
_ADDRESS = re.compile(r"([^/]*//)(?:([^/?#]*)@)?([^?#]*)(?:\?([^#]*))?(.*)", re.DOTALL)
_secrets = tables.secrets


async def hide(db: Database, url: str, *, store: bool = True) -> str:
    """The address as it may be stored. The same address always gives the same result. Raises `UserError`.

    Without `store`, a credential that is new stays as it is. The result can be compared with stored ones.
    """
    if _swap(url, lambda *_: "") == url:
        return url
    async with db.write(lock=_LOCK) as connection:
        hidden = await connection.run_sync(hide_in, url, store)
        await connection.run_sync(_reveal_in, hidden)  # A reference that cannot work is refused now.
        return hidden


async def hide_in_study(db: Database, file: StudyFile, *, store: bool = True) -> StudyFile:
    systems = list(file.systems)
    for index, system in enumerate(systems):
        if isinstance(system, Endpoint):
            try:
                systems[index] = replace(system, url=await hide(db, system.url, store=store))
            except UserError as error:
                raise FieldError(("systems", index, "url"), str(error)) from None
    return replace(file, systems=tuple(systems))


async def reveal(db: Database, url: str) -> str:
    """The address as it is to be called. Raises `UserError`."""
    if not _REFERENCE.search(url):
        return url
    async with db.read() as connection:
        return await connection.run_sync(_reveal_in, url)


async def adopt_key(db: Database) -> None:
    """Once `VARIABLE` is set, encrypt everything with it, and delete the key that the database held."""
    if os.environ.get(VARIABLE, "").strip() and await db.row(select(_secrets).filter_by(name=KEY_ROW)):
        async with db.write(lock=_LOCK) as connection:
            await connection.run_sync(_adopt_key_in)


def hide_in(connection: Connection, url: str, store: bool = True) -> str:
    """`hide`, inside a transaction."""

    def reference(server: str, value: str) -> str:
        if _REFERENCE.fullmatch(value):
            return value
        cipher = _cipher(connection, create=store)
        for name, known in _stored(connection, cipher).items():
            if known == [server, value]:
                return name
        if not store:
            return value
        name = f"hidden-{secrets.token_hex(6)}"
        token = cipher.encrypt(json.dumps([server, value]).encode()).decode()
        connection.execute(_secrets.insert(), {"name": name, "value": token})
        return name

    return _swap(url, reference)


def _reveal_in(connection: Connection, url: str) -> str:
    def value_of(server: str, name: str) -> str:
        if not _REFERENCE.fullmatch(name):
            return name
        known = _stored(connection, _cipher(connection), name).get(name)
        if known is None:
            raise UserError(
                f"{name} stands for a credential that this installation does not have or cannot decrypt. "
                f"Write the real one in its place, or restore {VARIABLE} or the data folder's {KEY_FILE}"
            )
        if known[0] != server:
            raise UserError(f"{name} stands for a credential of another address: write the real one instead")
        return known[1]

    return _swap(url, value_of)


async def encrypt(db: Database, secret: bytes) -> str:
    """Encrypt another secret with the addresses' key. `_adopt_key_in` must know where it is stored."""
    async with db.write(lock=_LOCK) as connection:
        return (await connection.run_sync(_cipher, create=True)).encrypt(secret).decode()


async def decrypt(db: Database, encrypted: str) -> bytes | None:
    """Undo `encrypt`. Returns None if the key has changed."""
    async with db.read() as connection:
        return await connection.run_sync(_decrypt, encrypted)


def _swap(url: str, change: Callable[[str, str], str]) -> str:
    """Replace each credential by `change(server, credential)`, and keep every other character."""
    if not (found := _ADDRESS.fullmatch(url)):
        return url
    scheme, login, place, query, rest = found.groups()
    server = scheme + place

    def parameter(text: str) -> str:
        name, equals, value = text.partition("=") if "=" in text else ("", "", text)
        is_secret = value and (_SECRET_NAME.search(name) or len(value) > LONGEST_PLAIN_VALUE)
        return name + equals + change(server, value) if is_secret else text

    login = "" if login is None else f"{login and change(server, login)}@"
    query = "" if query is None else "?" + "&".join(map(parameter, query.split("&")))
    return f"{scheme}{login}{place}{query}{rest}"


def _stored(connection: Connection, cipher: "MultiFernet", name: str = "hidden-%") -> dict[str, list[str]]:
    """The server and the value of each reference that can be decrypted."""
    from cryptography.fernet import InvalidToken

    found = {}
    for row in connection.execute(select(_secrets).where(_secrets.c.name.like(name))).all():
        try:
            found[row.name] = json.loads(cipher.decrypt(row.value))
        except InvalidToken:
            continue
    return found


def _adopt_key_in(connection: Connection) -> None:
    cipher = _cipher(connection)
    for name, known in _stored(connection, cipher).items():
        token = cipher.encrypt(json.dumps(known).encode()).decode()
        connection.execute(_secrets.update().filter_by(name=name).values(value=token))
    for row in connection.execute(select(tokens := tables.prolific_tokens)).all():
        if text := _decrypt(connection, row.encrypted):
            token = cipher.encrypt(text).decode()
            connection.execute(tokens.update().filter_by(study=row.study).values(encrypted=token))
    connection.execute(_secrets.delete().filter_by(name=KEY_ROW))


def _decrypt(connection: Connection, encrypted: str) -> bytes | None:
    from cryptography.fernet import InvalidToken

    try:
        return _cipher(connection).decrypt(encrypted)
    except InvalidToken:
        return None


def _cipher(connection: Connection, *, create: bool = False) -> "MultiFernet":
    """Encrypts with `VARIABLE` if that is set, and decrypts with the installation's own key as well."""
    from cryptography.fernet import Fernet, MultiFernet

    given = os.environ.get(VARIABLE, "").strip()
    if 0 < len(given) < MIN_KEY_CHARS:
        raise UserError(f"{VARIABLE} needs at least {MIN_KEY_CHARS} random characters")
    keys = [key for key in (given, _own_key(connection, create=create and not given)) if key]
    # With no key at all, a random one decrypts nothing.
    digests = [hashlib.sha256(key.encode()).digest() for key in keys or [secrets.token_hex()]]
    return MultiFernet([Fernet(base64.urlsafe_b64encode(digest)) for digest in digests])


def _own_key(connection: Connection, *, create: bool) -> str:
    """The embedded form's is a file beside the database. Replicas share no folder, so theirs is a row."""
    if connection.dialect.name != "sqlite":
        key = connection.scalar(select(_secrets.c.value).filter_by(name=KEY_ROW))
        if create and not key:
            connection.execute(_secrets.insert(), {"name": KEY_ROW, "value": (key := secrets.token_hex())})
        return key or ""
    path = Path(connection.engine.url.database or "").with_name(KEY_FILE)
    try:
        key = path.read_text().strip() if path.exists() else ""
        if create and not key:  # The caller's transaction keeps other processes out.
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
                print(key := secrets.token_hex(), file=file, flush=True)
                os.fsync(file.fileno())
    except OSError as error:
        raise UserError(f"cannot use the key in {path}: {error.strerror}") from None
    return key
