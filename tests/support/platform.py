"""A running platform, as the processes that a user would start."""

import asyncio
import inspect
import json
import os
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import httpx
from sqlalchemy import select

from give_cli.platform import SERVICES
from give_runtime.settings import Settings
from give_store import studies, tables
from give_store.database import open_database
from give_store.episodes import read_log
from give_studies import lifecycle
from give_studies.studyfile import read_study
from tests.support.llm import KEY
from tests.support.throwaway import free_port

ROOT = Path(__file__).parents[2]
PATIENCE = 60


async def until(condition, seconds=PATIENCE):
    """Wait for a condition, which may be async, and return its value."""
    pause = 0.02
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(pause := min(0.2, pause + 0.01))


class Process:
    def __init__(self, arguments, env, log):
        self.log = log
        with log.open("ab") as output:
            self.popen = subprocess.Popen(
                [sys.executable, "-m", "give_cli", *map(str, arguments), "--leave-with-parent"],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                env=env,
                cwd=ROOT,
                # Linux shares the cores out by session, so other tests cannot starve its low-priority jobs.
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text()

    def check_alive(self):
        assert self.popen.poll() is None, self.output

    def stop(self):
        """Have it leave in order. A worker that is killed is given games for some seconds more."""
        self.popen.stdin.close()
        self.popen.wait(PATIENCE)

    def kill(self):
        self.popen.kill()
        self.popen.wait()
        self.popen.stdin.close()


class Platform:
    """`url` is the matchmaker's address, and `urls` has every service's."""

    def __init__(self, folder, settings, env, db):
        self.folder, self.settings, self.env, self.db = folder, settings, env, db
        self.services, self.urls = {}, {}
        self._processes = []

    @property
    def url(self):
        return self.urls.get("matchmaker") or self.urls["all"]

    @property
    def gateway_url(self):
        return self.urls.get("nlg-gateway") or self.urls["all"]

    @property
    def console_url(self):
        return f"{self.urls.get('console') or self.urls['all']}/console/"

    def spawn(self, *arguments):
        log = self.folder / f"{len(self._processes)}-{arguments[0]}.log"
        self._processes.append(Process([*arguments, "--data", self.settings.data], self.env, log))
        return self._processes[-1]

    def start(self, service):
        """Start a service; after `services[name].kill()`, on the same port."""
        url = self.urls.setdefault(service, f"http://127.0.0.1:{free_port()}")
        self.services[service] = self.spawn("serve", service, "--port", url.rpartition(":")[2])

    async def get(self, url):
        try:
            async with httpx.AsyncClient(verify=False, trust_env=False) as client:
                return await client.get(url)
        except httpx.TransportError:
            return httpx.Response(503)

    async def ready(self):
        for name, process in self.services.items():

            async def answers(name=name, process=process):
                process.check_alive()
                return (await self.get(f"{self.urls[name]}/readyz")).is_success

            await until(answers)

    async def worker(self, system, *options, name=None):
        """Start `give worker`, and wait until the gateway has it."""
        gateway = self.services.get("nlg-gateway") or self.services["all"]
        before = gateway.output.count("worker connected")
        process = self.spawn("worker", system, *options, *(["--name", name] if name else []))
        await until(lambda: process.check_alive() or gateway.output.count("worker connected") > before)
        return process

    async def give(self, *arguments):
        """Run a command on this platform's data, and return what its --json printed."""
        command = [
            sys.executable,
            "-m",
            "give_cli",
            *map(str, arguments),
            "--data",
            self.settings.data,
            "--json",
        ]
        done = await asyncio.to_thread(subprocess.run, command, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    async def study(self, id, systems, **settings):
        """Open a study, by default in `classic` with no tutorial or forms, and return its page's address."""
        bare = {"title": "A study", "worlds": ["classic"], "tutorial": False, "before": [], "after": []}
        file = self.folder / f"{id}.yaml"
        file.write_text(json.dumps({"id": id, "systems": systems} | bare | settings, ensure_ascii=False))
        await lifecycle.save(self.db, read_study(file))
        await studies.launch_once(self.db, id)
        return f"{self.url}/s/{id}"

    async def rows(self, table, **equal):
        return await self.db.rows(select(getattr(tables, table)).filter_by(**equal))

    async def log(self, episode):
        """An episode's records, once it has ended and all of them are stored."""
        await until(lambda: self.rows("episodes", id=episode, complete=True))
        return await read_log(self.db, episode)

    def close(self):
        for process in self._processes:
            process.kill()
            if "Traceback" in process.output:
                print(f"--- {process.log.name}\n{process.output[-6000:]}")


@asynccontextmanager
async def run_platform(folder, servers=None, namespace=None, *, apart=True):
    """Embedded; or, given `servers`, deployed with each service in its own process unless not `apart`."""
    env = os.environ | (servers.env(namespace) if servers else {})
    urls = (
        {key: getattr(servers, key) for key in ("amqp_url", "redis_url", "database_url")} if servers else {}
    )
    settings = Settings(**urls, namespace=namespace or "give", data=folder / "data")
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        model_url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        env |= {"GIVE_LLM_KEY_TEST": KEY, "GIVE_LLM_URL_TEST": model_url}
        platform = Platform(folder, settings, env, await stack.enter_async_context(open_database(settings)))
        platform.model_listener = listener  # For a `model_server` to which the gateway may send its key.
        stack.callback(platform.close)
        for service in SERVICES if servers and apart else ("all",):
            platform.start(service)
        await platform.ready()
        yield platform


def events(log, *types):
    return [json.loads(bytes(record.data)) for record in log if record.type in types]
