"""The console's Payments tab, on made-up participants."""

import pytest
from playwright.async_api import expect

from give_analysis.payments import payment_list
from give_store import studies, tables
from tests.browser.researcher import sign_up
from tests.support.dialog_study import dialog_study, take_part

ANN, BEN, CAT = (f"5f8d0c1b2a3e4d5c6b7a80{end}" for end in ("01", "02", "03"))


@pytest.mark.slow
async def test_a_researcher_rejects_somebody_and_pays_the_rest_once(browser, embedded):
    db, ratings = embedded.db, {"ada": 4, "bob": 2}
    terms = {"platform": "prolific", "bonus": 0.5, "redirect": "https://panel.example/credit"}
    await studies.apply(db, dialog_study("paying", recruitment=terms))
    for id in (ANN, BEN, "me"):
        await take_part(db, "paying", ratings, "A", recruit=id)
    await take_part(
        db, "paying", ratings, recruit=CAT, outcomes=dict.fromkeys(ratings, "cancelled"), silent=True
    )
    async with sign_up(browser, embedded, "payer") as researcher:
        page = researcher.page
        owner = (await db.row(tables.accounts.select().filter_by(name="payer"))).id
        async with db.write() as connection:
            await connection.execute(tables.studies.update().filter_by(id="paying").values(owner=owner))
        await page.goto(f"{embedded.console_url}studies/paying/payments")
        bonuses = page.get_by_label("Bonuses (")
        await expect(bonuses).to_be_visible(timeout=60_000)
        await researcher.checks("'me'")
        await expect(page.get_by_role("row", name=CAT)).to_contain_text("No effort")

        await page.get_by_role("row", name=BEN).get_by_role("button").click()
        await page.get_by_role("combobox", name="Decision").select_option("rejected")
        await researcher.fill(Reason="Pasted <b>nonsense</b>")
        await researcher.click("Record the decision")
        await expect(bonuses).to_have_value(f"{ANN},0.50\n", timeout=60_000)
        await page.get_by_role("button", name="Mark as paid").last.click()
        await expect(bonuses).to_be_hidden(timeout=60_000)
        assert await payment_list(db, "paying", "bonus") == ""

        await researcher.open(BEN)
        await researcher.checks("Pasted <b>nonsense</b>")
        await researcher.open("Design", "Recruitment")
        await researcher.reads("credits them too")
