"""`give system`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from cyclopts import App, Parameter
from sqlalchemy import select

from give_cli.llm import NO_OPTIONS, LlmOptions
from give_cli.output import JsonFlag, print_json, tell
from give_cli.running import DataFolder, run
from give_core.terminal import inert
from give_plugins.registry import task_names, task_spec
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.base import Name
from give_schemas.errors import UserError
from give_schemas.study import DEFAULT_SERVER_TASK, DEFAULT_TASK, Endpoint
from give_store import credentials, endpoints, systems, tables
from give_store.database import open_database

if TYPE_CHECKING:
    from give.http import Check

app = App(name="system", help="Manage the systems that may connect.")


@app.command
def add(
    name: str,
    /,
    *,
    task: str | None = None,
    url: str | None = None,
    capacity: int | None = None,
    replace: Annotated[bool, Parameter(negative="")] = False,
    llm: LlmOptions = NO_OPTIONS,
    key_variable: Annotated[str | None, Parameter(group="Language model")] = None,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Admit a system, and print new credentials for its workers.

    Parameters
    ----------
    name
        The name that studies know it by.
    task
        By default hunt, or dialog for a DialPort server.
    url
        The address of a DialPort server, of an HTTP server for an automatic --task, or with --model of an
        OpenAI-compatible one. The gateway calls it, so it needs no worker and no token.
    capacity
        With --url, how many episodes the server may be given at once. By default 20.
    key_variable
        Which of the gateway's GIVE_LLM_KEY_… variables holds the model's key.
    replace
        Cut off the workers that use earlier credentials. Otherwise earlier tokens stay valid.
    """
    options = llm.given(key_variable=key_variable)
    if options and not (url and llm.model):
        raise UserError("a language model needs both --url and --model.")
    task = task or (DEFAULT_TASK if url is None or options else DEFAULT_SERVER_TASK)
    try:
        msgspec.convert(name, Name)
    except msgspec.ValidationError:
        raise UserError(
            f"{name!r} cannot be a system's name: use up to 48 letters, digits, `-` and `_`."
        ) from None
    if task not in task_names():
        raise UserError(f"there is no task named {task!r}: use one of {', '.join(task_names())}.")
    if url is not None:
        _add_endpoint(name, task, url, capacity, options, data, json)
        return
    if capacity is not None:
        raise UserError("--capacity goes with --url. A worker announces its own: see `give worker --help`.")

    settings = Settings.from_environment(data)

    async def admit() -> credentials.Credentials:
        async with open_database(settings) as db:
            return await credentials.issue(db, settings, name, task, replace=replace)

    issued = run(admit())
    if json:
        print_json(msgspec.to_builtins(issued))
        return
    commands = issued.commands()
    print(f"{name} may connect. Send its team the following, which is shown only now.")
    print(f"\nOver the WebSocket:\n\n  {commands['websocket']}\n")
    if "queue" in commands:
        print(f"Or from RabbitMQ, where any earlier password no longer works:\n\n  {commands['queue']}\n")
    print("FILE.py:CLASS stands for the team's system.")
    if not issued.url:
        print("Put the platform's address for PLATFORM_ADDRESS, or set GIVE_PUBLIC_URL to have it printed.")
    if issued.note:
        print(issued.note)


def _add_endpoint(
    name: str, task: str, url: str, capacity: int | None, options: dict[str, str], data: Path, json: bool
) -> None:
    from give.http import AddressPolicy, server_protocol, shown

    protocol = server_protocol(task)
    address = shown(protocol.address(url))
    model: dict[str, object] = {}
    if options:
        from give.llm import Client, llm_system, make_settings

        settings = make_settings(options)
        version = llm_system(task, Client(url, settings)).version
        model = {"protocol": "openai", "llm": settings}
    else:  # This refuses a task that no server can play.
        protocol.system(url, AddressPolicy.from_environment(deployed=False), task)
    try:
        limit = {} if capacity is None else {"capacity": capacity}
        endpoint = msgspec.convert({"name": name, "url": url, **limit, **model}, Endpoint)
    except msgspec.ValidationError:
        raise UserError("--capacity must be from 1 to 1,000, and --url at most 2,000 characters.") from None

    async def admit() -> None:
        async with open_database(Settings.from_environment(data)) as db:
            await systems.register(db, name, task, reinstate=True)
            async with db.read() as connection:
                if live := await endpoints.studies_using(connection, name, endpoints.LIVE):
                    tell(
                        f"Note: {name} is in launched studies ({', '.join(live)}). A new address, model or "
                        "prompt is a new version, which nobody gets while a study pins the old one."
                    )
            await systems.set_endpoint(db, endpoint)

    run(admit())
    if json:
        print_json({"name": name, "task": task, "url": address, "capacity": endpoint.capacity})
    elif options:
        print(f"The gateway will call {name} at {address}, as version {version}.")
    else:
        trial = "give system check ADDRESS" + f" --task {task}" * (task != DEFAULT_SERVER_TASK)
        trial = trial if task_spec(task).server else f"give task run {task} --system {name}"
        print(f"The gateway will call {name} at {address}. `{trial}` tries it.")


@app.command
def check(
    url: str, /, *, task: str = DEFAULT_SERVER_TASK, timeout_seconds: float = 30, json: JsonFlag = False
) -> None:
    """Try a system's server, and say what is wrong with it. A DialPort server has a short conversation.

    Parameters
    ----------
    url
        What comes before /init, such as http://localhost:3000.
    task
        The task whose protocol the server speaks.
    timeout_seconds
        How many seconds each reply may take.
    """
    from give.http import AddressPolicy, server_protocol

    if not 0 < timeout_seconds <= 3_600:
        raise UserError(f"--timeout-seconds must be more than 0 and at most 3600, not {timeout_seconds:g}.")
    policy = AddressPolicy.from_environment(deployed=Settings.from_environment().deployed)
    result = run(server_protocol(task).check(url, policy, task, timeout_seconds))
    if json:
        print_json(msgspec.to_builtins(result))
    else:
        _print_check(result)
    if not result.ok:
        sys.exit(1)


def _print_check(result: "Check") -> None:
    for step in result.steps:
        if step.sent is not None:
            print(f"  you:    {step.sent}")
        if step.reply is not None:
            print(inert(f"  system: {step.reply or '(nothing)'}  [{step.path}, {step.seconds:.2f} s]"))
    for warning in result.warnings:
        print(inert(f"Warning: {warning}"))
    if result.ok:
        version = f" It reports version {result.version}." if result.version else ""
        print(inert(f"{result.url} works.{version}"))
    else:
        print(inert(f"{result.url or 'This'} does not work: {result.problem}"))


@app.command(name="list")
def list_systems(*, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Show the systems that have been admitted."""

    async def read() -> list[dict[str, Any]]:
        async with open_database(Settings.from_environment(data)) as db:
            rows = await db.rows(select(tables.systems).order_by("name"))
        return [
            {
                "name": row.name,
                "task": row.task,
                "revoked": row.revoked_at is not None,
                "broker_account": bool(row.broker_account),
            }
            for row in rows
        ]

    found = run(read())
    if json:
        print_json({"systems": found})
        return
    for system in found:
        state = "revoked" if system["revoked"] else "admitted"
        account = ", with a RabbitMQ account" if system["broker_account"] else ""
        print(f"{system['name']:24} {system['task']:12} {state}{account}")
    if not found:
        print("There are no systems yet. `give system add NAME` admits one.")


@app.command
def revoke(name: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Cut a system off. Its credentials stop working, and its episodes end as `system_failed`."""

    async def cut_off() -> None:
        settings = Settings.from_environment(data)
        async with open_database(settings) as db:
            await credentials.revoke(db, settings, name)

    run(cut_off())
    if json:
        print_json({"name": name, "revoked": True})
    else:
        print(f"{name} has been revoked.")
