"""Installed tasks that cannot be imported, or whose rules raise, cost the other tasks nothing."""

import asyncio
import json
import os
import subprocess
import sys

import pytest

from tests.integration.test_lobby import entered
from tests.integration.test_plugin_studies import apply, arrive, play
from tests.support.platform import events, run_platform

pytestmark = pytest.mark.slow

FAULTY = """
from dataclasses import replace
import relay_task

class Faulty(relay_task.Relay):
    def step(self, state, seat, command, now):
        raise KeyError("a slip")

SPEC = replace(relay_task.SPEC, name="faulty", rules=Faulty)
"""


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    """Two broken tasks, where every process that a test starts finds them."""
    info = tmp_path / "site/broken_tasks-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: broken-tasks\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[give.tasks]\nfaulty = faulty:SPEC\nunready = unready:SPEC\n")
    (info.parent / "faulty.py").write_text(FAULTY)
    (info.parent / "unready.py").write_text("import a_missing_library\n")
    monkeypatch.setenv("PYTHONPATH", str(info.parent), prepend=os.pathsep)


def give(folder, *arguments):
    command = [sys.executable, "-m", "give_cli", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_the_commands_name_a_task_that_cannot_be_imported(tmp_path):
    tasks = json.loads(give(tmp_path, "task", "list", "--json").stdout)["tasks"]
    errors = {task["name"]: task["error"] for task in tasks if task["error"]}
    assert list(errors) == ["unready"] and "a_missing_library" in errors["unready"]
    refused = give(tmp_path, "task", "run", "unready", "--system", "random")
    assert refused.returncode != 0
    assert "the task unready" in refused.stderr and "Traceback" not in refused.stderr


async def test_another_task_is_played_to_its_end_beside_both(tmp_path):
    async with run_platform(tmp_path) as platform:
        await platform.worker("rows", "--task", "reference")
        await apply(platform, "sound", "reference", {"director": "rows"}, settings={"repetitions": 1})
        await apply(platform, "unsound", "faulty", {})
        players = await asyncio.gather(*(arrive(platform, "unsound", number) for number in range(3)))
        async with entered({player.page["seat"]: player for player in players}) as sockets:
            await sockets["source"].post({"type": "pass", "number": 1})
            assert (await sockets["sink"].event("ended"))["outcome"] == "platform_failed"
        (ended,) = events(await platform.log(players[0].page["episode"]), "ended")
        assert "task faulty" in ended["detail"] and "a slip" in ended["detail"]

        _, episode = await play(platform, "sound", 0)
        assert events(await platform.log(episode), "ended")[0]["outcome"] == "completed"
