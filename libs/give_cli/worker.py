"""`give worker`: serve a system to a running platform."""

import asyncio
import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
from cyclopts import Parameter

from give_cli import llm
from give_cli.running import allow_many_files, run
from give_cli.systems import LLM, load_prepared, system_name
from give_cli.worker_process import exit_if_blocked, obey_signals, set_up_logging, watch_parent
from give_schemas.base import Name
from give_schemas.errors import UserError
from give_schemas.worker import MAX_CAPACITY

if TYPE_CHECKING:
    from give._worker.link import Link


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
        What llm or a server plays. By default llm plays the hunt, and a server the dialog, by DialPort.
    base_url
        The model's address, such as http://localhost:8080/v1. Its key is read from GIVE_LLM_KEY.
    leave_with_parent
        Leave at once when standard input closes.
    private
        Serve one run, under this id. The worker announces no capacity, so no study gives it an episode.
    """
    from give._worker.worker import Worker

    remote = "://" in system
    options = model.given(url=base_url)
    if system != LLM and options:
        raise UserError("--base-url, --model and their like go only with `give worker llm`")
    if system == LLM and dialport is not None:
        raise UserError("--dialport serves a class: derive one from give.llm.LlmDialog")
    if remote and dialport is not None:
        raise UserError("--dialport serves a class, and this is already the address of a server")
    if remote and name is None:
        raise UserError("a server needs --name, the name that studies know it by")
    if dialport is not None and threads:
        raise UserError("--threads does not go with --dialport: wrap blocking calls in asyncio.to_thread")
    served_as = system_name(system) if name is None else name
    try:
        msgspec.convert(served_as, Name)
    except msgspec.ValidationError:
        raise UserError(
            f"--name {name!r}: use 1 to 48 letters, digits, - and _, not starting with - or _"
        ) from None
    if not 1 <= capacity <= MAX_CAPACITY:
        raise UserError(f"--capacity must be from 1 to {MAX_CAPACITY}, not {capacity}")
    if dialport is not None:
        _serve_dialport(system, served_as, host, dialport, capacity)
        return
    if bool(url) != bool(token):
        raise UserError("--url and --token (or GIVE_URL and GIVE_TOKEN) go together: give both or neither")
    bridge = None
    if remote or system == LLM:
        from give_cli import dialport as bridging

        if remote:
            bridge = bridging.bridge(served_as, system, task or "dialog")
        else:
            bridge = llm.bridge(task or "hunt", options)
    loaded = bridge.system if bridge else load_prepared(system)
    if task and loaded.task != task:
        raise UserError(f"{system} is a system for the task {loaded.task}, not {task}")
    if private:
        capacity = 0
    set_up_logging(served_as, quiet=bool(private))
    if threads:
        allow_many_files()

    async def serve() -> None:
        link = await _link(served_as, loaded.task, url, token, ca_file, data)
        gc.freeze()  # Or a collection would go through every library, and pause every episode.
        serving = Worker(
            loaded, served_as, link, capacity=0 if bridge else capacity, threads=threads, id=private
        )
        obey_signals(serving)
        if leave_with_parent:
            watch_parent(serving)
        await (bridge.serve(serving, capacity, bridging.report) if bridge else serving.run())

    if sys.platform == "win32":
        asyncio.run(serve())
    else:
        import uvloop

        uvloop.run(serve())


def _serve_dialport(system: str, name: str, host: str, port: int, capacity: int) -> None:
    from give_cli import dialport

    loaded = load_prepared(system)
    set_up_logging(name, quiet=False)

    async def serve() -> None:
        asyncio.get_running_loop().call_soon(exit_if_blocked)  # Once uvicorn has set its own handlers.
        await dialport.serve(loaded, host, port, capacity)

    run(serve(), stoppable=True)


async def _link(
    name: str, task: str, url: str | None, token: str | None, ca_file: Path | None, data: Path
) -> "Link":
    if not url and (amqp_url := os.environ.get("GIVE_AMQP_URL")):
        from give._worker.amqp import QueueLink

        link = QueueLink(amqp_url, os.environ.get("GIVE_NAMESPACE") or "give", ca_file=ca_file)
        if os.environ.get("GIVE_DATABASE_URL"):
            from give_cli.local import register_system

            await register_system(name, task)
        return link
    from give._worker.websocket import WebSocketLink

    if not (url and token):
        from give_cli.local import local_credentials

        url, token = await local_credentials(data, name, task)
    return WebSocketLink(url, token, ca_file=ca_file)
