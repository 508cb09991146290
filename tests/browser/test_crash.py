"""The embedded form is killed, and then frozen, under a player in Chromium."""

import json
import signal

import pytest
from playwright.async_api import expect

from give_plugins.registry import replay
from tests.browser.participant import visit
from tests.support.platform import run_platform


@pytest.mark.slow
async def test_nothing_shown_is_lost_and_the_player_plays_on(tmp_path, browser):
    async with run_platform(tmp_path) as platform:
        await platform.worker("stepwise")
        shown = {}

        def keep(frame):
            shown.update({each["seq"]: each for each in json.loads(frame).get("events", [])})

        async with visit(browser, await platform.study("crash", ["stepwise"])) as participant:
            page = participant.page
            page.on("websocket", lambda socket: socket.on("framereceived", keep))
            playable = expect(page.get_by_role("button", name="Turn left")).to_be_enabled
            await participant.click("Start")
            await participant.follow(at_most=4)

            platform.services["all"].kill()
            before = dict(shown)
            await participant.sees("Reconnecting")
            platform.start("all")
            await playable(timeout=60_000)
            await participant.follow(at_most=2)

            platform.services["all"].popen.send_signal(signal.SIGSTOP)
            await participant.sees("Reconnecting")
            platform.services["all"].popen.send_signal(signal.SIGCONT)
            await playable(timeout=60_000)
            await participant.follow(at_most=2)
            await participant.click("Quit")
            await participant.click("Yes, quit")
            await participant.sees("You gave up")

        (game,) = await platform.rows("episodes")
        log = await platform.log(game.id)

    assert [record.seq for record in log] == list(range(1, len(log) + 1))
    assert len(before) >= 4
    for seq, each in shown.items():
        assert (log[seq - 1].type, log[seq - 1].at) == (each["event"]["type"], each["at"])
        assert each["event"].get("text") == json.loads(bytes(log[seq - 1].data)).get("text")
    types = [record.type for record in log]
    assert sum(type in ("moved", "turned", "pressed") for type in types) == 8
    assert "stalled" in types
    assert replay(log)
