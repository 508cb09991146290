"""How the platform talks to a system that is an HTTP server."""

import asyncio
from typing import Any

from httpx import URL
from msgspec import Struct

from give._http.answers import answering_server
from give._http.caller import parse_url, shown
from give._http.health import Health
from give._http.policy import AddressPolicy
from give._system import System
from give_plugins.registry import task_spec


class Step(Struct):
    """One request of a check."""

    path: str
    sent: str | None
    reply: str | None
    """None if the request failed, and for `/end`."""
    seconds: float


class Check(Struct):
    """What a trial of a server has found."""

    url: str = ""
    """Without credentials or query."""
    ok: bool = False
    code: str | None = None
    problem: str | None = None
    version: str | None = None
    steps: list[Step] = []
    warnings: list[str] = []
    """What is odd, but does not keep the server from being used."""


class ServerProtocol:
    """Posts each event of an automatic task, and takes the reply as the answer.

    A task with a protocol of its own names a subclass as its spec's `server`.
    """

    def address(self, text: str) -> URL:
        """Parse a server's address as its author gives it. Raises `UserError`."""
        return parse_url(text)

    def system(self, address: str, policy: AddressPolicy, task: str) -> tuple[type[System], Health]:
        """Make the system that calls the server, and its health check. Raises `UserError`."""
        return answering_server(address, policy, task)

    async def check(self, address: str, policy: AddressPolicy, task: str, seconds: float) -> Check:
        """Try a server, by default as its health check does. Raises `UserError` as `system` does."""
        health, url = self.system(address, policy, task)[1], shown(self.address(address))
        try:
            async with asyncio.timeout(seconds):
                fault = await health.try_once()
        except TimeoutError:
            return Check(url, code="timeout", problem=f"the server did not answer within {seconds:g} s")
        return Check(url, code=fault.code, problem=str(fault)) if fault else Check(url, ok=True)

    def app(self, system: type[System], capacity: int) -> Any:
        """Make an ASGI app, with an async `close`, that serves a system by this protocol, if there is one."""
        return None


def server_protocol(task: str) -> ServerProtocol:
    """Load the protocol of a task's servers. Raises `TaskError`."""
    return task_spec(task).make("server", ServerProtocol)
