"""The console's pages that follow a running study."""

import asyncio
import zipfile

import pytest
from playwright.async_api import expect

from give_store import accounts
from tests.support.axe import check_page
from tests.support.console import signed_in
from tests.support.platform import PATIENCE
from tests.support.player import Player

QUESTION = {"id": "remark", "kind": "text", "text": "Any remarks?"}
STUDY = {
    "id": "watched",
    "title": "A watched study",
    "systems": ["stepwise"],
    "worlds": ["classic", "maze"],
    "tutorial": False,
    "before": [],
    "after": [{"id": "remarks", "title": "Remarks", "items": [QUESTION]}],
    "assignment": {"quota": 4},
}


@pytest.mark.slow
async def test_a_researcher_watches_a_game_finds_the_answers_exports_and_erases(browser, embedded):
    ann = await signed_in(embedded, "watcher")
    (await ann.post("studies", json={"file": STUDY})).raise_for_status()
    await ann.put("studies/watched/status", json={"status": "open"})
    page = await browser.new_page()
    session = await accounts.start_session(embedded.db, "watcher")
    await page.context.add_cookies([{"name": "give_session", "value": session, "url": embedded.console_url}])

    async def shows(locator):
        await expect(locator).to_be_visible(timeout=PATIENCE * 1000)
        await check_page(page)

    async def follow(name):
        await page.get_by_role("link", name=name, exact=True).click()

    player = Player(embedded.url)
    await player.arrive("watched")
    async with player.enter() as socket:
        await socket.event("instructed")
        await page.goto(f"{embedded.console_url}studies/watched/progress")
        await shows(page.get_by_text("1 of 4"))
        await follow("Episodes")
        await shows(page.get_by_role("cell", name="Running"))
        await page.get_by_role("cell").first.get_by_role("link").click()
        await shows(page.get_by_text("Not ended yet"))
        await socket.post({"type": "quit"})
        await expect(page.get_by_text("Not ended yet")).to_be_hidden(timeout=PATIENCE * 1000)
    await player.reply()
    await player.reply({"remark": "<b>Too dark</b>"})

    await follow("Results")
    await shows(page.get_by_text("interim look"))
    async with page.expect_download() as download:
        await page.get_by_role("button", name="CSV", exact=True).click()
    with await asyncio.to_thread(zipfile.ZipFile, await (await download.value).path()) as archive:
        assert b"Too dark" in archive.read("answers.csv")

    await follow("Participants")
    await shows(page.get_by_role("cell", name="Completed"))
    await page.get_by_role("cell").first.get_by_role("link").click()
    await shows(page.get_by_text("<b>Too dark</b>"))
    await page.get_by_role("button", name="Erase this participant").click()
    await page.get_by_role("button", name="Erase", exact=True).click()
    await shows(page.get_by_text("No participants."))
    assert not await embedded.rows("participations", study="watched")
