"""An administrator's pages, and one-time links."""

from playwright.async_api import expect

from tests.browser.participant import visit
from tests.browser.researcher import Researcher
from tests.browser.test_challenge import confirm
from tests.support.challenges import ok
from tests.support.console import signed_in, welcome_link


async def test_a_fresh_link_works_after_a_used_one_and_a_leavers_work_is_passed_on(browser, embedded):
    leaver, heir = await signed_in(embedded, "old+hand@lab.org"), await signed_in(embedded, "new-hand")
    await ok(leaver.post("studies", json={"template": "hunt", "id": "handed-on"}))
    await ok(leaver.post("challenges", json={"id": "given-up", "title": "T"}))
    replaced, fresh = [await welcome_link(embedded, "head", admin=True) for _ in range(2)]
    async with visit(browser, replaced, viewport={"width": 1100, "height": 800}) as visitor:
        admin = Researcher(visitor.page)
        await admin.reads("has been used")
        await admin.page.goto(fresh)
        await admin.fill(Choose_a_password="a long enough password")
        await admin.click("Continue")

        await admin.open("Account", "old+hand@lab.org")
        await admin.checks("Transfer its work first")
        await confirm(admin, "Remove")
        await expect(admin.page.get_by_role("cell", name="given-up")).to_have_count(0)
        await admin.page.get_by_label("New owner").select_option("new-hand")
        await confirm(admin, "Transfer")
        await admin.reads("It all belongs to new-hand now")
        await confirm(admin, "Withdraw")
        await expect(admin.page.get_by_role("link", name="new-hand")).to_be_visible()
    assert (await ok(heir.get("studies/handed-on")))["owner"] == "new-hand"
    assert (await leaver.get("session")).status_code == 401
