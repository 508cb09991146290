"""What every service shares: one port with health, readiness and metrics, and a clean start and stop."""

import asyncio
import contextlib
import errno
import gc
import socket
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Generator, Sequence
from typing import ClassVar, NoReturn

import structlog
import uvicorn
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, Histogram, generate_latest

from give_runtime.http.asgi import App, Receive, Scope, Send, reply
from give_runtime.http.front import guarded
from give_runtime.http.httpprotocol import HttpProtocol
from give_runtime.http.wsprotocol import WebSocketProtocol
from give_runtime.logs import log
from give_schemas.errors import UserError
from give_store.context import Context

LATENCY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5, 10, 30)
GC_THRESHOLDS = (4_000, 50, 50)
"""A collection of the youngest objects then takes a few milliseconds, and the others are rare."""
LOOP_LAG = Histogram("give_event_loop_lag_seconds", "How late the event loop wakes.", buckets=LATENCY_BUCKETS)
READY = Gauge("give_ready", "1 while /readyz finds no trouble with this service.", ["service"])


class Service(ABC):
    name: ClassVar[str]
    max_frame_bytes: ClassVar[int] = 1 << 16
    """A larger WebSocket message closes its socket unread."""

    def __init__(self, context: Context) -> None:
        self.context = context

    async def prepare(self) -> None:
        """What must be done before the first request."""
        return

    @abstractmethod
    async def run(self) -> None:
        """Work until cancelled."""

    @abstractmethod
    def trouble(self) -> str | None:
        """Why the service is not ready, if it is not."""

    def route(self, scope: Scope) -> App | None:
        """What answers this request, if it is this service's."""
        return None


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2_048)
    except (OSError, OverflowError) as error:
        cause = "it is in use" if getattr(error, "errno", None) == errno.EADDRINUSE else error
        raise UserError(
            f"cannot listen on {host} port {port}: {cause}. Choose another with --port."
        ) from None


class QuietServer(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        """The command handles signals, by cancelling what runs the services."""
        yield


class Harness:
    """Runs services on one port. The first of them to claim a request answers it."""

    def __init__(self, services: Sequence[Service], listener: socket.socket) -> None:
        self._services = services
        self._listener = listener
        host, port = listener.getsockname()[:2]
        self.url = (
            f"http://{'127.0.0.1' if host == '0.0.0.0' else f'[{host}]' if ':' in host else host}:{port}"
        )

    def troubles(self) -> list[str]:
        return [f"{service.name}: {trouble}" for service in self._services if (trouble := service.trouble())]

    async def ready(self) -> None:
        while self.troubles():  # noqa: ASYNC110 - readiness is a mix of clocks and states
            await asyncio.sleep(0.02)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Serve for as long as the body runs. A service that crashes cancels the body."""
        for service in self._services:
            await service.prepare()
        config = uvicorn.Config(
            guarded(self._answer, self._services[0].context.settings.public_url),
            interface="asgi3",
            lifespan="off",
            log_config=None,
            access_log=False,  # It would hold participants' addresses.
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=65,
            timeout_graceful_shutdown=3,
            http=HttpProtocol,
            ws=WebSocketProtocol,
            ws_per_message_deflate=False,
            ws_max_size=max(service.max_frame_bytes for service in self._services),
        )
        server = QuietServer(config)
        serving = asyncio.create_task(server.serve([self._listener]))
        # Collections of a large heap would pause every game.
        gc.freeze()
        gc.set_threshold(*GC_THRESHOLDS)
        failure: Exception | None = None
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(work) for work in (_watch_loop(), *map(_run, self._services))]
            try:
                yield
            except Exception as error:  # Raised in here, it would come out wrapped in a group.
                failure = error
            finally:
                server.should_exit = True
                await asyncio.shield(serving)
                for task in tasks:
                    task.cancel()
        if failure:
            raise failure

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        match scope["type"], scope["path"]:
            case "http", "/healthz":
                await reply(send, 200, b"ok\n")
            case "http", "/readyz":
                troubles = self.troubles()
                await reply(send, 503 if troubles else 200, "\n".join(troubles or ["ready"]).encode() + b"\n")
            case "http", "/metrics":
                for service in self._services:
                    READY.labels(service.name).set(not service.trouble())
                await reply(send, 200, generate_latest(), CONTENT_TYPE_LATEST)
            case kind, _:
                if app := next(filter(None, (service.route(scope) for service in self._services)), None):
                    await app(scope, receive, send)
                elif kind == "http":
                    await reply(send, 404, b"not found\n")
                else:
                    await send({"type": "websocket.close"})


async def _run(service: Service) -> None:
    structlog.contextvars.bind_contextvars(service=service.name)
    log.info("service started")
    try:
        await service.run()
    finally:
        log.info("service stopped")


async def _watch_loop() -> NoReturn:
    while True:
        due = time.monotonic() + 0.25
        await asyncio.sleep(0.25)
        LOOP_LAG.observe(max(0, time.monotonic() - due))
