"""The README and the guides lead to what they promise, by their own files and commands."""

import csv
import os
import re
import shutil
import site
import venv

import httpx
import msgspec

from tests.manual import cli
from tests.manual.pages import DOCS, GUIDES, read
from tests.manual.reader import reading
from tests.support.platform import until
from tests.support.player import Player
from tests.support.tutorial import TUTORIAL_COMMANDS
from tests.support.wheel import ROOT


def guide(name):
    return DOCS / "tutorials" / f"{name}.md"


def test_every_guide_is_followed():
    assert [page.stem for page in GUIDES if f"test_{page.stem.replace('-', '_')}" not in globals()] == []


async def test_the_readme(tmp_path):
    async with reading(ROOT / "README.md", tmp_path) as reader:
        printed = await reader.follow()
    assert re.findall(r"(\w+) +classic +2 +2", printed) == ["landmark", "stepwise"]


async def test_write_a_system(tmp_path):
    async with reading(guide("write-a-system"), tmp_path) as reader:
        assert "Traceback" not in await reader.follow("3. Test it")
        reader.stop()
        assert "won after" in await reader.follow("4. Compare it")
        printed = await reader.follow()
    assert re.search(r"mine +classic +3 +3", printed)
    assert "mine" in (tmp_path / "report.html").read_text()


async def take_part(player):
    """Agree, finish the tutorial, give the game up after a try, and give each question its first answer."""
    turns = [{"type": "turn", "direction": "left"}] * 3
    episodes = [msgspec.to_builtins(TUTORIAL_COMMANDS), [*turns, {"type": "quit"}]]
    for _ in range(15):
        if (page := await player.wait())["page"] == "final":
            return
        if page["page"] == "episode":
            async with player.enter() as socket:
                await socket.play(episodes.pop(0))
            await until(lambda: moved_on(player, page))
        else:
            items = page.get("questionnaire", {}).get("items", ())
            answers = {i["id"]: i.get("choices", [1])[0] for i in items if i["kind"] != "text"}
            await player.reply(answers, agree=True)
    raise AssertionError(f"the study did not end: {page}")


async def moved_on(player, page):
    return (await player.refresh())["step"] != page["step"]


async def test_run_a_study(tmp_path):
    async with reading(guide("run-a-study"), tmp_path) as reader:
        printed = await reader.follow("5. Close it, and take the results")
        assert "preview: " in printed and "pilot: " in printed
        player = Player(reader.url)
        await player.join("first", PROLIFIC_PID="recruit-1")
        await take_part(player)
        printed = await reader.follow()
    print(printed)
    assert "recruit-1" in printed.splitlines() and "/console/welcome#" in printed
    episodes = csv.DictReader((tmp_path / "results/episodes.csv").read_text("utf-8-sig").splitlines())
    assert sorted(row["outcome"] for row in episodes) == ["cancelled", "completed"]


async def test_host_a_challenge(tmp_path):
    """As far as its last command. tests/browser/test_challenge.py takes the steps in the console."""
    async with (
        reading(guide("host-a-challenge"), tmp_path) as reader,
        httpx.AsyncClient(
            base_url=f"{reader.url}/console/api/",
            headers={"x-give-console": "1"},
            trust_env=False,
            timeout=60,
        ) as console,
    ):

        async def call(method, path, **body):
            response = await console.request(method, path, json=body or None)
            assert response.is_success, response.text
            return response.json()

        key = re.search(r"welcome#(\S+)", await reader.follow("4. Each team qualifies"))[1]
        await call("POST", "redeem", key=key, password="correct horse battery")
        unseen = {"text": (tmp_path / "unseen.world").read_text()}
        worlds = {"public_worlds": ["classic"], "private_worlds": [unseen]}
        await call("POST", "challenges", id="cup", title="Cup", **worlds)
        team = f"teams/{(await call('POST', 'challenges/cup/teams', name='Owls'))['team']['id']}"
        reader.env["TOKEN"] = (await call("POST", f"{team}/systems", name="owl"))["token"]
        assert "Serving owl" in await reader.follow()


async def test_deploy_and_operate(tmp_path):
    """The `docker` commands are not run. test_reference.py checks what they name."""
    (tmp_path / "deploy").mkdir()
    shutil.copy(ROOT / "deploy/configure.sh", tmp_path / "deploy")
    async with reading(guide("deploy-and-operate"), tmp_path) as reader:
        await reader.follow()
    assert "GRAFANA_PASSWORD=" in (tmp_path / "deploy/.env").read_text()
    assert (tmp_path / "deploy/llm.env").exists()


async def test_write_a_task(tmp_path):
    """In an environment that is layered over this one, so that pip changes nothing here."""
    layer = tmp_path / "venv"
    venv.create(layer, symlinks=True)
    (packages,) = layer.glob("lib/*/site-packages")
    (packages / "under.pth").write_text(f"import site; site.addsitedir({site.getsitepackages()[0]!r})\n")
    for command, module in {"give": "give_cli", "pip": "pip", "pytest": "pytest"}.items():
        (layer / "bin" / command).write_text(f'#!/bin/sh\nexec {layer}/bin/python -m {module} "$@"\n')
        (layer / "bin" / command).chmod(0o755)
    path = f"{layer / 'bin'}{os.pathsep}{os.environ['PATH']}"
    async with reading(guide("write-a-task"), tmp_path, PATH=path) as reader:
        reader.fresh = True
        printed = await reader.follow()
    assert "2 passed" in printed and "preview: " in printed
    assert "Words in the clue" in (tmp_path / "report.html").read_text()


def test_train_a_model():
    """Its commands take minutes. tests/unit/test_environments.py runs a short form of them."""
    page = read(guide("train-a-model"))
    for arguments in (
        each for block in page.samples("console") for line in block.commands for each in cli.calls(line)
    ):
        cli.parse(arguments)
    assert len(page.samples("console")) == 3
