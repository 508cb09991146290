"""The gateway: everything that a system touches."""

from contextlib import suppress

from give.http import AddressPolicy
from give_nlg_gateway.bridges import Bridges
from give_nlg_gateway.sockets import SocketTransport
from give_nlg_gateway.workers import Workers
from give_runtime.http.asgi import App, Scope
from give_runtime.loops import repeat, together, wait_for_event
from give_schemas.bus import Invite
from give_schemas.worker import MAX_BATCH_BYTES, WEBSOCKET_PATH
from give_service.edge import Edge
from give_service.harness import Service
from give_store import systems
from give_store.context import Context


class GatewayService(Service):
    name = "nlg-gateway"
    max_frame_bytes = 2 * MAX_BATCH_BYTES

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._edge = Edge(context, self.name, self._invited)
        self._workers = Workers(self._edge)
        self._sockets = SocketTransport(context.db, self._workers, self._edge)
        self._bridges = Bridges(
            context.db, self._workers, AddressPolicy.from_environment(deployed=context.settings.deployed)
        )
        self._knows_systems = False
        self._queues = None
        if context.settings.deployed:
            from give_nlg_gateway.queues import QueueTransport

            self._queues = QueueTransport(context.settings, self._workers, self._edge.inbox.name)

    def trouble(self) -> str | None:
        return self._edge.trouble() or (None if self._knows_systems else "the systems have not been read")

    def route(self, scope: Scope) -> App | None:
        return self._sockets if (scope["type"], scope["path"]) == ("websocket", WEBSOCKET_PATH) else None

    async def run(self) -> None:
        await together(self._serve(), self._edge.run())

    async def _serve(self) -> None:
        try:
            if self._queues:
                await self._queues.open()
            await together(
                repeat("read the systems", 0.5, self._read_systems),
                repeat("check tokens", 0.5, self._sockets.check_tokens),
                repeat("announce workers", 0.01, self._announce),
                repeat("watch workers", 0.25, self._watch),
                repeat("look for workers that have moved", 0.5, self._release),
                *([self._queues.run()] if self._queues else []),
            )
        finally:
            self._workers.close()
            with suppress(Exception):
                await self.context.live.announce(self._edge.inbox.name, [])
            await self._bridges.close()
            await self._sockets.close()
            if self._queues:
                await self._queues.close()

    def _invited(self, invite: Invite) -> None:
        self._workers.invite(invite)

    async def _read_systems(self) -> None:
        before = self._workers.tasks
        admitted = await systems.admitted(self.context.db)
        if self._workers.tasks is before:  # Otherwise a new worker has just brought fresher news.
            self._workers.tasks = admitted
        contestants = await systems.contestants(self.context.db)
        self._workers.contestants.clear()
        self._workers.contestants.update(contestants)
        endpoints = await systems.endpoints(self.context.db)
        await self._bridges.serve(
            {name: each for name, each in endpoints.items() if name in self._workers.tasks}
        )
        if self._queues:
            await self._queues.serve(admitted)
        self._knows_systems = True

    async def _announce(self) -> None:
        await wait_for_event(self._workers.changed, 1)
        await self.context.live.announce(self._edge.inbox.name, self._workers.presence())

    async def _watch(self) -> None:
        self._workers.tick(self._queues.steady_seconds if self._queues else 0)
        if self._edge.cut_off:
            self._sockets.send_away()

    async def _release(self) -> None:
        if self._workers.any_silent():
            self._workers.release(await self.context.live.workers())
