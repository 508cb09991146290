"""Throwaway instances of the installed RabbitMQ, Redis and PostgreSQL.

Each has its own loopback ports and folder, and touches nothing of the machine's own instance.
It keeps its address and data across `stop`, `kill` and `restart`, so faults can be staged on it.
"""

import os
import pwd
import random
import shutil
import signal
import socket
import struct
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil

START_SECONDS = 120
STOP_SECONDS = 30
PORTS = range(21_000, 31_000)
"""Below those that the system gives to outgoing connections, and to whoever asks for port 0."""
_claims: list[socket.socket] = []


class Unavailable(Exception):
    """Something that a test needs cannot be had on this machine."""


def free_port() -> int:
    """A loopback port that no other test is given while this process lives, even when its server is down."""
    for port in random.SystemRandom().sample(PORTS, 100):
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            # The claim is on another number, because Caddy listens for UDP on the port itself.
            claim.bind(("127.0.0.1", port - len(PORTS)))
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port
    raise Unavailable("no loopback port is free")


def find_program(name: str, *patterns: str) -> str:
    """The last match of the first pattern that has one, else the program on PATH."""
    for pattern in patterns:
        for folder in sorted(Path("/").glob(pattern), reverse=True):
            if found := shutil.which(name, path=folder):
                return found
    if found := shutil.which(name):
        return found
    raise Unavailable(f"{name} is not installed")


class Server(ABC):
    """One server. Entering starts it; leaving kills it and removes its data."""

    url_pattern: str
    greeting: bytes
    """What a client says first, and how the answer begins once the server is ready."""
    answer: bytes
    stop_signal = signal.SIGTERM

    def __init__(self) -> None:
        self.port = free_port()
        self.url = self.url_pattern.format(self.port)
        self.folder = Path(tempfile.mkdtemp(prefix=f"give-{type(self).__name__.lower()}-"))
        self.log = self.folder / "server.log"
        self.process: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def _launch(self) -> subprocess.Popen[bytes]: ...

    def start(self) -> None:
        """Start the server if it is not running, and wait until it answers clients."""
        if self.process is None or self.process.poll() is not None:
            self.process = self._launch()
        deadline = time.monotonic() + START_SECONDS
        while not self.ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise self._failure()
            time.sleep(0.05)

    def ready(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=2) as client:
                client.sendall(self.greeting)
                return client.recv(4096).startswith(self.answer)
        except OSError:
            return False

    def stop(self) -> None:
        """Shut down in good order, as an operator would."""
        if self.process is not None:
            self.process.send_signal(self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(STOP_SECONDS)
        self.kill()

    def kill(self) -> None:
        """End the server and its children without warning, as a crash would."""
        if self.process is not None and self.process.poll() is None:
            # Frozen first, so that it cannot replace the children being killed.
            self.process.send_signal(signal.SIGSTOP)
            children = psutil.Process(self.process.pid).children(recursive=True)
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            self.process.kill()
            self.process.wait()
            psutil.wait_procs(children, timeout=2)
        self.process = None

    def restart(self) -> None:
        self.stop()
        self.start()

    def close(self) -> None:
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _spawn(self, *command: object, **options: Any) -> subprocess.Popen[bytes]:
        with self.log.open("ab") as log:
            return subprocess.Popen(
                [str(word) for word in command],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )

    def _failure(self) -> Unavailable:
        tail = self.log.read_text(errors="replace")[-2000:]
        return Unavailable(f"{type(self).__name__} did not start. Its log ends:\n{tail}")


class Redis(Server):
    url_pattern = "redis://127.0.0.1:{}/0"
    greeting, answer = b"PING\r\n", b"+PONG"
    durability = (
        *("--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction"),
        *("--auto-aof-rewrite-min-size", "16mb"),
    )

    def _launch(self) -> subprocess.Popen[bytes]:
        address = ("--bind", "127.0.0.1", "--port", self.port)
        return self._spawn(find_program("redis-server"), *address, "--save", "", *self.durability)


class Postgres(Server):
    url_pattern = "postgresql://give@127.0.0.1:{}/postgres"
    # A start-up packet of protocol 3.0. While the server recovers, it answers with an error instead.
    _login = b"user\0give\0database\0postgres\0\0"
    greeting, answer = struct.pack("!ii", 8 + len(_login), 3 << 16) + _login, b"R"
    # SIGTERM would wait for every client to leave.
    stop_signal = signal.SIGINT

    def _launch(self) -> subprocess.Popen[bytes]:
        initdb = Path(find_program("initdb", "usr/lib/postgresql/*/bin", "usr/pgsql-*/bin")).resolve()
        account: dict[str, Any] = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        data = self.folder / "data"
        if not data.exists():
            options = ("--username=give", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
            if self._spawn(initdb, "-D", data, *options, **account).wait():
                raise self._failure()
        address = ("-h", "127.0.0.1", "-p", self.port, "-k", "")
        return self._spawn(initdb.with_name("postgres"), "-D", data, *address, **account)


class RabbitMQ(Server):
    url_pattern = "amqp://guest:guest@127.0.0.1:{}/"
    greeting, answer = b"AMQP\x00\x00\x09\x01", b"\x01"

    def __init__(self, *, managed: bool = False) -> None:
        """`managed` adds the management API, and AMQPS under a certificate that `ca_file` vouches for."""
        super().__init__()
        self._managed, self._management_port, self._tls_port = managed, free_port(), free_port()
        self.management_url = f"http://127.0.0.1:{self._management_port}"
        self.tls_url = f"amqps://localhost:{self._tls_port}"
        self.ca_file = self.folder / "certificate.pem"
        self._mapper_port, self._cluster_port = free_port(), free_port()
        self._mapper: subprocess.Popen[bytes] | None = None

    @staticmethod
    def program(name: str) -> str:
        """From the folder RABBITMQ_BIN, if that is set."""
        if folder := os.environ.get("RABBITMQ_BIN"):
            return str(Path(folder, name))
        # What is on a Linux PATH is a wrapper that only serves the machine's own instance.
        return find_program(name, "usr/lib/rabbitmq/bin")

    @property
    def node(self) -> dict[str, str]:
        """The variables that make RabbitMQ's programs mean this instance."""
        return {
            "HOME": str(self.folder),
            "ERL_EPMD_ADDRESS": "127.0.0.1",
            "ERL_EPMD_PORT": str(self._mapper_port),
            "RABBITMQ_NODENAME": f"give{self.port}@localhost",
            "RABBITMQ_CONF_ENV_FILE": str(self.folder / "rabbitmq-env.conf"),
            "PATH": f"{Path(self.program('rabbitmqctl')).parent}{os.pathsep}{os.environ['PATH']}",
        }

    def _configuration(self) -> str:
        lines = [f"listeners.tcp.1 = 127.0.0.1:{self.port}"]
        if self._managed:
            key = self.folder / "key.pem"
            request = ("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", 2, "-subj", "/CN=localhost")
            files = ("-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", self.ca_file)
            if not key.exists() and self._spawn(find_program("openssl"), *request, *files).wait():
                raise self._failure()
            lines += [
                f"listeners.ssl.1 = 127.0.0.1:{self._tls_port}",
                f"ssl_options.certfile = {self.ca_file}",
                f"ssl_options.keyfile = {key}",
                "ssl_options.verify = verify_none",
                "management.tcp.ip = 127.0.0.1",
                f"management.tcp.port = {self._management_port}",
            ]
        return "\n".join(lines) + "\n"

    def _launch(self) -> subprocess.Popen[bytes]:
        program = self.program("rabbitmq-server")
        plugins = "rabbitmq_management" if self._managed else ""
        if self._mapper is None:
            # Left to itself, Erlang starts its port mapper as a daemon that outlives the broker.
            epmd = find_program("epmd")
            self._mapper = self._spawn(epmd, "-address", "127.0.0.1", "-port", self._mapper_port)
        files = {
            "RABBITMQ_CONFIG_FILE": ("rabbitmq.conf", self._configuration()),
            "RABBITMQ_ADVANCED_CONFIG_FILE": ("advanced.config", "[].\n"),
            "RABBITMQ_ENABLED_PLUGINS_FILE": ("enabled_plugins", f"[{plugins}].\n"),
            "RABBITMQ_CONF_ENV_FILE": ("rabbitmq-env.conf", ""),
        }
        env = {name: value for name, value in os.environ.items() if not name.startswith("RABBITMQ_")}
        for variable, (name, text) in files.items():
            (self.folder / name).write_text(text)
            env[variable] = str(self.folder / name)
        env |= self.node | {
            "RABBITMQ_DIST_PORT": str(self._cluster_port),
            "RABBITMQ_MNESIA_BASE": str(self.folder / "data"),
            "RABBITMQ_LOG_BASE": str(self.folder),
            "RABBITMQ_LOGS": "-",
            # Idle schedulers otherwise spin, which starves the services on a small machine.
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": "+sbwt none +sbwtdcpu none +sbwtdio none"
            " -kernel inet_dist_use_interface {127,0,0,1}",
        }
        return self._spawn(program, env=env)

    def close(self) -> None:
        super().close()
        if self._mapper is not None:
            self._mapper.kill()
            self._mapper.wait()
