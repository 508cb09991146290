"""`give serve`"""

import asyncio
import os
import signal
import sys
import threading
from typing import Annotated, Literal

from cyclopts import Parameter

from give_cli.platform import SERVICES, run_platform
from give_cli.running import DataFolder, run
from give_runtime import logs
from give_runtime.settings import DEFAULT_DATA, SCHEMES, Settings
from give_schemas.errors import UnreachableError, UserError

PORTS = {"all": 8000, "matchmaker": 8000, "nlg-gateway": 8001, "world": 8002, "logger": 8003, "console": 8004}
RETRY_SECONDS = 0.5


def serve(
    service: Literal["matchmaker", "world", "logger", "nlg-gateway", "console", "all"],
    /,
    *,
    port: int | None = None,
    host: str = "127.0.0.1",
    data: DataFolder = DEFAULT_DATA,
    leave_with_parent: Annotated[bool, Parameter(negative="", show=False)] = False,
) -> None:
    """Run one service, or all of them, with /healthz, /readyz and /metrics.

    If a server is down, it waits for it.

    Parameters
    ----------
    service
        The embedded form runs only `all`.
    port
        By default 8000 for all and the matchmaker, 8001 for nlg-gateway, 8002 for world, 8003 for logger
        and 8004 for console.
    host
        The address to listen on; 0.0.0.0 for every one.
    """
    settings = Settings.from_environment(data)
    if service != "all" and not settings.deployed:
        raise UserError(
            f"a service runs alone only on servers: set {', '.join(SCHEMES)}, or `give serve all`."
        )
    logs.configure()
    if leave_with_parent:
        threading.Thread(target=_leave_with_parent, daemon=True).start()
    names: list[str] = list(SERVICES) if service == "all" else [service]
    run(_serve(settings, names, host, PORTS[service] if port is None else port), stoppable=True)


async def _serve(settings: Settings, names: list[str], host: str, port: int) -> None:
    while True:
        try:
            async with run_platform(settings, names, host=host, port=port) as platform:
                logs.log.info("listening", url=platform.url)
                await asyncio.Future()
        except UnreachableError as error:
            logs.warn_rarely("waiting for a server", error=str(error))
            await asyncio.sleep(RETRY_SECONDS)


def _leave_with_parent() -> None:
    while os.read(sys.stdin.fileno(), 1024):
        pass
    signal.raise_signal(signal.SIGTERM)
