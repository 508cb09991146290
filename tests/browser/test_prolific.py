"""The console's Prolific tab, against a mock of the API."""

import pytest
from playwright.async_api import expect

from give_console.access import Call
from give_store import studies, tables
from tests.browser.researcher import sign_up
from tests.support.dialog_study import dialog_study, take_part
from tests.support.prolific import TOKEN, mock_prolific

ANN, BEN = (f"5f8d0c1b2a3e4d5c6b7a80{end}" for end in ("01", "02"))


@pytest.mark.slow
async def test_a_researcher_publishes_and_pays(browser, embedded, monkeypatch, tmp_path):
    db = embedded.db
    monkeypatch.setattr(Call, "root", "https://give.example")
    await studies.apply(db, dialog_study("crowd", recruitment={"platform": "prolific", "bonus": 0.75}))
    with mock_prolific(monkeypatch) as prolific:
        async with sign_up(browser, embedded, "recruiter") as researcher:
            page = researcher.page
            owner = (await db.row(tables.accounts.select().filter_by(name="recruiter"))).id
            async with db.write() as connection:
                await connection.execute(tables.studies.update().filter_by(id="crowd").values(owner=owner))
            await page.goto(f"{embedded.console_url}studies/crowd/prolific")
            await researcher.fill(API_token=TOKEN)
            await researcher.click("Store the token")
            await researcher.fill(Reward_for_each_person="1.5", Minutes="10", Places="30", Description="Chat")
            await researcher.click("Create the draft")
            await researcher.click("Publish…")
            await researcher.checks("60.00 GBP with Prolific's fees")
            await page.screenshot(path=tmp_path / "draft.png", full_page=True)
            for id in (ANN, BEN):
                await take_part(db, "crowd", {"ada": 4, "bob": 2}, "A", recruit=id)
                prolific.submit(id)
            await researcher.click("Spend 60.00 GBP")

            prolific.faults["pay"] = "lost"
            await researcher.click("Pay bonuses…")
            await page.get_by_role("button", name="Spend 2.00 GBP").click(timeout=60_000)
            await expect(page.get_by_text("has not confirmed 1.50")).to_be_visible(timeout=60_000)
            await page.screenshot(path=tmp_path / "unconfirmed.png", full_page=True)
            await researcher.click("Pay bonuses…")
            await expect(page.get_by_text("Nobody is left to pay")).to_be_visible(timeout=60_000)
            assert prolific.bonuses() == {ANN: [75], BEN: [75]}
            await researcher.click("Pause")
            await researcher.checks("Resume…")
