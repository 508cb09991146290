"""Throwaway servers, two replicas of each service and two workers: all that the run may break."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import httpx
import psutil

from give_cli.platform import SERVICES
from give_runtime.settings import Settings
from give_schemas.questionnaire import Likert, OpenEnded, Questionnaire
from give_schemas.study import StudyFile, TimeLimits
from give_store import studies
from give_store.database import open_database
from give_studies.studyfile import resolve
from tests.faults.relay import Relay
from tests.support.platform import ROOT, until
from tests.support.throwaway import Postgres, RabbitMQ, Redis, free_port

NAMESPACE = "faults"
SYSTEM = "witness"


def questionnaire(id):
    items = (Likert(id="point", text="Choose a point."), OpenEnded(id="words", text="Write something."))
    return Questionnaire(id=id, title="Questions", items=items)


STUDY = StudyFile(
    id="faults",
    title="Fault run",
    systems=(SYSTEM,),
    worlds=("classic",),
    tutorial=False,
    before=(questionnaire("before"),),
    after=(questionnaire("after"),),
    limits=TimeLimits(episode_seconds=86_400, away_seconds=45),
)
SERVERS = {
    "rabbitmq": ("GIVE_AMQP_URL", RabbitMQ),
    "redis": ("GIVE_REDIS_URL", Redis),
    "postgres": ("GIVE_DATABASE_URL", Postgres),
}
DISK_SIZE = "1500m"


class Replica:
    """A service's process or a worker's. It reaches each server through a relay of its own."""

    def __init__(self, kind, number, cluster, relays):
        self.kind, self.name, self.relays = kind, f"{kind}-{number}", relays
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = cluster.folder / f"{self.name}.log"
        self.record = None
        self.process = None
        self._cluster = cluster
        self._lives = 0

    def launch(self):
        folder = self._cluster.folder
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIVE_")}
        env["GIVE_NAMESPACE"] = NAMESPACE
        env["GIVE_WORLD_BUSY_PERCENT"] = "0"  # So that whichever replica is broken has games.
        for name, server in self._cluster.servers.items():
            env[SERVERS[name][0]] = server.url_pattern.format(self.relays[name].port)
        command = ["give_cli", "serve", self.kind, "--port", self.port]
        if self.kind == "worker":
            self._lives += 1
            self.record = env["FAULTS_RECORD"] = folder / f"{self.name}-{self._lives}.jsonl"
            command = ["tests.faults.worker", "worker", "tests.faults.worker:Witness", "--capacity", 10_000]
        command += ["--data", folder / "data", "--leave-with-parent"]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", *map(str, command)],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                env=env,
                cwd=ROOT,
            )

    @property
    def alive(self):
        return self.process is not None and self.process.poll() is None

    async def ready(self):
        if not self.alive:
            raise RuntimeError(f"{self.name} has stopped. Its log ends:\n{self.log.read_text()[-2000:]}")
        if self.kind == "worker":
            return self.record.exists() and b'"welcome"' in self.record.read_bytes()
        try:
            return (await self._cluster.http.get(f"{self.url}/readyz")).is_success
        except httpx.TransportError:
            return False

    async def start(self):
        self.launch()
        await until(self.ready)

    async def stop(self):
        self.process.terminate()
        await until(lambda: not self.alive)
        self.kill()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process.stdin.close()


def freeze(process):
    """Stop a process that this run started, with its children. Returns what thaws them."""
    process.send_signal(signal.SIGSTOP)
    children = psutil.Process(process.pid).children(recursive=True)

    def tell(number):
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.send_signal(number)
        process.send_signal(number)

    tell(signal.SIGSTOP)
    return lambda: tell(signal.SIGCONT)


class Cluster:
    def __init__(self, folder, http):
        self.folder, self.http = folder, http
        self.servers = {}
        self.replicas = []
        self.small_disk = False
        """Whether PostgreSQL's folder is a file system of its own, which may be filled."""

    def of(self, kind):
        return [replica for replica in self.replicas if replica.kind == kind]

    async def ready(self):
        for replica in self.replicas:
            await until(replica.ready)


def _mount(folder):
    command = ["mount", "-t", "tmpfs", "-o", f"size={DISK_SIZE},mode=700", "tmpfs", folder]
    return sys.platform == "linux" and subprocess.run(command, capture_output=True).returncode == 0


@asynccontextmanager
async def run_cluster(folder, *, small_disk):
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(httpx.AsyncClient(trust_env=False, verify=False, timeout=2))
        cluster = Cluster(folder, http)
        for name, (_, kind) in SERVERS.items():
            server = cluster.servers[name] = kind()
            stack.callback(server.close)
        postgres = cluster.servers["postgres"]
        if small_disk and _mount(postgres.folder):
            cluster.small_disk = True
            stack.callback(subprocess.run, ["umount", "--lazy", postgres.folder])
            stack.callback(postgres.kill)
        starts = [asyncio.to_thread(server.start) for server in cluster.servers.values()]
        for failure in filter(None, await asyncio.gather(*starts, return_exceptions=True)):
            raise failure
        amqp, redis, database = (server.url for server in cluster.servers.values())
        settings = Settings(amqp_url=amqp, redis_url=redis, database_url=database, namespace=NAMESPACE)
        async with open_database(settings) as db:
            await studies.apply(db, resolve(STUDY))
        for kind in (*SERVICES, "worker"):
            for number in (1, 2):
                relays = {
                    name: await stack.enter_async_context(Relay(server.port))
                    for name, server in cluster.servers.items()
                }
                cluster.replicas.append(replica := Replica(kind, number, cluster, relays))
                stack.callback(replica.kill)
                replica.launch()
        await cluster.ready()
        yield cluster
