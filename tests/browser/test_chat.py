"""The chat page, on the embedded platform."""

import json

from playwright.async_api import expect

from give_cli.replay import serve_replay
from tests.browser.samples import STUBS
from tests.support.axe import PHONE, check_page

MARKUP = "I like <b>tea</b> &amp; <img src=x>"

HEAR = """() => {
  recogniser.onresult({results: [[{transcript: "I feel fine", confidence: 0.8}]]});
  recogniser.onend();
}"""


async def test_a_chat_is_typed_composed_spoken_and_reloaded_without_loss(embedded, browser):
    await embedded.worker("reflective", name="chat-listener")
    url = await embedded.study("browser-chat", ["chat-listener"], task="dialog", worlds=[])
    page = await browser.new_page()
    await page.add_init_script(STUBS)
    await page.goto(url)
    box, lines = page.get_by_label("Your message"), page.locator(".line p")

    async def click(name):
        await page.get_by_role("button", name=name, exact=True).click()

    await click("Start")
    await expect(lines).to_have_count(1)
    await expect(page.get_by_role("button", name="Finish chat")).to_have_count(0)

    await box.focus()
    ime = await page.context.new_cdp_session(page)
    await ime.send("Input.imeSetComposition", {"text": "にほん", "selectionStart": 3, "selectionEnd": 3})
    await ime.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    await ime.send("Input.insertText", {"text": "日本"})
    await box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    await expect(box).to_have_value("日本")
    await expect(lines).to_have_count(1)

    # The first message never leaves the tab, and the second is never acknowledged.
    await page.evaluate("window.mute = true")
    await box.press("Enter")
    await page.reload()
    await expect(lines).to_have_count(3)
    await page.evaluate("window.deaf = true")
    await box.fill(MARKUP)
    await box.press("Enter")
    await page.reload()
    await expect(lines).to_have_count(5)
    await expect(lines.nth(3)).to_have_text(MARKUP)
    await expect(lines.locator("*")).to_have_count(0)

    await click("Read aloud")
    await click("Speak")
    await page.evaluate(HEAR)
    await click("Send")
    await expect(lines).to_have_count(7)
    assert await page.evaluate("spoken.at(-1)") == await lines.last.inner_text()
    assert "listener" not in await page.content()
    await check_page(page)
    await page.set_viewport_size(PHONE)
    for part in (lines.last, page.get_by_role("button", name="Send")):
        await expect(part).to_be_in_viewport(ratio=0.99)

    await click("Quit")
    await click("Keep chatting")
    await click("Finish chat")
    await expect(page.get_by_text("This chat is over")).to_be_visible()
    await click("Continue")
    await expect(page.get_by_text("Overall, how good was the chat?")).to_be_visible()

    (episode,) = await embedded.rows("episodes", study="browser-chat")
    said = [json.loads(bytes(each.data)) for each in await embedded.log(episode.id) if each.type == "said"]
    assert [(each["text"], each.get("confidence")) for each in said] == [
        ("日本", None),
        (MARKUP, None),
        ("I feel fine", 0.8),
    ]
    async with serve_replay(embedded.db, episode.id) as replay:
        await page.goto(replay)
        await expect(lines).to_have_count(7)
        await expect(page.get_by_text("spoken · confidence 0.80")).to_be_visible()
