"""`give migrate`, `give backup`, `give erasures` and `give restore`"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
from cyclopts import Parameter

from give.worker import load_system
from give_agents import BASELINES
from give_cli.output import print_json, tell
from give_cli.running import DataFolder, run
from give_files.text import read_text
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.errors import UserError
from give_store import backup as backups
from give_store import systems, tables
from give_store.context import open_context
from give_store.database import open_database

SHORTEST_TOKEN = 32
STREAM = Path("-")
File = Annotated[Path, Parameter(allow_leading_hyphen=True)]


def migrate(*, data: DataFolder = DEFAULT_DATA) -> None:
    """Bring the database up to this version, and admit the baselines in GIVE_BASELINE_TOKENS.

    That variable holds NAME=TOKEN pairs, with spaces between them. A revoked baseline stays revoked.
    """
    pairs = [pair.partition("=")[::2] for pair in os.environ.get("GIVE_BASELINE_TOKENS", "").split()]
    for number, (name, token) in enumerate(pairs, 1):
        if name not in BASELINES or len(token) < SHORTEST_TOKEN:
            raise UserError(
                f"GIVE_BASELINE_TOKENS: pair {number} must be NAME=TOKEN, with one of "
                f"{', '.join(BASELINES)} and a token of {SHORTEST_TOKEN} characters or more."
            )

    async def work() -> None:
        async with open_database(Settings.from_environment(data)) as db:
            revoked = {row.name for row in await db.rows(tables.systems.select()) if row.revoked_at}
            for name, token in pairs:
                if name in revoked:
                    tell(f"{name} has been revoked, and stays so.")
                else:
                    await systems.register(db, name, load_system(name).task)
                    await systems.accept_token(db, name, token)

    run(work())
    run(_rebalance(Settings.from_environment(data)))
    tell("The database is up to date.")


async def _rebalance(settings: Settings) -> None:
    """Move running episodes to their Redis servers, after GIVE_REDIS_URL has gained one."""
    if len(settings.redis_urls) < 2:
        return
    from redis.exceptions import RedisError

    from give_runtime.live.partitioned import PartitionedStore, redis_store

    live = redis_store(settings.redis_urls, settings.namespace)
    assert isinstance(live, PartitionedStore)
    try:
        if moved := await live.rebalance():
            tell(f"Moved {moved:,} running episodes to other Redis servers.")
    except RedisError as error:
        raise UserError(f"every Redis server must be up for this: {error}") from None
    finally:
        await live.close()


def backup(file: File, /) -> None:
    """Write a deployed platform's database to a file. The platform may be running.

    Parameters
    ----------
    file
        A new file, or - for standard output.
    """
    settings = _deployed()
    if file == STREAM and sys.stdout.isatty():
        raise UserError("a backup is not text: redirect it to a file.")
    if file != STREAM and file.exists():
        raise UserError(f"{file} exists. Choose another name.")
    with _draft(None if file == STREAM else file.parent) as draft:
        try:
            run(backups.dump(settings, draft))
        except UserError as error:
            raise UserError(
                f"no backup was written{'' if file == STREAM else f' to {file}'}: {error}"
            ) from None
        if file == STREAM:
            with draft.open("rb") as source:
                shutil.copyfileobj(source, sys.stdout.buffer)
        else:
            draft.rename(file)


def erasures() -> None:
    """Print who has been erased, as random ids, for `give restore --erasures`."""

    async def read() -> backups.Erasures:
        async with open_database(_deployed()) as db:
            return await backups.erasures(db)

    print_json(run(read()))


def restore(file: File, /, *, erasures: Path | None = None) -> None:
    """Replace all data with a backup's. Whoever has been erased since stays erased.

    Stop the services first. Running games are dropped.

    Parameters
    ----------
    file
        What `give backup` wrote, or - for standard input.
    erasures
        What `give erasures` printed. It is needed when the database itself has been lost.
    """
    settings, known = _deployed(), []
    if erasures:
        try:
            known = msgspec.json.decode(read_text(erasures, 1 << 28), type=backups.Erasures).tombstones
        except (msgspec.DecodeError, RecursionError) as error:
            raise UserError(f"{erasures}: this is not what `give erasures` prints: {error}") from None

    async def work(source: Path) -> int:
        async with open_context(settings) as context:
            return await backups.restore(settings, context.db, source, known)

    with _draft(None) as draft:
        if file == STREAM:
            with draft.open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
        erased = run(work(draft if file == STREAM else file.absolute()))
    print(f"Restored. Participants in the backup who have been erased again: {erased}.")


def _deployed() -> Settings:
    if not (settings := Settings.from_environment()).deployed:
        raise UserError("this is for a platform on servers. Stop an embedded one, and copy its data folder.")
    return settings


@contextmanager
def _draft(parent: Path | None) -> Iterator[Path]:
    """An empty file that only its owner can read."""
    try:
        with tempfile.TemporaryDirectory(dir=parent, prefix=".give-") as folder:
            draft = Path(folder, "backup")
            draft.touch(0o600)
            yield draft
    except OSError as error:
        raise UserError(f"cannot write in {parent or tempfile.gettempdir()}: {error.strerror}") from None
