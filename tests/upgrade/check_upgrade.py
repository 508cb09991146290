"""Installs 0.1.0, fills it, and upgrades it by the manual's steps while people are in the middle of games."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import httpx
import msgspec
import pytest

from give_runtime.settings import Settings
from give_store.database import open_database
from give_tasks.hunt.planner import plan
from give_tasks.hunt.worlds import load_world
from tests.formats import people, releases
from tests.formats.test_stored import ADDED, CORRECTED
from tests.support.composed import Container
from tests.support.platform import Platform
from tests.support.player import Player
from tests.support.throwaway import free_port

OLD = Path(os.environ["OLD_RELEASE"]).resolve()
OLD_PYTHON = OLD / ".venv/bin/python"


class Installation(Platform):
    """Its commands are those of whichever release `python` has."""

    python = OLD_PYTHON

    def command(self, *words):
        data = () if words[0] in ("backup", "restore") else ("--data", self.settings.data)
        return [str(each) for each in (self.python, "-m", "give_cli", *words, *data)]

    def spawn(self, *words):
        log = self.folder / f"{len(self._processes)}-{words[0]}.log"
        self._processes.append(Container(self.command(*words), self.env, log))
        return self._processes[-1]

    async def run(self, command, **options):
        options = {"env": self.env, "cwd": self.folder, "capture_output": True, "text": True} | options
        done = await asyncio.to_thread(subprocess.run, command, **options)
        assert done.returncode == 0, done.stderr[-4_000:]

    async def serve(self):
        self.start("all")
        await self.ready()

    async def stop(self):
        self.services["all"].popen.send_signal(signal.SIGTERM)
        assert await asyncio.to_thread(self.services["all"].popen.wait, 30) == 0


async def check_reports(db, before):
    changed = []
    for name, scope in before["scopes"].items():
        changed += releases.lost(before["reports"][name], await releases.report_values(db, scope), name)
    known = CORRECTED["0.1.0"] | ADDED["0.1.0"]
    assert [each for each in changed if each.partition(" was ")[0] not in known] == []


async def finish(platform, task, token):
    """Play an episode that was begun under the old release to its end, and return its log."""
    player = Player(platform.url)
    player.token = token
    episode = (await player.refresh())["episode"]
    async with player.enter() as socket:
        if task == "hunt":
            way = msgspec.to_builtins(plan(world := load_world("classic"), world.start))
            await socket.play([{"type": "turn", "direction": "right"}])
            await socket.event("instructed")
            await socket.play(way)
        elif task == "dialog":
            if len(socket.snapshot["view"]["lines"]) < 3:
                await socket.event("replied")
            replies = len(socket.events("replied"))
            await socket.play([{"type": "say", "text": "After the upgrade"}])
            await socket.event("replied", replies + 1)
            await socket.play([{"type": "finish"}])
        else:
            numbers = range(2, socket.snapshot["view"]["total"] + 1)
            await socket.play([{"type": "rate", "number": n, "answers": {"quality": 4}} for n in numbers])
    return await platform.log(episode)


@pytest.mark.parametrize("form", ["embedded", "deployed"])
async def test_everything_opens_and_everybody_finishes(form, request, tmp_path):
    settings, env = Settings(data=tmp_path / "data"), dict(os.environ)
    if form == "deployed":
        servers, namespace = request.getfixturevalue("servers"), request.getfixturevalue("namespace")
        settings, env = replace(settings, namespace=namespace, **vars(servers)), env | servers.env(namespace)
    platform = Installation(tmp_path, settings, env, None)
    platform.urls["all"] = f"http://127.0.0.1:{free_port()}"
    request.addfinalizer(platform.close)
    await platform.serve()
    workers = [await platform.worker(name) for name in ("landmark", "stepwise", "reflective", "wordgame")]
    fill = [OLD_PYTHON, Path(__file__).with_name("fill.py"), tmp_path, platform.url]
    await platform.run(fill, cwd=OLD, env=env | {"PYTHONPATH": str(OLD)})
    before = json.loads((tmp_path / "before.json").read_text())

    await platform.stop()
    if settings.deployed:
        await platform.run(platform.command("backup", "old.dump"))
    else:
        shutil.copytree(settings.data, tmp_path / "backup")
    platform.python = sys.executable
    await platform.run(platform.command("migrate"))
    await platform.serve()

    async with open_database(settings) as platform.db:
        await check_reports(platform.db, before)
        for task, token in before["tokens"].items():
            log = await finish(platform, task, token)
            assert json.loads(bytes(log[0].data))["platform_version"] == "0.1.0"
            assert json.loads(bytes(log[-1].data))["outcome"] in ("won", "completed")
        await (newcomer := Player(platform.url)).arrive("open-hunt")
        async with newcomer.enter() as socket:
            assert socket.snapshot["view"]["instructions"] or await socket.event("instructed")
        assert all(worker.popen.poll() is None for worker in workers)
        async with httpx.AsyncClient(
            base_url=platform.console_url, headers={"x-give-console": "1"}
        ) as client:
            (
                await client.post("api/session", json={"name": "member", "password": people.PASSWORD})
            ).raise_for_status()
            assert "owls" in (await client.get("api/teams")).text

    await platform.stop()
    if settings.deployed:
        await platform.run(platform.command("restore", "old.dump"))
    else:
        shutil.rmtree(settings.data)
        shutil.copytree(tmp_path / "backup", settings.data)
    await platform.serve()
    async with open_database(settings) as platform.db:
        await check_reports(platform.db, before)
        assert len(await platform.rows("participations", study="open-hunt")) == 1
