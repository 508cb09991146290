"""deploy/, as far as it can be run without a Docker engine."""

import asyncio
import re
import socket
import ssl
import stat
import subprocess
from urllib.parse import urlsplit
from urllib.request import proxy_bypass_environment

import httpx
import pytest

from give_cli.platform import SERVICES
from give_console.attempts import Attempts
from give_runtime.live.redis import RedisStore
from give_store.erasure import erase
from tests.integration.monitoring_checks import *  # noqa: F403
from tests.support.composed import WORKERS, Container, Proxy, compose_config, configure, services_of
from tests.support.erasure import ASKED, take_part, traces
from tests.support.platform import ROOT, until
from tests.support.throwaway import free_port


async def succeed(running):
    done = await running
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def test_secrets_are_generated_once_and_have_no_defaults(tmp_path):
    first, second = (configure(tmp_path / name, "https://example.org") for name in "ab")
    text = (first / ".env").read_text()
    assert stat.S_IMODE((first / ".env").stat().st_mode) == 0o600
    made = re.findall(r"[0-9a-f]{48}", text + (second / ".env").read_text())
    assert len(set(made)) == len(made) == 18
    assert subprocess.run([first / "configure.sh", "https://example.com"], capture_output=True).returncode
    assert (first / ".env").read_text() == text

    # An .env from 0.1.0 lacks this one, and must still start.
    compose = (first / "compose.yaml").read_text().replace("${GIVE_SECRET_KEY:-}", "")
    assert not re.search(r"(PASSWORD|TOKEN|KEY)(:?-|})", compose)
    (first / ".env").unlink()
    assert "run ./configure.sh" in compose_config(first).stderr
    for wrong in ("example.org", "http://example.org", "https://a b", "https://a/$x", "https://a\nb"):
        assert subprocess.run([first / "configure.sh", wrong], capture_output=True).returncode
        assert not (first / ".env").exists()


def test_only_the_proxy_is_published_and_everything_of_ours_can_scale(composed):
    config = composed.config
    assert [name for name in config if "ports" in config[name]] == ["caddy"]
    with_amqps = services_of(composed.deploy, "compose.amqps.yaml")
    assert [name for name in with_amqps if "ports" in with_amqps[name]] == ["caddy", "rabbitmq"]
    for name, service in config.items():
        assert re.fullmatch(r"give-platform:local|\S+:v?\d+\.\d+\S*", service["image"])
        assert service["restart"] == ("no" if name == "migrate" else "unless-stopped")
        assert "healthcheck" in service or name in ("migrate", *WORKERS)
        assert "container_name" not in service
    for worker in WORKERS:
        assert config[worker]["environment"].keys() == {"GIVE_URL", "GIVE_TOKEN", "no_proxy", "NO_PROXY"}
        own = config[worker]["environment"]
        assert proxy_bypass_environment(urlsplit(own["GIVE_URL"]).netloc, {"no": own["no_proxy"]})
        reachable = {
            name for name in config if set(config[name]["networks"]) & set(config[worker]["networks"])
        }
        assert reachable == {"nlg-gateway", *WORKERS}
    for name, port in re.findall(r"dynamic a (\S+) (\d+)", (ROOT / "deploy/Caddyfile").read_text()):
        assert config[name]["command"][-1] == port and "outside" in config[name]["networks"]
    for mount in re.findall(r"- \./(\S+?):", (ROOT / "deploy/compose.yaml").read_text()):
        assert (ROOT / "deploy" / mount).exists()


async def test_the_health_checks_pass(composed):
    checks = [
        composed.run(name, *map(composed.mapped, composed.config[name]["healthcheck"]["test"][1:]))
        for name in SERVICES
    ]
    await asyncio.gather(*map(succeed, checks))
    assert (
        await composed.get(composed.mapped(composed.config["caddy"]["healthcheck"]["test"][-1]))
    ).is_success


async def test_a_guess_counts_against_the_visitors_own_address(composed):
    trusting = ssl.create_default_context(cafile=composed.proxy.ca_file)
    visitor = httpx.AsyncHTTPTransport(verify=trusting, local_address="127.0.0.2")
    headers = {
        "x-give-console": "1",
        "x-forwarded-for": "192.0.2.1",
        "origin": "/".join(composed.proxy.root.split("/")[:3]),
    }
    async with httpx.AsyncClient(transport=visitor, headers=headers, trust_env=False, timeout=30) as client:
        guess = {"name": "nobody", "password": "a wrong password"}
        assert (
            await client.post(f"{composed.proxy.root}/console/api/session", json=guess)
        ).status_code == 401
    attempts = Attempts(composed.db, await composed.db.secret("sign-in attempts"))
    counted = {row.digest for row in await composed.rows("sign_in_attempts")}
    assert counted >= attempts.allowances("nobody", None, "127.0.0.2", "").keys()


async def test_a_game_is_won_through_the_proxy_under_a_sub_path(composed):
    trusting = {"SSL_CERT_FILE": str(composed.proxy.ca_file), "PATH": str(composed.wheel.programs)}
    # The baseline's only worker is now one that dials in from outside.
    composed.workers["landmark"].kill()
    env = composed.environment("landmark") | trusting | {"GIVE_URL": composed.proxy.root}
    outside = Container(composed.command("landmark"), env, composed.folder / "outside.log")
    composed.workers["landmark"] = outside
    composed._processes.append(outside)

    link = (await succeed(composed.run("console", "give", "account", "add", "ann"))).decode().strip()
    assert link.startswith(f"{composed.proxy.root}/console/")
    script = ["python", ROOT / "deploy/smoke.py", link, "landmark"]
    said = await succeed(asyncio.to_thread(subprocess.run, script, env=trusting, capture_output=True))
    [episode] = await composed.rows("episodes", id=said.split()[-1].decode())
    assert (episode.system, episode.outcome) == ("landmark", "won")


@pytest.mark.parametrize("path", ["", "/sub/give"])
async def test_the_proxy_hides_metrics_and_logs_no_visitor(composed, tmp_path, path):
    env = {"GIVE_SITE": f"https://localhost:{free_port()}", "GIVE_PATH": path}
    proxy = Proxy(tmp_path, composed.ports | {"8080": free_port()}, env)
    try:
        await proxy.ready()
        assert (await proxy.get("/console/")).status_code == 200
        assert "give_" in (await composed.get(f"{composed.url}/metrics")).text
        for private in ("/metrics", "//metrics", "/%6detrics", "/console/metrics", "/readyz"):
            assert not re.search("give_|^ready", (await proxy.get(private)).text)
        # Grafana is not running, and Caddy by default logs a failed request in full.
        assert (await proxy.get("/grafana/?PROLIFIC_PID=somebody")).status_code == 502
        assert not re.search("somebody|remote_ip", proxy.process.output)
        with socket.create_server(("127.0.0.1", composed.ports["3000"])) as grafana:
            grafana.settimeout(30)
            asking = asyncio.create_task(proxy.get("/grafana/"))
            with (await asyncio.to_thread(grafana.accept))[0] as connection:
                assert b"forwarded-for" not in (await asyncio.to_thread(connection.recv, 9_999)).lower()
            await asking
    finally:
        proxy.process.kill()


@pytest.mark.slow
async def test_a_restore_keeps_the_erased_erased_and_drops_live_state(composed):
    def restore(backup, *options):
        return composed.run("migrate", "give", "restore", "-", *options, input=backup)

    await composed.study("erasing", ["stepwise"], before=[ASKED])
    (gone, erased), (stays, kept) = [await take_part(composed, name) for name in ("to-be-erased", "stays")]
    async with stays.enter() as socket:
        await socket.do({"type": "quit"})
    log = await composed.log(kept)
    backup = await succeed(composed.run("console", "give", "backup", "-"))

    participation = gone.token.partition(".")[0]
    assert await erase(composed.db, participation)
    _, later = await take_part(composed, "came-later")
    await until(lambda: composed.rows("events", episode=later))
    refused, cut_short, erasures = await asyncio.gather(
        restore(backup), restore(backup[:-2_000]), succeed(composed.run("console", "give", "erasures"))
    )
    assert b"still running" in refused.stderr and b"pg_restore failed" in cut_short.stderr
    assert await traces(composed.db, "came-later") == {"answers"}
    (composed.folder / "erasures.json").write_bytes(erasures)

    async def check_restored(*options):
        await composed.db.close()
        assert (await succeed(restore(backup, *options))).endswith(b"erased again: 1.\n")
        found = await traces(composed.db, participation, erased, "to-be-erased")
        assert found == {"tombstones", "erased_episodes", "assignments"}
        assert await composed.log(kept) == log

    composed.crash()
    live = RedisStore(composed.settings.redis_url, composed.settings.namespace)
    assert not await live.unknown([later])
    await check_restored()
    assert await live.unknown([later]) == [later]
    await live.close()
    await composed.db.wipe()
    await check_restored("--erasures", "erasures.json")

    await composed.up()
    assert (await stays.refresh())["last_outcome"] == "cancelled"
    newcomer, episode = await take_part(composed, "after-the-restore")
    async with newcomer.enter() as socket:
        await socket.event("instructed")
        await socket.do({"type": "quit"})
    assert await composed.log(episode)
    assert not await traces(composed.db, later, "came-later")
