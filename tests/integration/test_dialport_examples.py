import asyncio
import shutil
import sys
from contextlib import asynccontextmanager

import pytest

from give._http.caller import Caller, CallError
from give.dialport import AddressPolicy, check
from give_tasks.dialog.dialport.client import Conversation, base_url
from tests.support.left_out import leave_out
from tests.support.platform import ROOT

LOOPBACK = AddressPolicy.parse("127.0.0.1")
SERVERS = {
    "python": (sys.executable, "server.py", "0"),
    "node": ("node", "server.mjs", "0"),
    "java": ("java", "-XX:TieredStopAtLevel=1", "Server.java", "0"),
}


@asynccontextmanager
async def listening(*command):
    """Yield the address that a server prints."""
    pipe, merged = asyncio.subprocess.PIPE, asyncio.subprocess.STDOUT
    process = await asyncio.create_subprocess_exec(
        *command, cwd=ROOT / "examples/dialport", stdout=pipe, stderr=merged
    )
    try:
        output = ""
        while " at http://" not in output:
            line = await process.stdout.readline()
            assert line, output
            output += line.decode()
        yield output.split()[-1]
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


BOT = """
import give

class Bot(give.DialogSystem):
    version = "7"

    async def opening(self):
        self.note("began")
        return "Hi"

    async def respond(self, text, confidence):
        assert text != "crash", "private"
        return give.Goodbye("Bye") if text == "bye" else f"{len(self.history)} {confidence}"
"""


async def test_a_dialog_system_runs_as_a_server(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    command = ("-m", "give_cli", "worker", f"{tmp_path}/bot.py:Bot", "--dialport", "0", "--capacity", "2")
    async with listening(sys.executable, *command) as url:
        result = await check(url, LOOPBACK)
        assert (result.problem, result.warnings, result.version) == (None, [], "7")
        assert [step.reply for step in result.steps] == ["Hi", "2 None", "4 0.9", None]
        one, two, three = (Conversation(Caller(LOOPBACK), base_url(url), id, seconds=30) for id in "123")
        await asyncio.gather(one.init(), two.init())
        with pytest.raises(CallError, match="503"):
            await three.init()
        with pytest.raises(CallError, match="500") as crash:
            await one.next("crash")
        assert "private" not in str(crash.value)
        assert (await two.next("bye"))[:2] == ("Bye", True)
        assert (await three.init()).text == "Hi"
        for body in (b"", b"[]", b'{"sessionID": "3"}', b"\xff"):
            assert (
                await Caller(LOOPBACK).request("POST", base_url(url).join("next"), body, seconds=30)
            ).status == 400


@pytest.mark.parametrize("language", SERVERS)
async def test_each_example_passes_the_check_and_keeps_conversations_apart(language):
    if not shutil.which("javac" if language == "java" else SERVERS[language][0]):
        leave_out(f"no {language}")
    async with listening(*SERVERS[language]) as url:
        result = await check(url, LOOPBACK)
        assert (result.problem, result.warnings, result.version) == (None, [], "1.0")
        one, two = (Conversation(Caller(LOOPBACK), base_url(url), id, seconds=30) for id in "12")
        await asyncio.gather(one.init(), two.init())
        awkward = '抹茶 🍵 "text": "$1" \\u0041\n\\ x'
        await asyncio.gather(one.next(awkward), two.next("milk"))
        assert "again" in (await one.next("mumble", 0.2)).text
        assert (await one.next("done"))[:2] == (f"Your list: {awkward}. Goodbye!", True)
        await two.end()
        with pytest.raises(CallError, match="no such session"):
            await two.next("more")
