"""A challenge in the console, as its organiser and one team see it."""

import pytest
from playwright.async_api import expect

from give_agents.stepwise import Stepwise
from tests.browser.participant import visit
from tests.browser.researcher import Researcher, sign_up
from tests.support.challenges import WORLD, serving
from tests.support.console import signed_in


async def create(host):
    await host.open("Challenges", "New challenge")
    await host.fill(Title="Spring cup", Games="1")
    await host.page.get_by_label("classic").uncheck()
    for kind, name in (("public", "porch"), ("private", "vault")):
        file = {"name": name, "mimeType": "text/plain", "buffer": WORLD.format(name).encode()}
        await host.page.get_by_label(f"Add a {kind} world").set_input_files(file)
    await host.checks("vault")
    await host.click("Create the challenge")
    await host.page.get_by_label("Team's name").fill("<b>Kites</b>")
    await host.click("Invite")
    return await host.page.get_by_label("Send this link").input_value()


async def confirm(person, verb):
    await person.click(verb)
    await person.page.get_by_role("dialog").get_by_role("button", name=verb).click()


@pytest.mark.slow
async def test_a_team_joins_connects_qualifies_and_meets_the_embargo(browser, embedded):
    async with sign_up(browser, embedded, "spring-host") as host, visit(browser, await create(host)) as guest:
        team = Researcher(guest.page)
        await team.fill(Name="kite-keeper", Password="a long enough password")
        await team.click("Join the team")
        await team.page.get_by_label("New system's name").fill("kite")
        await team.click("Add the system")
        await team.checks("shown only now")
        navigation = team.page.get_by_role("navigation", name="Console").get_by_role("link")
        await expect(navigation).to_have_text(["Your team", "Account"])
        command = (await team.page.get_by_label("Over a WebSocket").input_value()).split()
        assert command[-4:] == ["--name", "kite", "--url", embedded.gateway_url]

        access = {"name": "kite", "token": command[0].removeprefix("GIVE_TOKEN=")}
        id = team.page.url.rpartition("/")[2]
        async with serving(embedded, await signed_in(embedded, "kite-keeper"), id, access, Stepwise):
            await team.open("Runs")
            await team.click("Start a qualifying run")
            await expect(team.page.get_by_text("Passed", exact=True)).to_be_visible()
            await team.checks("1 of 1")
            await team.open("Its games")
            await expect(team.page.get_by_role("cell", name="porch")).to_be_visible()

            await host.reads("<b>Kites</b>")
            await host.open("Phases")
            await confirm(host, "Begin")
            await host.checks("Draft")
            await expect(host.page.get_by_role("button", name="Release")).to_be_disabled()
            await team.reads("under embargo")

            await host.open("spring-cup", "Run")
            await host.reads("Connected, 8 places")
            await host.click("Launch…")
            await expect(host.page.get_by_role("dialog")).to_contain_text("Primary measure")
            await expect(host.page.get_by_text("Not connected")).to_have_count(0)
