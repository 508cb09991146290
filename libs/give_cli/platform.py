"""Wires services together in this process."""

import json
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pkgutil import resolve_name

from give_cli.local import address_file
from give_files.writing import write_file
from give_runtime.settings import Settings
from give_service.harness import Harness, Service, listen
from give_store.context import Context, open_context

SERVICES = {
    "logger": "give_logger.service:LoggerService",
    "world": "give_world.service:WorldService",
    "nlg-gateway": "give_nlg_gateway.service:GatewayService",
    "console": "give_console.service:ConsoleService",
    "matchmaker": "give_matchmaker.service:MatchmakerService",
}
"""In the order in which they are offered a request. Only those that run are imported."""
FOR_GAMES = tuple(name for name in SERVICES if name != "console")


@dataclass(frozen=True)
class Platform:
    context: Context
    url: str
    harness: Harness


@asynccontextmanager
async def run_platform(
    settings: Settings,
    names: Sequence[str] = tuple(SERVICES),
    *,
    host: str = "127.0.0.1",
    port: int = 0,
    extra: Sequence[Callable[[Context], Service]] = (),
) -> AsyncIterator[Platform]:
    """Run services on one port while the body runs. `extra` ones are offered each request first."""
    with listen(host, port) as listener:
        async with open_context(settings) as context:
            makers = [*extra, *(resolve_name(SERVICES[name]) for name in names)]
            harness = Harness([make(context) for make in makers], listener)
            if not settings.deployed:
                write_file(address_file(settings), json.dumps({"url": harness.url}))
            async with harness.running():
                yield Platform(context, harness.url, harness)
