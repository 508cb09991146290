"""Recruited studies with a real model in llama.cpp, from the link to the payment list. See `make test-llama`.

The participants are scripts. They read no instruction, so this says nothing of how good the model is.
"""

import asyncio
import csv
import io
import os
import subprocess
import sys
from contextlib import contextmanager

import msgspec
import pytest

from give.llm import Client, LlmError, LlmSettings, llm_system
from give.testing import Chat
from give_tasks.hunt.planner import plan
from give_tasks.hunt.worlds import load_world
from tests.support.llm import KEY
from tests.support.platform import events, run_platform, until
from tests.support.player import QUIT, Player
from tests.support.throwaway import free_port

pytestmark = pytest.mark.timeout(600)
SERVER, MODEL = os.environ["LLAMA_SERVER"], os.environ["LLAMA_MODEL"]
# So small a model does not stop by itself, and an answer that is cut off is not used.
BRIEF = {"model": "small", "max_tokens": 60, "timeout_seconds": 50, "extra": {"stop": [".", "\n"]}}
RECRUITED = {"consent": "May we?", "recruitment": {"platform": "prolific", "bonus": 0.5}}
ANN, BOB = "a" * 24, "b" * 24


@contextmanager
def llama_server(folder, port, *options):
    command = [SERVER, "--model", MODEL, "--host", "127.0.0.1", "--port", str(port), *options]
    with (folder / "llama.log").open("ab") as log:
        process = subprocess.Popen(
            [*command, "--threads", "1", "--parallel", "1", "--ctx-size", "2048"], stdout=log, stderr=log
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
async def platform(tmp_path_factory):
    async with run_platform(tmp_path_factory.mktemp("llama")) as platform:
        # The gateway may send its key to this port alone, so the server takes it over.
        platform.model_port = platform.model_listener.getsockname()[1]
        platform.model_listener.close()
        yield platform


@pytest.fixture
async def server(platform):
    with llama_server(platform.folder, platform.model_port, "--api-key", KEY) as process:
        await loaded(platform, process, platform.model_port)
        yield process


async def loaded(platform, process, port):
    async def answers():
        assert process.poll() is None, (platform.folder / "llama.log").read_text()
        return (await platform.get(f"http://127.0.0.1:{port}/health")).is_success

    await until(answers)


def system(platform, name, **more):
    llm = BRIEF | {"key_variable": "GIVE_LLM_KEY_TEST"} | more
    return {"name": name, "protocol": "openai", "url": platform.env["GIVE_LLM_URL_TEST"], "llm": llm}


async def recruit(platform, study, id):
    player = Player(platform.url)
    await player.join(study, PROLIFIC_PID=id)
    while player.page["page"] not in ("waiting", "episode"):
        await player.reply(agree=True)
    assert (await player.wait())["page"] == "episode", player.page
    return player


async def finish(platform, player):
    """Returns the episode's notes."""
    log = await platform.log(player.page["episode"])
    assert (await player.reply())["exit"] == "completed"
    for event in events(log, "instructed", "replied", "ended"):
        print(event)
    return [event["data"] for event in events(log, "noted")]


async def give(platform, *arguments):
    command = [sys.executable, "-m", "give_cli", *arguments, "--data", platform.settings.data]
    done = await asyncio.to_thread(subprocess.run, command, env=platform.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    print(done.stdout)
    return done.stdout


async def payments(platform, study):
    rows = csv.DictReader(io.StringIO((await give(platform, "study", "payments", study)).lstrip("\ufeff")))
    return {row["recruit_id"]: (row["approve"].lower(), row["bonus"]) for row in rows}


async def test_a_hunt_pays_the_winner_and_not_somebody_who_did_nothing(platform, server):
    guide = system(platform, "guide", prompt="Tell the player what they must do now, in one short sentence.")
    await platform.study("hunt", [guide], **RECRUITED)
    winner = await recruit(platform, "hunt", ANN)
    async with winner.enter() as socket:
        await until_instructed(socket)
        world = load_world("classic")
        await socket.play(msgspec.to_builtins(list(plan(world, world.start))))
        assert (await socket.event("ended"))["outcome"] == "won"
    first = (await finish(platform, winner))[0]
    assert (first["llm"], first["truncated"], first["prompt_tokens"] > 0) == ("used", False, True)

    idler = await recruit(platform, "hunt", BOB)
    async with idler.enter() as socket:
        await until_instructed(socket)
        await socket.do(QUIT)
    await finish(platform, idler)
    assert await payments(platform, "hunt") == {ANN: ("true", "0.50"), BOB: ("false", "0.00")}
    assert (await give(platform, "study", "payments", "hunt", "--list", "bonus")).split() == [f"{ANN},0.50"]


async def until_instructed(socket):
    if not socket.snapshot["view"].get("instruction"):
        await socket.event("instructed")


async def test_a_dialog_pays_somebody_whose_server_died_and_does_not_count_that(platform, server):
    terms = {"task": "dialog", "worlds": [], "between": [], "dialog": {"min_turns": 1, "reply_seconds": 20}}
    await platform.study("chat", [system(platform, "talker")], **terms, **RECRUITED)
    for id, outcome in ((ANN, "completed"), (BOB, "platform_failed")):
        player = await recruit(platform, "chat", id)
        async with player.enter() as socket:
            if not socket.snapshot["view"]["lines"]:
                await socket.event("replied")
            if outcome == "platform_failed":
                server.kill()
            await socket.do({"type": "say", "text": "What is the capital of France?"})
            if outcome == "completed":
                while not any(each["turn"] for each in socket.events("replied")):
                    await socket.frame("update")
                assert "Paris" in socket.events("replied")[-1]["text"]
                await socket.post({"type": "finish"})
            assert (await socket.event("ended"))["outcome"] == outcome
        await finish(platform, player)
    assert await payments(platform, "chat") == {ANN: ("true", "0.50"), BOB: ("true", "0.50")}
    assert "The provider of talker failed in 1" in " ".join(
        (await give(platform, "report", "--study", "chat")).split()
    )


async def test_an_answer_that_the_server_cuts_off_is_not_shown(platform, server):
    client = Client(platform.env["GIVE_LLM_URL_TEST"], LlmSettings(model="small", max_tokens=2), key=KEY)
    with pytest.raises(LlmError, match="raise max_tokens"):
        async with Chat(llm_system("dialog", client)):
            pass


async def test_a_template_that_refuses_the_system_role_fails_the_trial(platform):
    template = platform.folder / "template.jinja"
    template.write_text(
        "{% for m in messages %}{% if m.role == 'system' and 'chatting' in m.content %}"
        "{{ raise_exception('System role not supported') }}{% endif %}{{ m.content }}{% endfor %}"
    )
    with llama_server(platform.folder, port := free_port(), "--chat-template-file", template) as process:
        await loaded(platform, process, port)
        client = Client(f"http://127.0.0.1:{port}/v1", LlmSettings(**BRIEF))
        with pytest.raises(LlmError, match="System role not supported"):
            await llm_system("dialog", client)._give_try()
