"""An entailment challenge's pages, from a new challenge to a SUCCESS receipt."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.researcher import sign_up
from tests.support.challenges import ok
from tests.support.console import signed_in
from tests.support.rte import GOLD, PAIRS, lines, run_file


async def choose(person, label, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    await person.page.get_by_label(label, exact=True).set_input_files(file)


async def save_stale_rules(host, elsewhere):
    """The deadline is moved elsewhere while the form is open: first beside a change, then against one."""
    path = "challenges/autumn-cup"

    async def move_deadline(to):
        rules = (await ok(elsewhere.get(path)))["rules"]
        await ok(elsewhere.put(path, json=rules | {"submissions": rules["submissions"] | {"deadline": to}}))

    await host.open("Rules")
    await host.fill(Description="Write to us.")
    await move_deadline(1e9)
    await host.click("Save")
    await host.reads("The rules are saved")
    challenge = await ok(elsewhere.get(path))
    assert (challenge["phase"], challenge["rules"]["description"]) == ("closed", "Write to us.")
    await expect(host.page.get_by_label("Deadline", exact=True)).to_have_value(re.compile("^2001-"))

    await host.fill(Deadline="2099-05-31T23:59")
    await host.reads("reopens it")
    await move_deadline(2e8)
    await host.click("Save")
    await host.checks("1976")
    await host.page.get_by_label("Yours").check()
    await host.click("Save with these choices")
    await host.reads("Open for runs")


@pytest.mark.slow
async def test_a_run_is_rejected_mended_and_accepted(browser, embedded):
    async with sign_up(browser, embedded, "autumn-host") as host:
        await host.open("Challenges", "New challenge")
        await host.page.get_by_label("Task").select_option("Entailment")
        await host.fill(Title="Autumn cup", Deadline="2099-04-30T23:59")
        await host.click("Create the challenge")
        await choose(host, "Pairs", "pairs.xml", PAIRS)
        await choose(host, "Key", "key.txt", lines(GOLD))
        await host.click("Upload the test set")
        await host.reads("12 pairs, with a three-way key")
        await save_stale_rules(host, await signed_in(embedded, "autumn-host"))
        await host.open("Teams")
        await host.page.get_by_label("Team's name").fill("Owls")
        await host.click("Invite")

        await host.open("Owls")
        await host.fill(Organisation="<b>Owls</b>", Description="Rules.")
        await host.page.get_by_label("email address").fill("owl@example.org")
        await host.page.get_by_label("The decisions were made").check()
        await choose(host, "Run file", "owl1", run_file().replace("2 YES", "2 MAYBE"))
        await host.click("Submit the run")
        await host.checks("line 3: the judgement must be")
        await choose(host, "Run file", "owl2.txt", run_file())
        await host.click("Submit the run")
        await host.reads("SUCCESS: your run has been submitted")
        await expect(host.page.locator("pre")).to_contain_text("Run tag: owl2")
        await expect(host.page.locator("pre")).to_contain_text("Organisation: <b>Owls</b>")
