"""Finds or starts the services on which a run is played."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pkgutil import resolve_name

from give_cli.platform import SERVICES
from give_runtime.settings import Settings
from give_service.edge import Edge
from give_service.harness import Harness, Service, listen
from give_store.context import Context, open_context, private_context
from give_store.database import open_database

NEEDED = ("logger", "world", "nlg-gateway")


@dataclass(frozen=True)
class Stage:
    context: Context
    edge: Edge
    url: str


class _Seats(Service):
    name = "run"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.edge = Edge(context, self.name)

    async def run(self) -> None:
        await self.edge.run()

    def trouble(self) -> str | None:
        return self.edge.trouble()


@asynccontextmanager
async def open_stage(settings: Settings, port: int | None = None) -> AsyncIterator[Stage]:
    """Join a deployed world service if one is running, or else run private services on the same database.

    With `port`, a gateway listens there for workers in either case.
    """
    async with AsyncExitStack() as stack:
        shared = await stack.enter_async_context(open_context(settings)) if settings.deployed else None
        if shared and await shared.live.owners():
            running = {
                "world": True,
                "logger": await shared.bus.has_logger(),
                "nlg-gateway": not port and await shared.live.has_gateway(),
            }
            context, names = shared, [name for name in NEEDED if not running[name]]
        else:
            db = shared.db if shared else await stack.enter_async_context(open_database(settings))
            context, names = await stack.enter_async_context(private_context(settings, db)), list(NEEDED)
        seats = _Seats(context)
        services = [*(resolve_name(SERVICES[name])(context) for name in names), seats]
        harness = Harness(services, stack.enter_context(listen("127.0.0.1", port or 0)))
        async with harness.running():
            await harness.ready()
            yield Stage(context, seats.edge, harness.url)
