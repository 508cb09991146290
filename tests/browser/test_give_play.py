"""The author's loop, from the command line to the panels."""

import asyncio
import os
import re
import sys

import psutil
import pytest
from playwright.async_api import expect

from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store import tables
from give_store.database import open_database
from give_tasks.hunt.commands.play.sources import Sources
from tests.browser.participant import visit
from tests.support.platform import until

SYSTEM = """
from give import NlgSystem

class Mine(NlgSystem):
    async def connection_established(self):
        self.note("<b>planned</b>", steps=len(await self.plan()))
        await self.send("Look.", refers_to="nothing")
        await self.send("First words.")

    async def handle_did_not_understand(self):
        raise ValueError("no idea")
"""
WORLD = """
world tiny
 1 | a a
 0 | a a
start 0,0 west
button b1 blue 0,0 west: move picture
button b2 red 1,0 east
safe 1,1 north
code b2
"""


@pytest.mark.slow
async def test_an_author_edits_breaks_and_mends_a_system_and_a_world(browser, tmp_path):
    system, world, terminal = tmp_path / "mine.py", tmp_path / "tiny.world", tmp_path / "terminal.txt"
    system.write_text(SYSTEM)
    world.write_text(WORLD)
    options = "--system mine.py:Mine --world tiny.world --no-browser --data kept"
    with terminal.open("wb") as output:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "give_cli", "play", *options.split()),
            stderr=output,
            cwd=tmp_path,
            env=os.environ | {"GIVE_TOKEN": "meant for another platform"},
        )
    try:
        url = (await until(lambda: re.search(r"Play at (\S+)", terminal.read_text())))[1]
        async with visit(browser, url, viewport={"width": 1000, "height": 600}) as author:
            alert = author.page.get_by_role("alert")

            async def shows(panel, text):
                await expect(author.page.get_by_role("region", name=panel)).to_contain_text(text)

            await expect(author.instruction).to_have_text("First words.")
            await shows("Notes", "<b>planned</b> steps=")
            await shows("Callbacks", "Refused: refers_to is 'nothing'")
            await shows("Plan", "press b1")
            await author.press("Space")
            await shows("Callbacks", "handle_action press b1: +")
            await author.press("ArrowRight")
            await shows("Map", "(0, 0) facing north")
            await author.click("Restart")
            await shows("Map", "(0, 0) facing west")

            await expect(author.instruction).to_have_text("First words.")
            await author.press("h")
            await expect(alert).to_contain_text(re.compile(r'mine.py", line 11.*ValueError: no idea', re.S))
            system.write_text(SYSTEM + "def (")
            await expect(alert).to_contain_text("mine.py:12: invalid syntax")
            world.write_text(WORLD.replace("blue", "teal"))
            await expect(alert).to_contain_text("tiny.world, line 6")
            system.write_text(SYSTEM.replace("First", "Other"))
            world.write_text(WORLD.replace("start 0,0", "start 1,1"))
            await expect(author.instruction).to_have_text("Other words.")
            await shows("Map", "(1, 1) facing west")
        (worker,) = psutil.Process(process.pid).children()
    finally:
        process.terminate()
        await process.wait()

    assert process.returncode == 0
    assert not worker.is_running()
    for fault in ("ValueError: no idea", "mine.py:12: invalid syntax", "tiny.world, line 6"):
        assert fault in terminal.read_text()
    async with open_database(Settings(data=tmp_path / "kept")) as db:
        games = await db.rows(tables.episodes.select().order_by("created_at"))
        assert not await db.rows(tables.participations.select())
    assert [game.outcome for game in games[:2]] == ["cancelled", "system_failed"]
    assert games[-1].outcome == "cancelled"
    assert {(game.study, game.run, game.system) for game in games} == {(None, "play", "play-mine")}


@pytest.mark.parametrize(
    ("system", "world", "message"),
    [
        ("absent.py:Mine", "classic", "absent.py: there is no such file"),
        ("absent.guide:Mine", "classic", "there is no module absent"),
        ("landmark", "clasic", "neither a file nor a built-in world"),
    ],
)
def test_a_name_that_no_edit_can_mend_is_refused_at_once(system, world, message):
    with pytest.raises(UserError, match=message):
        Sources(system, world)
