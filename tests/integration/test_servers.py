"""Tests get their servers from the right place, and leave none behind."""

import os
import signal
import subprocess
import sys
from contextlib import nullcontext
from urllib.parse import urlsplit

import psutil
import pytest
import redis

from tests.support import containers, servers, throwaway
from tests.support.left_out import leave_out
from tests.support.throwaway import Redis, Unavailable
from tests.support.wheel import ROOT

NAMED = {"GIVE_AMQP_URL": "amqp://named.invalid/", "GIVE_DATABASE_URL": "postgresql://named.invalid/give"}


@pytest.fixture
def redis_installed():
    try:
        throwaway.find_program("redis-server")
    except Unavailable as error:
        leave_out(f"no throwaway Redis ({error})")


def test_named_servers_come_first_and_containers_second(monkeypatch):
    monkeypatch.setattr(containers, "engine_answers", lambda: True)
    for name in servers.KINDS:
        monkeypatch.setitem(servers.KINDS, name, (lambda: nullcontext("container"), None))
    with servers.provide(NAMED) as found:
        assert found.env() == NAMED | {"GIVE_REDIS_URL": "container"}


def test_a_missing_program_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(containers, "engine_answers", lambda: False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Unavailable, match="redis-server is not installed"), servers.provide(NAMED):
        pass


def test_a_throwaway_server_keeps_its_data_through_a_crash_but_not_its_end(redis_installed):
    with Redis() as server:
        with redis.Redis.from_url(server.url) as client:
            client.set("kept", "yes")
        server.kill()
        assert not server.ready()
        server.start()
        with redis.Redis.from_url(server.url) as client:
            assert client.get("kept") == b"yes"
    assert not server.ready()
    assert not server.folder.exists()


def test_the_servers_end_when_the_run_is_killed(redis_installed, tmp_path):
    script = (
        "import os, pathlib, sys\n"
        "from tests.support import shared_servers as keeper\n"
        f"print(keeper.acquire(pathlib.Path(sys.argv[1]), os.getpid(), {NAMED}).redis_url, flush=True)\n"
        "sys.stdin.read()"
    )
    env = os.environ | {"DOCKER_HOST": f"unix://{tmp_path}/absent"}
    (folder := tmp_path / "run").mkdir()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with psutil.Popen([sys.executable, "-c", script, folder], cwd=ROOT, env=env, **pipes) as run:
        port = urlsplit(run.stdout.readline().strip()).port
        [keeper] = run.children()
        [server] = keeper.children()
        assert str(port) in " ".join(server.cmdline())
        run.send_signal(signal.SIGKILL)
    server.wait(30)
