"""The HTTP sides of `give worker`."""

import logging
import socket

from give import System
from give.http import AddressPolicy, Caller, CallError, parse_url, probe, server_protocol, shown
from give_schemas.errors import UserError

log = logging.getLogger("give")


async def check_reachable(url: str) -> None:
    caller = Caller(AddressPolicy.from_environment(deployed=False))
    try:
        await probe(caller, parse_url(url))
    except CallError as error:
        raise UserError(f"{shown(parse_url(url))}: {error}") from None


async def serve(system: type[System], host: str, port: int, capacity: int) -> None:
    """Serve a system as an HTTP server of its task's own protocol."""
    import uvicorn

    from give_runtime.http.httpprotocol import HttpProtocol

    if (app := server_protocol(system.task).app(system, capacity)) is None:
        raise UserError(f"--dialport needs a give.DialogSystem, and {system.__name__} is for {system.task}")
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise UserError(f"cannot listen on port {port} of {host}: {error}") from None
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
