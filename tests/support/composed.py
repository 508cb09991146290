"""deploy/compose.yaml without Docker: its commands and environment, run from the wheel behind Caddy.

Host names and ports become loopback ones. PostgreSQL and RabbitMQ are the test run's, in a namespace.
"""

import asyncio
import os
import re
import shutil
import ssl
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager

import httpx
import yaml

from give_cli.platform import SERVICES
from give_runtime.settings import Settings
from give_store.database import open_database
from tests.support.left_out import leave_out
from tests.support.platform import ROOT, Platform, Process, until
from tests.support.throwaway import free_port

WORKERS = ("stepwise", "landmark")


def need(program):
    return shutil.which(program) or leave_out(f"no {program}")


def configure(folder, address):
    """A copy of deploy/ with a new .env."""
    deploy = shutil.copytree(
        ROOT / "deploy", folder / "deploy", ignore=shutil.ignore_patterns("*.env", "tls")
    )
    subprocess.run([deploy / "configure.sh", address], check=True, capture_output=True)
    return deploy


def compose_config(deploy, *overrides):
    program = ["docker-compose"] if shutil.which("docker-compose") else [need("docker"), "compose"]
    files = [f"--file={name}" for name in ("compose.yaml", *overrides)]
    return subprocess.run([*program, *files, "config"], cwd=deploy, capture_output=True, text=True)


def services_of(deploy, *overrides):
    done = compose_config(deploy, *overrides)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


class Container(Process):
    def __init__(self, command, env, log):
        self.log = log
        with log.open("ab") as output:
            self.popen = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=output, stderr=output, env=env, cwd=log.parent
            )


class Proxy:
    """Caddy with the real Caddyfile and its own certificate authority. `ports` maps the file's ports."""

    def __init__(self, folder, ports, env):
        text = (ROOT / "deploy/Caddyfile").read_text()
        text = re.sub(r"(dynamic a) \S+ (\d+)", lambda m: f"{m[1]} 127.0.0.1 {ports[m[2]]}", text)
        text = re.sub(r"(?:grafana|127.0.0.1):(\d+)", lambda m: f"127.0.0.1:{ports[m[1]]}", text)
        text = text.replace("{\n", f"{{\n\tdefault_bind 127.0.0.1\n\thttp_port {free_port()}\n", 1)
        (folder / "Caddyfile").write_text(text)
        self.ca_file = folder / ".local/share/caddy/pki/authorities/local/root.crt"
        self.root = env["GIVE_SITE"] + env["GIVE_PATH"]
        home = {"HOME": str(folder), "XDG_DATA_HOME": str(folder / ".local/share")}
        self.process = Container([need("caddy"), "run"], env | home, folder / "caddy.log")

    async def get(self, path):
        trusting = ssl.create_default_context(cafile=self.ca_file)
        async with httpx.AsyncClient(verify=trusting, trust_env=False, timeout=30) as client:
            return await client.get(self.root + path)

    async def ready(self):
        async def answers():
            self.process.check_alive()
            try:
                return (await self.get("/healthz")).is_success
            except (OSError, httpx.TransportError):
                return False

        await until(answers)


class Composed(Platform):
    """`urls` reach the services directly, and `proxy` as the public does."""

    def __init__(self, folder, wheel, servers, namespace):
        self.wheel = wheel
        self.deploy = configure(folder, "https://localhost/sub/give")
        self.config = services_of(self.deploy)
        self.ports = {
            port: free_port()
            for port in ("443", "3000", "6379", "8080", "9090", "9093", *map(str, range(8000, 8005)))
        }
        self._servers = {
            "GIVE_AMQP_URL": servers.amqp_url,
            "GIVE_DATABASE_URL": servers.database_url,
            "GIVE_NAMESPACE": namespace,
        }
        env = self.environment("console")
        urls = {f"{kind}_url": env[f"GIVE_{kind.upper()}_URL"] for kind in ("amqp", "redis", "database")}
        settings = Settings(**urls, namespace=namespace, data=folder / "data")
        super().__init__(folder, settings, os.environ | env, None)
        self.urls = {name: f"http://127.0.0.1:{self.command(name)[-1]}" for name in SERVICES}
        self.workers = {}

    def mapped(self, word):
        word = word.replace("https://localhost", f"https://localhost:{self.ports['443']}")
        word = re.sub(r"(?<=[/@])[\w.-]+:(\d{4})\b", self._mapped_address, word)
        return str({"0.0.0.0": "127.0.0.1", **self.ports}.get(word, word))

    def _mapped_address(self, match):
        host, _, port = match[0].partition(":")
        assert host in (*self.config, "127.0.0.1"), f"no service is named {host}"
        return f"127.0.0.1:{self.ports.get(port, port)}"

    def command(self, service):
        return [self.mapped(word) for word in self.config[service]["command"]]

    def environment(self, service):
        env = {
            name: self.mapped(value.strip()) for name, value in self.config[service]["environment"].items()
        }
        tools = os.path.dirname(need("pg_dump"))  # noqa: PTH120
        env["PATH"] = os.pathsep.join([str(self.wheel.programs), tools, os.defpath])
        return env | self._servers if "GIVE_DATABASE_URL" in env else env

    def container(self, service, command=None):
        log = self.folder / f"{len(self._processes)}-{service}.log"
        self._processes.append(Container(command or self.command(service), self.environment(service), log))
        return self._processes[-1]

    async def run(self, service, *command, input=b""):
        """Like `docker compose run -T SERVICE COMMAND...`"""
        words = [str(word) for word in command] or self.command(service)
        options = {"env": self.environment(service), "cwd": self.folder, "capture_output": True}
        return await asyncio.to_thread(subprocess.run, words, input=input, **options)

    def monitor(self, service, **env):
        """Start Prometheus or Alertmanager with its own command, on a copy of its mounted files.

        Only the discovery of targets, which needs Compose's DNS, and the intervals differ.
        """
        root, port = (
            self.folder / f"{service}-{len(self._processes)}",
            {"prometheus": "9090"}.get(service, "9093"),
        )
        shutil.copytree(self.deploy / service, root / "mounted")
        program = need(service) if service == "prometheus" else need("prometheus-alertmanager")
        (root / service).symlink_to(program)
        if service == "prometheus":
            config = yaml.safe_load((file := root / "mounted/prometheus.yml").read_text())
            config["global"] |= {"scrape_interval": "500ms", "evaluation_interval": "500ms"}
            for job in config["scrape_configs"]:
                [found] = job.pop("dns_sd_configs")
                job["static_configs"] = [
                    {"targets": [self.mapped(f"//{found['names'][0]}:{found['port']}")[2:]]}
                ]
            [alerted] = config["alerting"]["alertmanagers"][0]["static_configs"]
            alerted["targets"] = [self.mapped(f"//{each}")[2:] for each in alerted["targets"]]
            file.write_text(yaml.safe_dump(config))
        own = self.config[service]
        words = [*(own.get("entrypoint") or [program]), *own["command"]]
        words = [re.sub(r"/etc/\w+|(?<==)/\w+$", str(root / "mounted"), word) for word in words]
        env = (
            own.get("environment", {})
            | env
            | {"PATH": f"{root}{os.pathsep}{os.defpath}", "TMPDIR": str(root)}
        )
        command = [*words, f"--web.listen-address=127.0.0.1:{self.ports[port]}"]
        self._processes.append(Container(command, env, root / "log"))
        return self._processes[-1]

    def start(self, service):
        self.services[service] = self.container(service)

    async def up(self, workers=WORKERS):
        migrated = await self.run("migrate")
        assert migrated.returncode == 0, migrated.stderr
        for service in SERVICES:
            self.start(service)
        await self.ready()
        self.workers = {name: self.container(name) for name in workers}
        await until(
            lambda: (
                not any(worker.check_alive() for worker in self.workers.values())
                and self.services["nlg-gateway"].output.count("worker connected") >= len(workers)
            )
        )

    def crash(self):
        for process in (*self.workers.values(), *self.services.values()):
            process.kill()


@asynccontextmanager
async def run_composed(folder, wheel, servers, namespace):
    need("caddy")
    composed = Composed(folder, wheel, servers, namespace)
    async with AsyncExitStack() as stack:
        stack.callback(composed.close)
        address = ("--bind", "127.0.0.1", "--port", str(composed.ports["6379"]))
        composed.container("redis", [need("redis-server"), *composed.command("redis")[1:], *address])
        composed.proxy = Proxy(folder, composed.ports, composed.environment("caddy"))
        stack.callback(composed.proxy.process.kill)
        await composed.up()
        await composed.proxy.ready()
        composed.db = await stack.enter_async_context(open_database(composed.settings))
        yield composed
