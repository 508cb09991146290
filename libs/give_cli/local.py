"""A worker that can reach the platform's own database needs no credentials from anybody."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from filelock import Timeout

from give_cli.running import run
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store import systems
from give_store.context import folder_lock
from give_store.database import Database, open_database

T = TypeVar("T")


def with_database(data: Path, work: Callable[[Database], Awaitable[T]], *, create: bool = False) -> T:
    async def main() -> T:
        async with open_database(Settings.from_environment(data), create=create) as db:
            return await work(db)

    return run(main())


def address_file(settings: Settings) -> Path:
    return settings.data / "platform.json"


def running_address(settings: Settings) -> str | None:
    """Where the embedded platform in this data folder is listening, if it is running."""
    if not address_file(settings).exists():
        return None
    try:
        with folder_lock(settings):
            return None
    except Timeout:
        return str(json.loads(address_file(settings).read_text())["url"])


def link_root(data: Path) -> str:
    """What goes in front of a path to make a link, or nothing if the platform's address is unknown."""
    settings = Settings.from_environment(data)
    return settings.public_url or (not settings.deployed and running_address(settings)) or ""


async def register_system(name: str, task: str) -> None:
    async with open_database(Settings.from_environment()) as db:
        await systems.register(db, name, task)


async def local_credentials(data: Path, name: str, task: str) -> tuple[str, str]:
    """The embedded platform's address, and a token for it."""
    settings = Settings(data=data)
    if (url := running_address(settings)) is None:
        raise UserError(
            f"no platform is running in {data}. Start one with `give demo` or `give serve all`, "
            "or name one with --data, --url or GIVE_AMQP_URL."
        )
    async with open_database(settings) as db:
        await systems.register(db, name, task)
        return url, await systems.issue_token(db, name, local=True)
