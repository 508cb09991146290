"""The servers in Docker containers. Each context manager gives an address.

testcontainers is imported late: it is slow to load, and most runs need no server.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from tests.support.throwaway import Redis


def engine_answers() -> bool:
    from docker.errors import DockerException
    from testcontainers.core.docker_client import DockerClient

    try:
        with closing(DockerClient(timeout=10).client) as client:
            return bool(client.ping())
    except (DockerException, OSError):
        return False


@contextmanager
def _run(image: str, port: int, ready: str, command: str | None = None, **env: str) -> Iterator[str]:
    from testcontainers.core.container import DockerContainer
    from testcontainers.core.wait_strategies import LogMessageWaitStrategy

    container = DockerContainer(image, command=command, env=env, ports=[port])
    with container.waiting_for(LogMessageWaitStrategy(ready)):
        yield f"{container.get_container_host_ip()}:{container.get_exposed_port(port)}"


@contextmanager
def rabbitmq() -> Iterator[str]:
    account = {"RABBITMQ_DEFAULT_USER": "give", "RABBITMQ_DEFAULT_PASS": "give"}
    with _run("rabbitmq:4", 5672, "Server startup complete", **account) as address:
        yield f"amqp://give:give@{address}/"


@contextmanager
def redis() -> Iterator[str]:
    command = " ".join(("redis-server", *Redis.durability))
    with _run("redis:7", 6379, "Ready to accept connections", command) as address:
        yield f"redis://{address}/0"


@contextmanager
def postgres() -> Iterator[str]:
    # The image first runs a set-up server, which also says that it is ready but takes no TCP connections.
    ready = r"listening on IPv4[\s\S]*ready to accept connections"
    with _run("postgres:17", 5432, ready, POSTGRES_USER="give", POSTGRES_PASSWORD="give") as address:
        yield f"postgresql://give:give@{address}/give"
