"""The console serves the manual, and its search works under the content security policy."""

import httpx
from playwright.async_api import expect

from tests.browser.participant import visit


async def test_the_manual_can_be_searched(embedded, browser):
    async with visit(browser, f"{embedded.url}/console/manual") as reader:
        await reader.sees("The manual")
        await reader.page.locator("header label[for=__search]").first.click()
        await reader.page.get_by_role("combobox", name="Search").fill("Williams")
        await reader.page.get_by_role("option", name="Counterbalancing").first.click()
        await expect(reader.page.get_by_role("heading", name="Design an experiment")).to_be_attached()


async def test_only_the_manuals_files_are_served(embedded):
    async with httpx.AsyncClient(base_url=f"{embedded.url}/console/manual/", trust_env=False) as client:
        assert "handle_status_information" in (await client.get("reference/python-api.html")).text
        assert (await client.get("..%2Fapp.py")).status_code == 404
