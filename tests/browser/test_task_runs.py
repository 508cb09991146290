"""A run of an automatic task, in the console and in `give replay`."""

import pytest
from playwright.async_api import expect

from give_cli.replay import serve_replay
from give_store import accounts
from tests.support.axe import check_page
from tests.support.console import signed_in
from tests.support.platform import PATIENCE
from tests.support.task_runs import lesson, store_run


@pytest.mark.slow
async def test_an_administrator_compares_systems_and_reads_a_lesson(browser, embedded):
    played = {"keen": [lesson("one", [100] * 24)], "mute": [lesson("one", [0] * 24)]}
    await store_run(embedded.db, "language", played, finished=False)
    await signed_in(embedded, "examiner", admin=True)
    session = await accounts.start_session(embedded.db, "examiner")
    page = await browser.new_page()
    await page.context.add_cookies([{"name": "give_session", "value": session, "url": embedded.console_url}])

    async def shows(locator):
        await expect(locator.first).to_be_visible(timeout=PATIENCE * 1000)

    await page.goto(f"{embedded.console_url}runs")
    await page.get_by_role("link", name="keen, mute").click()
    await shows(page.get_by_text("--resume"))
    await shows(page.get_by_role("cell", name="100.0 points"))
    await check_page(page)
    await page.get_by_role("link", name="Transcripts").click()
    await page.get_by_role("row").filter(has_text="2,400 points").get_by_role("link").click()
    await page.get_by_role("link", name="mute").click()
    await shows(page.get_by_text("silence"))
    await page.get_by_role("button", name="Last").first.click()
    await shows(page.get_by_role("heading", name="Step 24 · naming · unseen combination"))
    await check_page(page)

    async with serve_replay(embedded.db, page.url.rpartition("/")[2]) as url:
        await page.goto(url)
        await shows(page.get_by_role("img", name="orange cat"))
        await shows(page.get_by_text("0 of 2,400"))
