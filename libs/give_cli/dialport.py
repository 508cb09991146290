"""The HTTP sides of `give worker`."""

import logging
import socket

from give._http.caller import Caller, CallError, parse_url, shown
from give._http.policy import AddressPolicy
from give._system import System
from give._worker.bridge import Bridge, bridge_to
from give_schemas.errors import UserError
from give_schemas.study import Endpoint
from give_tasks.dialog.dialport.client import probe

log = logging.getLogger("give")


def bridge(name: str, url: str, task: str = "dialog") -> Bridge:
    """The address is the user's own choice, so by default any is allowed."""
    return bridge_to(Endpoint(name=name, url=url), AddressPolicy.from_environment(deployed=False), task)


async def check_reachable(url: str) -> None:
    caller = Caller(AddressPolicy.from_environment(deployed=False))
    try:
        await probe(caller, parse_url(url))
    except CallError as error:
        raise UserError(f"{shown(parse_url(url))}: {error}") from None


def report(trouble: str | None) -> None:
    if trouble:
        log.warning("The server is down, so it gets no participants: %s", trouble)
    else:
        log.info("The server is up.")


async def serve(system: type[System], host: str, port: int, capacity: int) -> None:
    import uvicorn

    from give_runtime.http.httpprotocol import HttpProtocol
    from give_tasks.dialog.dialport.server import DialPortApp

    if system.task != "dialog":
        raise UserError(f"--dialport needs a give.DialogSystem, and {system.__name__} is for {system.task}")
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise UserError(f"cannot listen on port {port} of {host}: {error}") from None
    app = DialPortApp(system, capacity)
    config = uvicorn.Config(
        app, lifespan="off", http=HttpProtocol, ws="none", log_level="warning", timeout_graceful_shutdown=5
    )
    log.info(
        "Serving DialPort at http://%s:%d", f"[{host}]" if ":" in host else host, listener.getsockname()[1]
    )
    try:
        await uvicorn.Server(config).serve([listener])
    finally:
        await app.close()
