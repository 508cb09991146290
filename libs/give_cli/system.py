"""`give system`"""

from typing import Any

import msgspec
from cyclopts import App
from sqlalchemy import select

from give_cli.output import JsonFlag, print_json
from give_cli.running import DataFolder, run
from give_runtime.db import systems, tables
from give_runtime.db.database import open_database
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.base import Name
from give_schemas.errors import UserError
from give_tasks.registry import TASKS

app = App(name="system", help="Manage the systems that may connect.")


@app.command
def add(name: str, /, *, task: str = "hunt", data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Admit a system, and print a new token for its workers. Its earlier tokens stay valid."""
    try:
        msgspec.convert(name, Name)
    except msgspec.ValidationError:
        raise UserError(
            f"{name!r} cannot be a system's name: use up to 48 letters, digits, `-` and `_`."
        ) from None
    if task not in TASKS:
        raise UserError(f"there is no task named {task!r}: use one of {', '.join(TASKS)}.")

    async def admit() -> str:
        async with open_database(Settings.from_environment(data)) as db:
            await systems.register(db, name, task, reinstate=True)
            return await systems.issue_token(db, name)

    token = run(admit())
    if json:
        print_json({"name": name, "task": task, "token": token})
    else:
        print(f"{name} may connect. Its token is shown only now:\n")
        print(f"  GIVE_TOKEN={token} give worker FILE.py:CLASS --name {name} --url PLATFORM_ADDRESS")


@app.command(name="list")
def list_systems(*, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Show the systems that have been admitted."""

    async def read() -> list[dict[str, Any]]:
        async with open_database(Settings.from_environment(data)) as db:
            rows = await db.rows(select(tables.systems).order_by("name"))
        return [{"name": row.name, "task": row.task, "revoked": row.revoked_at is not None} for row in rows]

    found = run(read())
    if json:
        print_json({"systems": found})
        return
    for system in found:
        print(f"{system['name']:24} {system['task']:12} {'revoked' if system['revoked'] else 'admitted'}")
    if not found:
        print("There are no systems yet. `give system add NAME` admits one.")


@app.command
def revoke(name: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Cut a system off. Its tokens stop working, and its running episodes end as `system_failed`."""

    async def cut_off() -> None:
        async with open_database(Settings.from_environment(data)) as db:
            await systems.revoke(db, name)

    run(cut_off())
    if json:
        print_json({"name": name, "revoked": True})
    else:
        print(f"{name} has been revoked.")
