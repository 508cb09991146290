"""Gives each of a run's systems a `give worker` process of its own, and replaces one that dies or freezes."""

import asyncio
import os
import re
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager

import msgspec

from give.http import AddressPolicy, parse_url, server_protocol
from give.worker import LLM, load_system, system_name
from give_cli.dialport import check_reachable
from give_cli.output import tell
from give_cli.running import child
from give_cli.runs.stage import Stage
from give_plugins.registry import task_spec, task_specs
from give_runs.hosts import Connected, Host
from give_runtime.loops import Background
from give_schemas.base import Name
from give_schemas.bus import RUN_PREFIX, Presence
from give_schemas.errors import UserError
from give_store import systems

FROZEN_SECONDS = 12.0
"""Out of the gateway's sight, which takes 4 s of silence. By then the gateway has given up on it too."""
REACH_SECONDS = 15.0
LOOK_SECONDS = 0.1
NOT_INHERITED = ("GIVE_URL", "GIVE_TOKEN", "GIVE_REDIS_URL", "GIVE_DATABASE_URL")


def _own_names(task: str) -> list[str]:
    spec = task_spec(task)
    return [*spec.baselines, *[LLM] * bool(spec.llm)]


def name_systems(arguments: Sequence[str], task: str) -> dict[str, str | None]:
    """Say what to start for each name, or None for a system that must be connected already."""
    named: dict[str, str | None] = {}
    startable = {*_own_names(task), *task_spec(task).players, LLM}
    for argument in arguments:
        alias, equals, rest = argument.partition("=")
        spec: str | None
        if _is_name(alias) and equals:
            name, spec = alias, rest
            if spec not in startable:
                _default_name(spec)
        elif _is_name(argument):
            name, spec = argument, argument if argument in startable else None
        else:
            name, spec = _default_name(argument), argument
        if name in named:
            raise UserError(f"two systems are called {name}. Rename one, as in --system other={argument}")
        named[name] = spec
    return named


def _default_name(spec: str) -> str:
    if "://" not in spec:
        return system_name(spec)
    return re.sub(r"\W+", "-", parse_url(spec).netloc.decode()).strip("-_")[:48] or "server"


def _is_name(text: str) -> bool:
    try:
        msgspec.convert(text, Name)
    except msgspec.ValidationError:
        return False
    return True


class OwnWorker:
    def __init__(self, stage: Stage, name: str, spec: str, env: Mapping[str, str], *, threads: bool) -> None:
        self.lost: dict[str, str] = {}
        self._stage, self._name, self._spec, self._threads = stage, name, spec, threads
        self._env = env
        self._present: Presence | None = None
        self._failure: Exception | None = None
        self._on_trial = False
        """Whether this run has registered the name, and no worker has connected under it yet."""

    async def worker(self) -> Presence | None:
        if self._failure:
            raise self._failure
        return self._present

    async def keep(self, task: str) -> None:
        try:
            env = await self._environment(task)
            while True:
                await self._serve(env, task)
        except Exception as error:
            self._failure = error

    async def tidy(self) -> None:
        """A class that was refused must not keep its name from the task that it is meant for."""
        if self._on_trial:
            await systems.forget(self._stage.context.db, self._name)

    async def _environment(self, task: str) -> dict[str, str]:
        settings, db = self._stage.context.settings, self._stage.context.db
        if self._spec == LLM:
            load_system(LLM, task)  # A model that is not configured is refused before anything starts.
        if "://" in self._spec:
            # This refuses a task that has no protocol for servers.
            server_protocol(task).system(self._spec, AddressPolicy.from_environment(deployed=False), task)
            await check_reachable(self._spec)
        known = await systems.find(db, self._name)
        self._on_trial = known is None
        await systems.register(db, self._name, known.task if known else task)
        env = {key: value for key, value in os.environ.items() if key not in NOT_INHERITED} | dict(self._env)
        env.setdefault("PYTHONHASHSEED", "0")  # So that a system which walks through a set repeats too.
        if settings.deployed:
            return env | {"GIVE_AMQP_URL": settings.amqp_url, "GIVE_NAMESPACE": settings.namespace}
        token = await systems.issue_token(db, self._name, local=True)
        return env | {"GIVE_URL": self._stage.url, "GIVE_TOKEN": token}

    async def _serve(self, env: Mapping[str, str], task: str) -> None:
        """Run one worker process until it exits or freezes."""
        id, live = RUN_PREFIX + secrets.token_hex(8), self._stage.context.live
        options = ("--name", self._name, "--task", task, "--private", id, *["--threads"] * self._threads)
        came, absent = False, 0.0
        async with child("worker", self._spec, *options, env=env) as process:
            try:
                while process.returncode is None and absent < FROZEN_SECONDS:
                    await asyncio.sleep(LOOK_SECONDS)
                    found = next((each for each in await live.workers() if each.worker == id), None)
                    self._present = found
                    if found:
                        came, self._on_trial = True, False
                    is_missed = came and not self._present and await live.has_gateway()
                    absent = absent + LOOK_SECONDS if is_missed else 0
            finally:
                if process.returncode is None and not self._present:
                    process.kill()  # It is loading or frozen, and would not notice being asked to leave.
                self._present = None
            if not came:
                raise UserError(f"{self._spec} could not be started; its message is above.")
            status = process.returncode
            self.lost[id] = (
                "The worker froze." if status is None else f"The worker exited with status {status}."
            )
        tell(f"{self._name}: {self.lost[id]} Starting another.")


async def _wait_for_worker(stage: Stage, name: str, task: str) -> None:
    if (await systems.admitted(stage.context.db)).get(name) != task:
        raise UserError(f"{name!r} is no system for {task}. Add it: give system add {name} --task {task}")
    tell(f"Waiting for a worker of {name} at {stage.url}")
    await _arrival(stage, name, task)


async def _wait_for_server(stage: Stage, name: str, task: str) -> None:
    """A gateway that has only just started has yet to reach the servers that it calls."""
    try:
        await asyncio.wait_for(_arrival(stage, name, task), REACH_SECONDS)
    except TimeoutError:
        raise UserError(f"the server of {name} has not answered the gateway in {REACH_SECONDS:g} s") from None


async def _arrival(stage: Stage, name: str, task: str) -> None:
    while not await Connected(stage.context.live, name, task).worker():  # noqa: ASYNC110 - presence is polled
        await asyncio.sleep(LOOK_SECONDS)


@asynccontextmanager
async def host_systems(
    stage: Stage,
    task: str,
    named: Mapping[str, str | None],
    *,
    threads: bool = False,
    env: Mapping[str, str] | None = None,
    wait: bool = False,
) -> AsyncIterator[dict[str, Host]]:
    """Run the body once every system has a worker. With `wait`, those that it does not start may be late."""
    hosts: dict[str, Host] = {}
    background = Background()
    try:
        for name, spec in named.items():
            if spec:
                hosts[name] = own = OwnWorker(stage, name, spec, env or {}, threads=threads)
                background.spawn(own.keep(task))
                continue
            known = await systems.find(stage.context.db, name)
            if known and known.endpoint and known.task == task and not known.revoked_at:
                await _wait_for_server(stage, name, task)
            elif wait:
                await _wait_for_worker(stage, name, task)
            hosts[name] = Connected(stage.context.live, name, task)
            if not await hosts[name].worker():
                if known and not known.revoked_at:
                    if known.task != task:
                        raise UserError(f"{name} is a system for the task {known.task}, not {task}")
                    raise UserError(f"{name} has no worker that this run can reach")
                if others := [each.name for each in task_specs().values() if name in each.baselines]:
                    raise UserError(f"{name} is a system for the task {' or '.join(others)}, not {task}")
                connected = ", or a connected system's name" if stage.context.settings.deployed else ""
                choices = ", ".join(["file.py:Class", "module:Class", *_own_names(task)])
                raise UserError(f"{name!r} is no system for {task}: give one of {choices}{connected}")
        own_hosts = [host for host in hosts.values() if isinstance(host, OwnWorker)]
        while not all([await host.worker() for host in own_hosts]):  # noqa: ASYNC110 - presence is polled
            await asyncio.sleep(0.03)
        yield hosts
    finally:
        await background.close()
        for host in hosts.values():
            if isinstance(host, OwnWorker):
                await host.tidy()
