"""Whole games in Chromium, with each service in its own process on RabbitMQ, Redis and PostgreSQL."""

import json

from playwright.async_api import expect

from give_plugins.registry import replay
from give_schemas.hunt import Pose
from give_tasks.hunt.planner import plan
from give_tasks.hunt.worlds import load_world
from tests.browser.participant import visit
from tests.support.platform import events

PHONE = {"viewport": {"width": 360, "height": 680}, "is_mobile": True, "has_touch": True}


async def test_a_participant_wins_by_the_instructions_on_the_screen_despite_a_reload(deployed, browser):
    url = await deployed.study(
        "browser-win", ["stepwise"], tutorial=True, before=["demographics"], after=["hunt-ratings"]
    )
    async with visit(browser, url) as participant:
        await participant.click("Start")
        await participant.fill_in("About you")
        await participant.practise()
        assert await deployed.rows("episodes", study="browser-win", purpose="evaluation") == []
        await participant.click("Continue")
        await expect(participant.page.get_by_text("Find the trophy")).to_be_visible()
        await participant.follow(at_most=20)
        await participant.page.reload()
        await participant.follow()
        await participant.sees("You won!")
        await participant.click("Continue")
        await participant.fill_in("How was your guide?")
        await participant.sees("Thank you for taking part")

    (game,) = await deployed.rows("episodes", study="browser-win", purpose="evaluation")
    log = await deployed.log(game.id)
    assert [record.seq for record in log] == list(range(1, len(log) + 1))
    assert (log[-1].type, events(log, "ended")[0]["outcome"]) == ("ended", "won")
    assert [event["role"] for event in events(log, "connected")].count("participant") == 2

    world, final = load_world("classic"), replay(log).situation
    assert (final.pose, final.safe_open, final.trophy_taken) == (Pose(0, 6, 270), True, True)
    actions = [record for record in log if record.type in {"moved", "turned", "pressed", "taken"}]
    assert len(actions) == len(plan(world, world.start, allow_backward=False))
    assert all(record.client_at for record in actions)
    assert {event["number"] for event in events(log, "displayed")} >= set(range(1, len(actions) + 1))
    measured = {name for event in events(log, "observed") for name in event["conditions"]}
    assert measured >= {"rtt_ms", "input", "hidden"}

    rows = await deployed.rows("answers", participation=game.participation)
    answers = {row.item: json.loads(row.value) for row in rows}
    assert (answers["age"], answers["overall"]) == ("18–24", 2)


async def test_a_participant_on_a_phone_loses_on_the_alarm_tile(deployed, browser):
    async with visit(browser, await deployed.study("browser-alarm", ["stepwise"]), **PHONE) as participant:
        page = participant.page

        async def tap(*names):
            for name in names:
                async with participant.answered():
                    await page.get_by_role("button", name=name).tap()

        await participant.click("Start")
        await tap("Turn left", "Step forward")
        async with participant.answered():
            await page.touchscreen.tap(*await participant.find_in_view("Press the blue button"))
        await tap(*["Step back"] * 2, "Turn right", *["Step forward"] * 4, "Turn left", "Step forward")
        await participant.click("Step forward")
        await participant.sees("The alarm went off")
        await participant.click("Continue")
        await participant.sees("Thank you for taking part")

    (game,) = await deployed.rows("episodes", study="browser-alarm")
    log = await deployed.log(game.id)
    assert [event["source"] for event in events(log, "alarm_sounded")] == ["a1"]
    assert events(log, "ended")[0]["outcome"] == "lost"
    assert replay(log).situation.pose == Pose(4, 6, 270)
