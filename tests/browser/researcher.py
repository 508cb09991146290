"""Drives the console as a researcher would."""

from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.browser.participant import Participant, visit
from tests.support.axe import check_page
from tests.support.console import welcome_link


class Researcher(Participant):
    async def open(self, *links):
        for name in links:
            await self.page.get_by_role("link", name=name, exact=True).click()

    async def fill(self, **fields):
        """Each key is a label, with `_` for a space. Of several like fields, the last is meant."""
        for label, value in fields.items():
            await self.page.get_by_label(label.replace("_", " "), exact=True).last.fill(value)

    async def reads(self, text):
        await expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    async def checks(self, text):
        """Waits for the text, and then checks the page's accessibility."""
        await self.reads(text)
        await check_page(self.page)

    async def create(self, template, title):
        await self.open("New study")
        await self.page.get_by_label(template).check()
        await self.fill(Title=title)
        await self.click("Create the study")
        await self.reads("Version 1 is saved")

    async def launch(self):
        """Saves and launches the study, and returns the participants' link."""
        if await (save := self.page.get_by_role("button", name="Save", exact=True)).is_enabled():
            await save.click()
        await self.reads("is saved")
        await self.open("Run")
        await self.click("Launch…")
        await self.page.get_by_role("dialog").get_by_role("button", name="Launch").click()
        await self.reads("People can take part")
        return await self.page.get_by_label("Participants' link").input_value()

    async def open_first(self, tab):
        await self.open(tab)
        await self.page.get_by_role("region", name=f"{tab} table").get_by_role("link").first.click()

    async def download(self, button):
        async with self.page.expect_download(timeout=120_000) as started:
            await self.click(button)
        return await (await started.value).path()


@asynccontextmanager
async def sign_up(browser, platform, name):
    link = await welcome_link(platform, name)
    async with visit(browser, link, viewport={"width": 1100, "height": 800}) as visitor:
        researcher = Researcher(visitor.page)
        await researcher.fill(Choose_a_password="a long enough password")
        await researcher.click("Continue")
        await researcher.reads("You have no studies yet")
        yield researcher
