"""Real servers for tests and benchmarks, from wherever they can be had.

`python -m tests.support.servers COMMAND...` runs a command with their addresses in its environment.
"""

import asyncio
import os
import secrets
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.support import containers
from tests.support.throwaway import Postgres, RabbitMQ, Redis, Unavailable

KINDS = {
    "GIVE_AMQP_URL": (containers.rabbitmq, RabbitMQ),
    "GIVE_REDIS_URL": (containers.redis, Redis),
    "GIVE_DATABASE_URL": (containers.postgres, Postgres),
}


@dataclass(frozen=True)
class Servers:
    amqp_url: str
    redis_url: str
    database_url: str

    def env(self, namespace: str | None = None) -> dict[str, str]:
        """The variables that make a `give` command use these servers."""
        urls = dict(zip(KINDS, (self.amqp_url, self.redis_url, self.database_url), strict=True))
        return urls | ({"GIVE_NAMESPACE": namespace} if namespace else {})


@contextmanager
def provide(environment: Mapping[str, str]) -> Iterator[Servers]:
    """Each server as named in `environment`, else in a container, else as a throwaway instance."""
    urls = {name: environment.get(name, "") for name in KINDS}
    missing = [name for name, url in urls.items() if not url]
    docker = bool(missing) and containers.engine_answers()

    with ExitStack() as stack:

        def start(name: str) -> str:
            container, throwaway = KINDS[name]
            return stack.enter_context(container()) if docker else stack.enter_context(throwaway()).url

        # Leaving the pool waits for every start, so that the stack holds all there is to clean up.
        # Containers start in turn: threads would race to create testcontainers' one reaper.
        with ThreadPoolExecutor(1 if docker else None) as pool:
            starts = {name: pool.submit(start, name) for name in missing}
        if failures := [str(error) for future in starts.values() if (error := future.exception())]:
            raise Unavailable("; ".join(failures))
        urls |= {name: future.result() for name, future in starts.items()}
        yield Servers(*urls.values())


@contextmanager
def fresh_namespace(servers: Servers) -> Iterator[str]:
    """A new GIVE_NAMESPACE. Stop whatever uses it before leaving: its data, and no other, is then removed."""
    from give_runtime.settings import Settings
    from give_store.wipe import wipe

    name = f"test_{secrets.token_hex(6)}"
    settings = Settings(
        amqp_url=servers.amqp_url,
        redis_url=servers.redis_url,
        database_url=servers.database_url,
        namespace=name,
    )
    try:
        yield name
    finally:
        # On a thread of its own, so that the caller may or may not be inside an event loop.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, wipe(settings)).result()


def exit_on_signals() -> None:
    """Make a request to terminate unwind the stack, so that servers are cleaned up."""
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, lambda received, _: sys.exit(128 + received))


def main(command: list[str]) -> int | str:
    if not command:
        return "usage: python -m tests.support.servers COMMAND..."
    exit_on_signals()
    try:
        with (
            provide(os.environ) as servers,
            subprocess.Popen(command, env=os.environ | servers.env()) as child,
        ):
            try:
                return child.wait()
            finally:
                child.terminate()
    except (Unavailable, OSError) as error:
        return f"Cannot run {command[0]}: {error}"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
