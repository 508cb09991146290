"""The waiting room: leaving it, the time that is owed for it, pauses and closing."""

import asyncio
import time

import pytest

from give_store import studies
from tests.support.player import Player


async def at_the_introduction(platform, study):
    player = Player(platform.url)
    await player.join(study)
    return player


async def waited(platform, player):
    (row,) = await platform.rows("participations", id=player.token.partition(".")[0])
    return row.waited


async def test_somebody_who_is_kept_waiting_can_leave_and_two_tabs_count_once(platform):
    await platform.study("kept-waiting", ["absent"])
    player = await at_the_introduction(platform, "kept-waiting")
    assert (await player.reply(leave="waited_too_long"))["page"] == "introduction"
    began = time.time()
    await asyncio.gather(player.reply(), player.reply())
    elapsed = time.time() - began
    assert player.page["page"] == "waiting"
    assert (await player.reply(leave="waited_too_long"))["exit"] == "waited_too_long"
    assert 1.9 < await waited(platform, player) <= elapsed


@pytest.mark.parametrize("then", ["open", "closed"])
async def test_a_pause_longer_than_the_waiting_limit_puts_nobody_out(embedded, then):
    study = f"paused-then-{then}"
    await embedded.study(study, ["stepwise"], limits={"waiting_seconds": 1})
    player = await at_the_introduction(embedded, study)
    await studies.set_status(embedded.db, study, "paused")
    page = await player.reply()
    assert (page["page"], page["paused"], page["seconds_left"]) == ("waiting", True, 0)

    await studies.set_status(embedded.db, study, then)
    page = await player.wait()
    if then == "open":
        assert page["page"] == "episode"
    else:
        assert (page["exit"], page["closed"]) == ("study_full", True)
    assert await waited(embedded, player) > 1.9


async def test_the_waiting_limit_starts_again_after_a_pause(embedded):
    await embedded.study("paused-and-down", ["absent"], limits={"waiting_seconds": 1.5})
    player = await at_the_introduction(embedded, "paused-and-down")
    await studies.set_status(embedded.db, "paused-and-down", "paused")
    await player.reply()
    await studies.set_status(embedded.db, "paused-and-down", "open")
    page = await player.refresh()
    assert (page["page"], page["paused"]) == ("waiting", False) and page["seconds_left"] > 0
