"""Talking back in Chromium. The recogniser and the voice are stand-ins, as a test machine has neither."""

import pytest
from playwright.async_api import expect

from tests.browser.participant import visit
from tests.browser.samples import STUBS
from tests.support.platform import events

VOICE = "speechSynthesis.cancel = () => { window.spoken = []; };"
ONLY_THE_LATEST_IS_SPOKEN = """() =>
  spoken.map((sentence) => sentence.trim()).join(" ") === document.querySelector(".latest").textContent"""
HEAR = """() => {
  recogniser.onresult({results: [[{transcript: "say that again", confidence: 0.8}]]});
  recogniser.onend();
}"""


@pytest.mark.slow
async def test_a_player_types_and_speaks_without_walking_and_hears_the_answers(embedded, browser):
    await embedded.worker("landmark", name="talker")
    url = await embedded.study("browser-talk", ["talker"], hunt={"talk": True, "read_aloud": True})
    async with visit(browser, "about:blank", viewport={"width": 480, "height": 300}) as participant:
        page, keys = participant.page, participant.page.keyboard
        box = page.get_by_label("Message to your guide")
        await page.add_init_script(STUBS + VOICE)
        await page.goto(url)
        await participant.click("Start")
        await expect(participant.instruction).to_be_visible()

        await keys.type("twhere should I walk?")
        await box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
        await expect(box).to_have_value("where should I walk?")
        await keys.press("Enter")
        await expect(participant.instruction).to_contain_text("We're heading for a blue button")
        await page.wait_for_function(ONLY_THE_LATEST_IS_SPOKEN)
        await participant.click("Voice")
        await page.wait_for_function("() => spoken.length === 0")

        # It is applied, but the page never hears so, and is then reloaded.
        await page.evaluate("window.deaf = true")
        await keys.type("thanks\n")
        await page.reload()
        await expect(page.get_by_role("log")).to_contain_text("No problem")

        await participant.click("Speak")
        await page.evaluate(HEAR)
        await keys.press("Enter")
        await expect(participant.instruction).to_contain_text("Once more")
        assert await page.evaluate("spoken") == []
        async with participant.answered():
            await participant.press("ArrowRight")
        await keys.press("t")
        await keys.press("Escape")
        async with participant.answered():
            await participant.press("d")
        await participant.click("Quit")
        await participant.click("Yes, quit")
        await participant.click("Continue")
        await participant.sees("Thank you for taking part")

    (game,) = await embedded.rows("episodes", study="browser-talk")
    log = await embedded.log(game.id)
    assert events(log, "said") == [
        {"type": "said", "text": "where should I walk?"},
        {"type": "said", "text": "thanks"},
        {"type": "said", "text": "say that again", "spoken": True, "confidence": 0.8},
    ]
    assert [event["direction"] for event in events(log, "moved", "turned")] == ["right", "right"]
    assert events(log, "help_requested") == []
