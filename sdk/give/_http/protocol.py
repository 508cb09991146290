"""How the platform talks to a system that is an HTTP server."""

from typing import Any

from httpx import URL

from give._http.answers import answering_server
from give._http.caller import parse_url
from give._http.health import Health
from give._http.policy import AddressPolicy
from give._system import System
from give_plugins.registry import task_spec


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

    def app(self, system: type[System], capacity: int) -> Any:
        """Make an ASGI app, with an async `close`, that serves a system by this protocol, if there is one."""
        return None


def server_protocol(task: str) -> ServerProtocol:
    """Load the protocol of a task's servers. Raises `TaskError`."""
    return task_spec(task).make("server", ServerProtocol)
