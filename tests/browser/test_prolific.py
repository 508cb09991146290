"""The console's Prolific tab, against a mock of the API."""

import pytest

from give_store import studies, tables
from tests.browser.researcher import sign_up
from tests.support.dialog_study import dialog_study, take_part
from tests.support.platform import run_platform
from tests.support.prolific import TOKEN, mock_prolific

ANN, BEN = (f"5f8d0c1b2a3e4d5c6b7a80{end}" for end in ("01", "02"))


@pytest.fixture
async def recruiting(monkeypatch, tmp_path):
    """A platform of its own, which calls the mock. Its public address is only written into the draft."""
    monkeypatch.setenv("GIVE_PUBLIC_URL", "http://give.example")
    with mock_prolific(monkeypatch) as prolific:
        async with run_platform(tmp_path) as platform:
            yield platform, prolific


@pytest.mark.slow
async def test_a_researcher_publishes_and_pays(browser, recruiting):
    embedded, prolific = recruiting
    db = embedded.db
    await studies.apply(db, dialog_study("crowd", recruitment={"platform": "prolific", "bonus": 0.75}))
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
        for id in (ANN, BEN):
            await take_part(db, "crowd", {"ada": 4, "bob": 2}, "A", recruit=id)
            prolific.submit(id)
        await researcher.click("Spend 60.00 GBP")

        prolific.faults["pay"] = "lost"
        await researcher.click("Pay bonuses…")
        await page.get_by_role("button", name="Spend 2.00 GBP").click(timeout=60_000)
        await researcher.reads("has not confirmed 1.50")
        await researcher.click("Pay bonuses…")
        await researcher.reads("Nobody is left to pay")
        assert prolific.bonuses() == {ANN: [75], BEN: [75]}
        await researcher.click("Pause")
        await researcher.checks("Resume…")
