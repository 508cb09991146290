"""The participant's pages off the happy path, on the embedded platform."""

import json

from playwright.async_api import expect

from tests.browser.participant import Participant, visit
from tests.browser.samples import EVERY_KIND, MARKUP
from tests.support.chromium import open_browser

GUIDE = f"""
from give import NlgSystem

class Guide(NlgSystem):
    async def connection_established(self):
        await self.send({MARKUP!r})

    async def handle_did_not_understand(self):
        await self.send("First.")
        await self.send("Second.")

    async def handle_move_turn_action(self, direction):
        await self.send("You moved.")
"""

BREAKABLE_LINE = """() => {
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      window.lastSocket = super(url);
      if (window.refuseSockets) this.close();
    }
  };
}"""


async def test_a_game_shows_markup_as_text_and_outlives_a_drop_and_a_second_tab(embedded, browser, tmp_path):
    (tmp_path / "guide.py").write_text(GUIDE)
    await embedded.worker(f"{tmp_path}/guide.py:Guide", name="browser-guide")
    url = await embedded.study("browser-markup", ["browser-guide"])
    async with visit(browser, url) as participant:
        page = participant.page
        await page.evaluate(BREAKABLE_LINE)
        await participant.click("Start")
        await expect(participant.instruction).to_have_text(MARKUP)
        await expect(participant.instruction.locator("*")).to_have_count(0)

        await participant.click("Sound")
        await participant.press("h")
        await expect(participant.instruction).to_have_text("Second.")
        await expect(page.get_by_role("log").get_by_text("First.")).to_be_in_viewport()

        other = Participant(await page.context.new_page())
        await other.page.goto(url)
        await expect(other.instruction).to_have_text("Second.")
        await participant.sees("This game is open in another tab")
        await other.page.close()
        await participant.click("Play here instead")
        await expect(page.get_by_role("button", name="Turn left")).to_be_enabled()

        await page.evaluate("window.refuseSockets = true; window.lastSocket.close()")
        await participant.sees("Reconnecting")
        await page.evaluate("window.refuseSockets = false")
        await participant.click("Turn left")
        await expect(participant.instruction).to_have_text("You moved.")

        await participant.click("Quit")
        await participant.click("Keep playing")
        await participant.press("h")
        await expect(participant.instruction).to_have_text("Second.")
        await participant.click("Quit")
        await participant.click("Yes, quit")
        await participant.sees("You gave up")


async def test_answers_of_every_kind_outlive_a_reload_and_a_wait_in_vain_ends(embedded, browser):
    url = await embedded.study(
        "browser-forms", ["absent"], before=[EVERY_KIND], limits={"waiting_seconds": 4}
    )
    async with visit(browser, url) as participant:
        page = participant.page
        await participant.click("Start")
        await participant.click("Continue")
        await expect(page.get_by_text("5 questions still need an answer")).to_be_visible()

        await (
            page.get_by_role("group", name=MARKUP.replace("&amp;", "&"))
            .get_by_label("Strongly agree")
            .check()
        )
        await page.get_by_role("slider").press("ArrowRight")
        for choice in ("Coffee", "Lemon", "Milk"):
            await page.get_by_label(choice).check()
        await page.get_by_role("textbox").fill("Déjà vu,\n“twice”")
        await page.reload()
        await participant.click("Continue")
        await participant.sees("Waiting for a free place")
        await participant.sees("No place became free")

    (visitor,) = await embedded.rows("participations", study="browser-forms")
    rows = await embedded.rows("answers", participation=visitor.id)
    assert {row.item: json.loads(row.value) for row in rows} == {
        "scale": 5,
        "warmth": 6,
        "one": "Coffee",
        "some": ["Milk", "Lemon"],
        "why": "Déjà vu,\n“twice”",
    }


async def test_a_browser_without_webgl_is_told_why_and_counts_against_nobody(embedded):
    async with (
        open_browser("--disable-3d-apis") as browser,
        visit(browser, await embedded.study("browser-plain", ["stepwise"])) as participant,
    ):
        await expect(participant.page.get_by_text("needs 3D graphics")).to_be_visible()
        await participant.click("Leave the study")
        await expect(participant.page.get_by_text("Thank you for trying")).to_be_visible()

    (visitor,) = await embedded.rows("participations", study="browser-plain")
    assert visitor.exit == "unsuitable_device"
    assert await embedded.rows("episodes", study="browser-plain") == []
