"""Two people meet in the lobby and play the reference game, whose page comes from its own package."""

import re

import pytest
from playwright.async_api import expect

from give_cli.replay import serve_replay
from give_store import studies
from give_studies.studyfile import read_study_text
from tests.browser.participant import visit
from tests.support.platform import ROOT

EXAMPLE = (ROOT / "examples/reference-game/study.yaml").read_text()
SCREEN = {"viewport": {"width": 1000, "height": 760}}


async def open_study(platform, id, more=""):
    """The example's study, with people only and two rounds."""
    text = EXAMPLE.replace("id: pictures", f"id: {id}").replace("[person, rows]", "person")
    text = text.replace("repetitions: 3", "repetitions: 1")
    codes = "{completed: DONE, waited_too_long: WAITED}"
    paid = f"recruitment: {{platform: prolific, hourly_rate: 9, codes: {codes}}}\n"
    await studies.apply(platform.db, read_study_text(text + paid + more, "the study"))
    return f"{platform.url}/s/{id}?PROLIFIC_PID="


async def begin(person):
    await person.sees("Describe and find pictures")
    await person.page.locator(".button-primary").click()


async def meet(first, second):
    """Returns the director and the matcher."""
    await begin(first)
    await first.sees("Waiting for a partner")
    await expect(first.page.get_by_text("1 of 2 people is here")).to_be_visible()
    await begin(second)
    for person in (first, second):
        await person.sees("Round 1 of 4")
    return (first, second) if await first.page.get_by_text("Describe this").count() else (second, first)


async def say(person, text):
    await person.page.get_by_label("Your message").fill(text)
    await person.press("Enter")


@pytest.mark.slow
async def test_two_people_meet_and_play_to_the_end(browser, embedded):
    url = await open_study(embedded, "two-pages")
    async with visit(browser, f"{url}a", **SCREEN) as first, visit(browser, f"{url}b", **SCREEN) as second:
        director, matcher = await meet(first, second)
        await matcher.click("Picture 1")
        await expect(matcher.page.get_by_text("Please wait for your partner's description.")).to_be_visible()
        for round in range(1, 5):
            await director.sees(f"Round {round} of 4")
            await say(director, f"like a <b>crab</b> {round}")
            if round == 2:
                await matcher.page.reload()
            await expect(matcher.page.get_by_role("log")).to_have_text(f"Partner: like a <b>crab</b> {round}")
            if round == 3:
                await matcher.page.set_viewport_size({"width": 375, "height": 667})
            target = await director.page.locator(".target .reference-drawing").inner_html()
            drawn = [
                await each.inner_html()
                for each in await matcher.page.locator("button .reference-drawing").all()
            ]
            await matcher.click(f"Picture {drawn.index(target) + 1}")
            await expect(director.page.get_by_text(f"Round {round} was right.")).to_be_visible()
        for person in (first, second):
            await person.click("Continue")
            await expect(person.page.get_by_text("DONE", exact=True)).to_be_visible()

        (episode,) = await embedded.rows("episodes", study="two-pages")
        await embedded.log(episode.id)
        async with serve_replay(embedded.db, episode.id) as replay:
            await director.page.goto(replay)
            await expect(director.page.get_by_text("like a <b>crab</b> 4")).to_be_visible()


@pytest.mark.slow
async def test_a_partner_who_closes_the_page_is_missed_and_then_given_up(browser, embedded):
    url = await open_study(embedded, "closed-page", "limits: {away_seconds: 8}")
    async with visit(browser, f"{url}a", **SCREEN) as first, visit(browser, f"{url}b", **SCREEN) as second:
        director, matcher = await meet(first, second)
        await director.page.close()
        await expect(matcher.page.locator("footer")).to_contain_text("The director")
        await expect(matcher.page.get_by_text("A partner left before the end")).to_be_visible()
        await matcher.click("Continue")
        await expect(matcher.page.get_by_text("DONE", exact=True)).to_be_visible()


@pytest.mark.slow
async def test_somebody_whom_nobody_joins_leaves_with_a_code(browser, embedded):
    url = await open_study(embedded, "no-partner", "limits: {waiting_seconds: 4}")
    async with visit(browser, f"{url}a", **SCREEN) as alone:
        await begin(alone)
        await expect(alone.page.get_by_text(re.compile(r"You will wait for 0:0\d at most"))).to_be_visible()
        await expect(alone.page.get_by_text("You are paid for the time that you wait.")).to_be_visible()
        await expect(alone.page.get_by_text("WAITED", exact=True)).to_be_visible()
