"""A study of each kind: built and launched in the console, taken part in, and found in the results."""

import json
from zipfile import ZipFile

import pytest
from playwright.async_api import expect

from tests.browser.participant import visit
from tests.browser.researcher import sign_up
from tests.support.console import signed_in

CLOSET = b"""world closet

 0 | a a
#    0

start 0,0 east
button b1 blue 1,0 east: move picture
safe 1,0 south
code b1
"""


def file(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content}


async def consent(participant):
    await participant.click("Start")
    await participant.click("I agree")


async def test_a_hunt_recruited_on_prolific(browser, embedded):
    async with sign_up(browser, embedded, "hunt-owner") as researcher:
        page = researcher.page
        await researcher.create("Treasure hunt", "In the <closet>")
        await researcher.checks("What participants read")
        await researcher.open("Systems")
        await researcher.click("Remove landmark")
        await researcher.click("Check stepwise")
        await researcher.checks("stepwise is connected")
        await researcher.reads("Unsaved changes")
        assert len(await embedded.rows("study_versions", study="in-the-closet")) == 1
        await researcher.open("Worlds")
        for box in ("classic", "gallery", "maze", "Begin with the tutorial"):
            await page.get_by_label(box).uncheck()
        await page.get_by_label("Add a world file").set_input_files(file("closet.world", CLOSET))
        await researcher.checks("closet")
        await researcher.open("Game options")
        await page.get_by_label("Talking back").check()
        await researcher.checks("Add a variant to compare")
        await researcher.open("Questionnaires")
        await researcher.click("Remove demographics")
        await researcher.click("Remove hunt-ratings")
        await researcher.click("Add: New questionnaire at the end")
        await page.get_by_label("New question", exact=True).select_option("Single choice")
        await page.get_by_role("button", name="Add: New question", exact=True).click()
        await researcher.fill(Question="Was it roomy?", Choices="Roomy\nCramped")
        await researcher.checks("Was it roomy?")
        await researcher.open("Assignment")
        await researcher.fill(People_for_each_condition="many")
        await researcher.open("Recruitment")
        await page.get_by_label("People come from").select_option("Prolific")
        await researcher.fill(Completed="WELL-DONE")
        page.once("dialog", lambda dialog: dialog.accept())
        await page.reload()
        await researcher.click("Save")
        await expect(page.get_by_label("People for each condition")).to_have_attribute("aria-invalid", "true")
        await researcher.checks("Not saved")
        await researcher.fill(People_for_each_condition="1")
        link = await researcher.launch()
        await researcher.checks("WELL-DONE")

        assert "{{%PROLIFIC_PID%}}" in link
        async with visit(browser, f"{link.partition('?')[0]}?PROLIFIC_PID=worker-17") as participant:
            await participant.sees("In the <closet>")
            await consent(participant)
            await participant.follow()
            await participant.click("Continue")
            await participant.fill_in("A few questions")
            await expect(participant.page.get_by_text("WELL-DONE")).to_be_visible()

        await researcher.open("Progress")
        await researcher.checks("1 of 1")
        await researcher.open_first("Participants")
        await researcher.checks("Cramped")
        await researcher.open_first("Episodes")
        await researcher.checks("Take the trophy")
        await researcher.open("Results")
        await researcher.checks("Open the report")
        report = json.loads((await researcher.download("Save as JSON")).read_text())
        assert (report["systems"]["stepwise"]["games"], report["systems"]["stepwise"]["success_rate"]) == (
            1,
            1,
        )
        assert (await researcher.download("Ids to approve")).read_text().split() == ["worker-17"]


@pytest.mark.slow
async def test_two_chats_and_a_preference(browser, embedded):
    workers = [await embedded.worker(name) for name in ("reflective", "wordgame")]
    async with sign_up(browser, embedded, "dialog-owner") as researcher:
        await researcher.create("Two chats", "Two partners")
        await researcher.open("Chats")
        await researcher.fill(Fewest_turns="1")
        await researcher.checks("Unsaved changes")
        async with visit(browser, await researcher.launch()) as participant:
            await consent(participant)
            await participant.sees("Instructions")
            await participant.click("Continue")
            for words in ("I like <b>tea</b>", "I like coffee"):
                await participant.page.get_by_label("Your message").fill(words)
                await expect(participant.page.get_by_role("button", name="Send")).to_be_enabled()
                await participant.press("Enter")
                await participant.click("Finish")
                await participant.click("Continue")
                await participant.fill_in("How was that chat?")
            await participant.sees("Compare your partners")
            await participant.page.get_by_role("textbox").fill("=It listened")
            await participant.fill_in("Compare your partners")
            await participant.sees("Thank you")

        await researcher.open_first("Participants")
        await researcher.reads("=It listened")
        await researcher.open_first("Episodes")
        await researcher.checks("I like coffee")
        await researcher.open("Results")
        report = (await researcher.download("Save as HTML")).read_text("utf-8")
        assert all(words in report for words in ("reflective", "wordgame", "Which partner did you prefer?"))
    for worker in workers:
        worker.kill()


@pytest.mark.slow
async def test_uploaded_items_are_rated(browser, embedded):
    async with sign_up(browser, embedded, "rating-owner") as researcher:
        await researcher.create("Rating", "Two sentences")
        await researcher.open("Items")
        await researcher.checks("In use: the sample")
        upload = researcher.page.get_by_label("Replace the items")
        await upload.set_input_files(file("items.csv", b"id,text\na,One\na,Two\n"))
        await researcher.reads("row 3")
        await upload.set_input_files(
            file("items.csv", "id;text\r\na;Café au lait\r\nb;Tea\r\n".encode("cp1252"))
        )
        await researcher.checks("has 2 items")
        await researcher.fill(Items_shown_twice="0")
        async with visit(browser, await researcher.launch()) as participant:
            await consent(participant)
            await participant.sees("Instructions")
            await participant.click("Continue")
            for number in (1, 2):
                await participant.sees(f"Item {number} of 2")
                await participant.page.get_by_role("radio", name="Fair").check(force=True)
                await participant.page.locator("button[type=submit]").click()
            await participant.click("Continue")
            await participant.sees("Thank you")

        await researcher.open("Design", "Items")
        await researcher.checks("In use: items.csv, with 2 items")
        await researcher.open_first("Episodes")
        await researcher.checks("Café au lait")
        await researcher.open("Results")
        with ZipFile(await researcher.download("JSON Lines")) as export:
            (name,) = (name for name in export.namelist() if name.endswith("ratings.jsonl"))
            ratings = [json.loads(line) for line in export.read(name).splitlines()]
        assert sorted((row["item"], row["number"]) for row in ratings) == [("a", 3), ("b", 3)]

        await researcher.open("Sharing")
        await researcher.checks("two-sentences-2.yaml")
        await researcher.open("Account")
        await researcher.checks("API tokens")
        await researcher.open("Studies")
        await researcher.checks("two-sentences")
        await researcher.click("Sign out")
        await researcher.checks("Sign in")


async def test_two_editors_of_a_launched_study(browser, embedded):
    async with sign_up(browser, embedded, "two-editors") as researcher:
        page, colleague = researcher.page, await signed_in(embedded, "two-editors")

        async def saved():
            return (await colleague.get("studies/together")).json()

        async def colleague_saves(**changes):
            study = await saved()
            body = {"file": study["file"] | changes, "after": study["version"]}
            assert (await colleague.put("studies/together", json=body)).is_success

        await researcher.create("Treasure hunt", "Together")
        await researcher.fill(Introduction="My introduction")
        await colleague_saves(consent="Their consent", systems=["stepwise", "never-started"])
        await researcher.launch()
        file = (await saved())["file"]
        assert (file["introduction"], file["consent"]) == ("My introduction", "Their consent")
        await researcher.checks("No worker for never-started is connected")

        await researcher.open("Design")
        await researcher.fill(Introduction="Mine again", Title="My title")
        await colleague_saves(introduction="Theirs", title="Their title", instructions="Their instructions")
        await page.get_by_role("button", name="Save", exact=True).click()
        await researcher.checks("Somebody else has changed the same settings")
        await page.get_by_role("radio", name="Mine again").check()
        await page.get_by_role("radio", name="Their title").check()
        await researcher.click("Save with these choices")
        await researcher.checks("Newcomers get the change to: introduction.")
        assert (await saved())["version"] == 4
        await researcher.click("Save the change")
        await researcher.reads("Version 5 is saved")
        file = (await saved())["file"]
        texts = [file[name] for name in ("title", "introduction", "instructions")]
        assert texts == ["Their title", "Mine again", "Their instructions"]

        await researcher.open("Run")
        await colleague_saves(title="One more")
        await researcher.click("Pause")
        await researcher.reads("Resume")
