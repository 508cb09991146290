"""Systems that the gateway calls over HTTP. Each gets a worker inside this process."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager

from msgspec.structs import replace

from give.http import AddressPolicy
from give.worker import Connection, Worker
from give_nlg_gateway.codec import JSON, Codec
from give_nlg_gateway.workers import Workers
from give_runtime.logs import describe, log
from give_runtime.loops import Background
from give_schemas.bus import BRIDGE_PREFIX
from give_schemas.errors import UserError
from give_schemas.study import LLM_KEY_PREFIX, Endpoint
from give_store import addresses
from give_store.database import Database

RESTART_SECONDS = 5.0


def check_spender(endpoint: Endpoint, owner: str | None) -> None:
    """A key's name is no secret, so the operator says whose systems may use it. Their own have no owner."""
    if owner and endpoint.llm and (key := endpoint.llm.key_variable):
        variable = f"GIVE_LLM_ACCOUNTS_{key.removeprefix(LLM_KEY_PREFIX)}"
        if not {owner, "*"} & set(os.environ.get(variable, "").lower().replace(",", " ").split()):
            raise UserError(f"{owner} may not use {key}: the operator can add that account to {variable}")


class _MemoryLine:
    """The gateway's line and the worker's link in one."""

    codec: Codec = JSON
    route = ""
    address = "this gateway"

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._outward: asyncio.Queue[bytes] = asyncio.Queue()

    def send(self, worker: str, data: bytes) -> None:
        self._outward.put_nowait(data)

    @asynccontextmanager
    async def connect(self, system: str, worker: str) -> AsyncIterator[Connection]:
        async def send(route: str, data: bytes) -> None:
            self._workers.receive(system, self, data)

        async def listen(receive: Callable[[bytes], None]) -> None:
            while True:
                receive(await self._outward.get())

        try:
            yield Connection(send, listen)
        finally:
            self._workers.line_closed(self)


class Bridges:
    def __init__(self, db: Database, workers: Workers, policy: AddressPolicy) -> None:
        self._db, self._workers, self._policy = db, workers, policy
        self._serving: dict[str, tuple[tuple[Endpoint, str | None], Worker | None]] = {}
        """The endpoint and the owner of each system, and its worker unless it cannot be called."""
        self._tasks = Background()

    async def serve(self, endpoints: Mapping[str, tuple[Endpoint, str | None]]) -> None:
        """Run a worker for each endpoint.

        When an endpoint or its owner changes, the episodes in progress finish at the old one.
        """
        for name, (served, worker) in list(self._serving.items()):
            if endpoints.get(name) != served:
                del self._serving[name]
                if worker:
                    worker.stop()
        for name in endpoints.keys() - self._serving.keys():
            await self._start(name, *endpoints[name])

    async def close(self) -> None:
        await self._tasks.close()

    async def _start(self, name: str, endpoint: Endpoint, owner: str | None) -> None:
        from give.worker import bridge_to

        try:
            check_spender(endpoint, owner)
            task = self._workers.tasks.get(name, "")
            await addresses.adopt_key(self._db)
            url = await addresses.reveal(self._db, endpoint.url)
            bridge = bridge_to(replace(endpoint, url=url), self._policy, task)
        except UserError as error:
            log.warning("cannot call a system", system=name, why=str(error))
            self._serving[name] = (endpoint, owner), None
            return
        id = BRIDGE_PREFIX + secrets.token_hex(8)
        worker = Worker(bridge.system, name, _MemoryLine(self._workers), capacity=0, id=id)
        entry = self._serving[name] = (endpoint, owner), worker

        def report(trouble: str | None) -> None:
            if trouble:
                log.warning("system is down", system=name, why=trouble)
            else:
                log.info("system is up", system=name)

        async def run() -> None:
            try:
                await bridge.serve(worker, endpoint.capacity, report)
            except UserError:
                pass  # It has been revoked, which `Workers` logs.
            except Exception as error:
                log.error("a bridge failed", system=name, error=describe(error))
                await asyncio.sleep(RESTART_SECONDS)
            if self._serving.get(name) is entry:
                del self._serving[name]

        self._tasks.spawn(run())
