"""A platform of the benchmark's own, as the processes that an operator would start."""

import asyncio
import os
import re
import secrets
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

import aio_pika
import httpx
from msgspec import structs
from prometheus_client.parser import text_string_to_metric_families
from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError
from sqlalchemy import func, select

from give import NlgSystem
from give_cli.output import tell
from give_cli.platform import SERVICES
from give_cli.running import child
from give_runtime import logs
from give_runtime.live.redis import DURABLE
from give_runtime.settings import Settings, without_secrets
from give_schemas.errors import UserError
from give_schemas.hunt import HuntOptions
from give_schemas.study import StudyFile, TimeLimits
from give_store import studies, tables
from give_store.database import Database, open_database
from give_store.wipe import wipe
from give_studies.studyfile import resolve
from give_tasks.hunt.commands.bench.system import Answerer, PoseAnswerer

PATIENCE = 60
STUDY = StudyFile(
    id="bench",
    title="Benchmark",
    systems=("answerer",),
    worlds=("classic",),
    tutorial=False,
    before=(),
    after=(),
    limits=TimeLimits(episode_seconds=86_400, waiting_seconds=86_400, away_seconds=30),
)


class Installation:
    study = STUDY.id

    def __init__(self, settings: Settings, db: Database, http: httpx.AsyncClient) -> None:
        self.settings = settings
        self.redis_durable: bool | None = None
        self.shards: dict[str, int] = {}
        self._db, self._http = db, http
        self._processes: dict[str, asyncio.subprocess.Process] = {}
        self._urls: dict[str, str] = {}

    @property
    def url(self) -> str:
        return self._url_of("matchmaker")

    @property
    def pids(self) -> dict[str, int]:
        return {name: process.pid for name, process in self._processes.items()}

    async def start(self, stack: AsyncExitStack, games: int, worlds: int, system: type[NlgSystem]) -> None:
        options = HuntOptions("free" if issubclass(system, PoseAnswerer) else "grid")
        await studies.apply(self._db, resolve(structs.replace(STUDY, hunt=options)))
        env = os.environ | {
            "GIVE_NAMESPACE": self.settings.namespace,
            "GIVE_MAX_EPISODES": str(games),
            "GIVE_LOG_LEVEL": "info",
        }
        for name in ("GIVE_URL", "GIVE_TOKEN"):  # They would send the worker to another platform.
            env.pop(name, None)

        async def spawn(name: str, *arguments: object) -> None:
            log = stack.enter_context(self._log(name).open("wb"))
            self._processes[name] = await stack.enter_async_context(
                child(*arguments, "--data", self.settings.data, env=env, stderr=log)
            )

        services = list(SERVICES) if self.settings.deployed else ["all"]
        services += [f"world.{number}" for number in range(2, worlds + 1)]
        for name in services:
            await spawn(name, "serve", name.partition(".")[0], "--port", 0)
        for name in services:
            await self._require(name, self._ready)
        await spawn(
            "worker",
            "worker",
            f"{system.__module__}:{system.__name__}",
            "--name",
            *STUDY.systems,
            "--capacity",
            games,
        )
        await self._require("worker", lambda _: self._metric("nlg-gateway", "give_workers"))

    def check_alive(self) -> None:
        for name, process in self._processes.items():
            if process.returncode is not None:
                raise UserError(f"the process `{name}` stopped. {self._last_words(name)}")

    async def count_events(self) -> tuple[int, int]:
        """Events emitted and stored, once every episode is complete or patience has run out."""

        async def complete() -> bool:
            return not await self._db.rows(select(tables.episodes.c.id).where(tables.unfinished).limit(1))

        if not await self._wait(complete):
            tell(f"Some episodes were still incomplete after {PATIENCE} s.")
        ((stored,),) = await self._db.rows(select(func.count()).select_from(tables.events))
        emitted = 0
        for name in [name for name in self._urls if name == "all" or name.startswith("world")]:
            emitted += round(await self._metric(name, "give_events_emitted_total"))
            self.shards[name] = round(await self._metric(name, "give_shards_owned"))
        return emitted, stored

    async def _require(self, name: str, ready: Callable[[str], Awaitable[object]]) -> None:
        if not await self._wait(lambda: ready(name)):
            raise UserError(f"the process `{name}` was not ready in {PATIENCE} s. {self._last_words(name)}")

    async def _wait(self, condition: Callable[[], Awaitable[object]]) -> bool:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            self.check_alive()
            with suppress(httpx.TransportError):
                if await condition():
                    return True
            await asyncio.sleep(0.1)
        return False

    async def _ready(self, name: str) -> bool:
        if not (found := re.search(r'"url": "(http://127\.0\.0\.1:\d+)"', self._log(name).read_text())):
            return False
        self._urls[name] = found[1]
        return (await self._http.get(f"{found[1]}/readyz")).is_success

    async def _metric(self, service: str, name: str) -> float:
        response = await self._http.get(f"{self._url_of(service)}/metrics")
        families = text_string_to_metric_families(response.text)
        return sum(sample.value for family in families for sample in family.samples if sample.name == name)

    def _url_of(self, service: str) -> str:
        return self._urls[service if self.settings.deployed else "all"]

    def _log(self, name: str) -> Path:
        return self.settings.data / f"{name}.log"

    def _last_words(self, name: str) -> str:
        return "\n".join(["Its log ends:", *self._log(name).read_text(errors="replace").splitlines()[-10:]])


@asynccontextmanager
async def throwaway_installation(
    servers: Settings, games: int, worlds: int = 1, system: type[NlgSystem] = Answerer
) -> AsyncIterator[Installation]:
    """Ready for `games` players. Afterwards nothing of it is left."""
    logs.configure(level="warning", readable=True)
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="give-bench-")))
        settings = replace(servers, namespace=f"bench_{secrets.token_hex(4)}", data=folder)
        durable = None
        if settings.deployed:
            tell(f"Starting each service on the servers, in the namespace {settings.namespace}.")
            await _check_broker(settings.amqp_url)
            found = [await _redis_is_durable(url) for url in settings.redis_urls]
            durable = None if None in found else all(found)
        else:
            tell("No servers are named, so this measures the embedded form, in a throwaway folder.")
        db = await stack.enter_async_context(open_database(settings))
        if settings.deployed:
            stack.push_async_callback(_remove, settings)
        http = await stack.enter_async_context(httpx.AsyncClient(trust_env=False, timeout=PATIENCE))
        installation = Installation(settings, db, http)
        installation.redis_durable = durable
        await installation.start(stack, games, worlds, system)
        yield installation


async def _check_broker(url: str) -> None:
    try:
        await (await aio_pika.connect(url, timeout=10)).close()
    except (OSError, aio_pika.AMQPException) as error:
        raise UserError(f"cannot reach RabbitMQ at {without_secrets(url)}: {logs.describe(error)}") from None


async def _redis_is_durable(url: str) -> bool | None:
    """Tell whether Redis keeps its data on disk. Returns None if the server hides its settings."""
    try:
        async with Redis.from_url(url, protocol=2, socket_timeout=10, socket_connect_timeout=10) as redis:
            await redis.ping()
            with suppress(ResponseError):
                return bool(await redis.config_get(*DURABLE) == DURABLE)
    except RedisError as error:
        raise UserError(f"cannot reach Redis at {without_secrets(url)}: {logs.describe(error)}") from None
    return None


async def _remove(settings: Settings) -> None:
    try:
        await wipe(settings)
    except Exception as error:  # The measurement, or the failure that came first, matters more.
        tell(f"The namespace {settings.namespace} is left on the servers: {logs.describe(error)}")
