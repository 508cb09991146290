from playwright.async_api import expect

from give_cli.replay import find_game, serve_replay
from tests.support.axe import PHONE, check_page


async def test_a_rater_resumes_after_a_reload_and_the_ratings_can_be_viewed(embedded, browser):
    questions = [
        {"id": "best", "kind": "ab", "text": "Which reply is better?"},
        {"id": "why", "kind": "text", "text": "Why?", "required": False},
    ]
    rating = {"items": "sample", "questions": questions, "items_each": 2, "repeats_each": 0}
    page = await browser.new_page()
    await page.goto(await embedded.study("rating-page", [], task="rating", worlds=[], rating=rating))
    await page.get_by_role("button", name="Start").click()
    proceed = page.get_by_role("button", name="Continue")

    async def choose(number, option):
        await expect(page.get_by_role("heading", name=f"Item {number} of 3")).to_be_visible()
        await page.get_by_role("radio", name=option).check()

    await choose(1, "Option A")
    await check_page(page)
    await proceed.click()
    await choose(2, "Option B")
    await page.get_by_role("textbox").fill("<b>Clearer</b>")
    await page.set_viewport_size(PHONE)
    await page.reload()
    await expect(page.get_by_role("radio", name="Option B")).to_be_checked()
    assert await page.locator(".rating-sheet").evaluate("(sheet) => sheet.scrollWidth") <= PHONE["width"]
    await proceed.click()
    await choose(3, "No preference")
    await proceed.click()
    await expect(page.get_by_role("heading", name="You have rated every item")).to_be_visible()

    [episode] = await embedded.rows("episodes", study="rating-page")
    await embedded.log(episode.id)
    async with serve_replay(embedded.db, await find_game(embedded.db, episode.id)) as url:
        await page.goto(url)
        await expect(page.get_by_role("definition")).to_have_text(
            ["Option A", "(skipped)", "Option B", "<b>Clearer</b>", "No preference", "(skipped)"]
        )
        await expect(page.get_by_text("gold item")).to_be_visible()
        await check_page(page)
