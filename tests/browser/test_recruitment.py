"""A paid participant's way from the link to the code, and out again, on a phone."""

from playwright.async_api import expect

from give_store import studies
from give_studies import recruitment
from tests.browser.participant import Participant, visit
from tests.browser.samples import EVERY_KIND
from tests.support.axe import PHONE, check_page

OPTIONAL = EVERY_KIND | {"items": [item | {"required": False} for item in EVERY_KIND["items"]]}


async def test_a_recruit_consents_gets_the_code_and_withdraws(embedded, browser):
    url = await embedded.study(
        "browser-paid",
        ["stepwise"],
        introduction="Find the trophy.",
        consent="We record what you do.\n\nTaking part is up to you.",
        instructions="Follow your guide.",
        after=[OPTIONAL],
        device={"min_width": 400},
        recruitment={"platform": "prolific"},
    )
    codes = await recruitment.codes(embedded.db, (await studies.load(embedded.db, "browser-paid")).file)
    async with visit(
        browser, url, viewport=PHONE, permissions=["clipboard-read", "clipboard-write"]
    ) as person:
        page = person.page

        async def finds(heading, who=person):
            await who.sees(heading)
            await check_page(who.page)

        await finds("This link lacks your id")
        await page.goto(f"{url}?PROLIFIC_PID=ann")
        await finds("This browser cannot run the study")
        await page.set_viewport_size({"width": 420, "height": 640})
        await person.click("Check again")
        await finds("A study")
        await person.click("Start")
        await finds("Your consent")
        await person.click("I agree")
        await finds("Instructions")
        await expect(page.get_by_role("link", name="your withdrawal link")).to_be_visible()
        await studies.set_status(embedded.db, "browser-paid", "paused")
        await person.click("Continue")
        await finds("This study is paused")
        await person.click("Leave the study")
        await person.click("Keep waiting")
        await studies.set_status(embedded.db, "browser-paid", "open")
        await expect(person.instruction).to_be_visible()
        for _ in range(3):  # With fewer moves it would be no real try.
            async with person.answered():
                await person.press("ArrowLeft")
        await person.click("Quit")
        await person.click("Yes, quit")
        await person.sees("You gave up")
        await page.keyboard.down("Space")
        await page.get_by_role("button", name="Continue").focus()
        await page.keyboard.down("Space")  # It repeats, as a key that is held does.
        await page.keyboard.up("Space")
        await person.sees("You gave up")
        await person.press("Space")
        await finds("Every kind")
        await person.click("Continue")
        await finds("Thank you for taking part")
        await expect(page.get_by_text("You gave up")).to_be_visible()
        await person.click("Copy the code")
        await expect(page.get_by_role("button", name="Copied")).to_be_visible()
        assert await page.evaluate("navigator.clipboard.readText()") == codes["completed"]
        target = await page.get_by_role("link", name="Hand it in").get_attribute("href")
        assert target.endswith(f"?cc={codes['completed']}")

        async with page.context.expect_page() as opened:
            await page.get_by_role("link", name="your withdrawal link").click()
        leaver = Participant(await opened.value)
        await finds("Withdraw from the study", leaver)
        await leaver.click("Erase my data")
        assert await embedded.rows("participations", study="browser-paid")
        await leaver.click("Yes, erase it")
        await leaver.sees("Your data is erased")
        await finds("You are no longer in this study")
        await page.reload()
        await person.sees("You are no longer in this study")
        assert not await embedded.rows("participations", study="browser-paid")

        await page.goto(f"{url}?preview={await studies.link_key(embedded.db, 'browser-paid', 'preview')}")
        await expect(page.get_by_role("complementary", name="Preview")).to_be_visible()
        await finds("A study")
