"""`give worker`: serve a system to a running platform."""

import asyncio
import os
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from give.worker import (
    LLM,
    Link,
    WorkerOptions,
    WorkerProcess,
    exit_if_blocked,
    load_prepared,
    set_up_logging,
)
from give_cli import llm
from give_cli.running import run
from give_schemas.errors import UserError


def worker(
    system: str,
    /,
    *,
    name: str | None = None,
    url: Annotated[str | None, Parameter(env_var="GIVE_URL")] = None,
    token: Annotated[str | None, Parameter(env_var="GIVE_TOKEN", allow_leading_hyphen=True)] = None,
    ca_file: Annotated[Path | None, Parameter(env_var="GIVE_CA_FILE")] = None,
    capacity: int = 100,
    threads: Annotated[bool, Parameter(negative="")] = False,
    dialport: int | None = None,
    host: str = "127.0.0.1",
    data: Path = Path(".give"),
    task: str | None = None,
    base_url: Annotated[str | None, Parameter(group="Language model")] = None,
    model: llm.LlmOptions = llm.NO_OPTIONS,
    leave_with_parent: Annotated[bool, Parameter(negative="", show=False)] = False,
    private: Annotated[str, Parameter(show=False)] = "",
) -> None:
    """Serve a system to a running platform.

    Parameters
    ----------
    system
        A baseline's name, llm, module:Class, file.py:Class, or the address of a server.
    name
        The name that studies know it by. By default the class's: MyGuide is my-guide.
    url
        The platform's address. Without it the worker uses GIVE_AMQP_URL, or else the platform in --data.
    token
        The system's token, from `give system add`.
    ca_file
        The certificate of the authority that signed the platform's, if it is not a public one.
    capacity
        How many episodes to serve at once.
    threads
        Give each episode its own thread, for a system that makes blocking calls.
    dialport
        Serve a DialogSystem as a DialPort server on this port, and connect to no platform.
    host
        With --dialport, the address to listen on.
    data
        The data folder of a platform that runs on this machine.
    task
        What llm or a server plays, or the task whose baseline is meant. By default llm plays the hunt, and a
        server the dialog, by DialPort.
    base_url
        The model's address, such as http://localhost:8080/v1. Its key is read from GIVE_LLM_KEY.
    leave_with_parent
        Leave at once when standard input closes.
    private
        Serve one run, under this id. The worker announces no capacity, so no study gives it an episode.
    """
    if dialport is not None:
        _check_dialport(system, threads)
    options = WorkerOptions(
        system=system,
        name=name,
        task=task,
        url=url,
        token=token,
        ca_file=ca_file,
        capacity=capacity,
        threads=threads,
        llm=model.given(url=base_url),
        private=private,
        leave_with_parent=leave_with_parent,
    )
    if dialport is not None:
        _serve_dialport(options, host, dialport)
        return
    link = options.link()
    process = WorkerProcess(options)

    async def serve() -> None:
        if link is None:
            await process.serve(await _local_link(options, process.system.task, data))
            return
        if not url and os.environ.get("GIVE_DATABASE_URL"):
            from give_cli.local import register_system

            await register_system(options.served_as, process.system.task)
        await process.serve(link)

    if sys.platform == "win32":
        asyncio.run(serve())
    else:
        import uvloop

        uvloop.run(serve())


def _check_dialport(system: str, threads: bool) -> None:
    if system == LLM:
        raise UserError("--dialport serves a class: derive one from give.llm.LlmDialog")
    if "://" in system:
        raise UserError("--dialport serves a class, and this is already the address of a server")
    if threads:
        raise UserError("--threads does not go with --dialport: wrap blocking calls in asyncio.to_thread")


def _serve_dialport(options: WorkerOptions, host: str, port: int) -> None:
    from give_cli import dialport

    loaded = load_prepared(options.system, options.task)
    set_up_logging(options.served_as, quiet=False)

    async def serve() -> None:
        asyncio.get_running_loop().call_soon(exit_if_blocked)  # Once uvicorn has set its own handlers.
        await dialport.serve(loaded, host, port, options.capacity)

    run(serve(), stoppable=True)


async def _local_link(options: WorkerOptions, task: str, data: Path) -> Link:
    """Make a link to the embedded platform that runs in `data`."""
    from give.worker import WebSocketLink
    from give_cli.local import local_credentials

    url, token = await local_credentials(data, options.served_as, task)
    return WebSocketLink(url, token, ca_file=options.ca_file)
