"""A worker for a system that lives behind an HTTP address."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from give._http.health import Health
from give._http.policy import AddressPolicy
from give._http.protocol import server_protocol
from give._system import System
from give._worker.worker import Worker
from give_schemas.study import Endpoint


class Bridge(NamedTuple):
    system: type[System]
    health: Health

    async def serve(self, worker: Worker, capacity: int, report: Callable[[str | None], None]) -> None:
        """Run a worker of `system` that starts with no capacity, and has some while the server is well."""

        def changed(trouble: str | None) -> None:
            worker.announce(0 if trouble else capacity)
            report(trouble)

        tasks = [asyncio.create_task(worker.run()), asyncio.create_task(self.health.watch(changed))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


def bridge_to(endpoint: Endpoint, policy: AddressPolicy, task: str) -> Bridge:
    """Raises `UserError` for a malformed address, or a key that may not be used."""
    if endpoint.protocol == "openai":
        from give._llm.settings import from_endpoint
        from give._llm.system import watched_llm_system

        return Bridge(*watched_llm_system(task, from_endpoint(endpoint, policy)))
    return Bridge(*server_protocol(task).system(endpoint.url, policy, task))


def version_of(endpoint: Endpoint, task: str) -> str:
    """The version that the gateway will announce for an endpoint. It needs no key, and calls nothing."""
    keyless = replace(endpoint, llm=endpoint.llm and replace(endpoint.llm, key_variable=""))
    return bridge_to(keyless, AddressPolicy.from_environment(deployed=True), task).system.version
