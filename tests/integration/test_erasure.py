"""An erased participant is gone from every store, and stays gone."""

import msgspec
import pytest

from give_logger.store import Storable, keep_dead_letters, store
from give_store import studies
from give_store.erasure import erase, forget_erased_recruits, is_erased_recruit
from give_studies.progress import progress
from tests.support.erasure import ASKED, take_part, traces
from tests.support.givers import Giver, study_with_givers
from tests.support.platform import until
from tests.support.player import QUIT, Player

PROLIFIC = {"platform": "prolific"}


async def test_erasure_ends_a_running_game_and_leaves_only_a_tombstone(platform):
    await platform.study("erasing", ["stepwise"], before=[ASKED])
    (gone, episode), (stays, kept) = (
        await take_part(platform, "to-be-erased"),
        await take_part(platform, "stays"),
    )
    participation = gone.token.partition(".")[0]
    async with stays.enter() as socket:
        await socket.do({"type": "quit"})
    async with gone.enter() as socket:
        await socket.event("instructed")
        await until(lambda: platform.rows("events", episode=episode))
        await keep_dead_letters(platform.db, [(episode.encode(), "unreadable")])
        assert await platform.give("study", "erase", "erasing", participation) == {"erased": [participation]}
        assert (await socket.event("ended"))["outcome"] == "cancelled"

    async def only_anonymous_rows():
        found = await traces(platform.db, participation, episode, "to-be-erased")
        return found == {"tombstones", "erased_episodes", "assignments"}

    await until(only_anonymous_rows)
    refused = await gone.request("GET", "api/page")
    assert (refused.status_code, refused.json()["code"]) == (401, "withdrawn")
    assert not await erase(platform.db, participation)

    redelivered = [
        Storable(id, 9_999, "noted", 0, 0, msgspec.Raw(b"{}"), 1) for id in (episode, f"{episode}x")
    ]
    assert await store(platform.db, redelivered) == 1
    assert not await platform.rows("events", episode=episode)
    assert (await platform.log(kept))[-1].type == "ended"
    assert await platform.rows("answers", participation=stays.token.partition(".")[0])


async def places(platform, study):
    (row,) = await progress(platform.db, await studies.load(platform.db, study))
    return row.completed, row.dropped, row.erased


async def test_a_recruit_who_withdrew_cannot_begin_again_and_is_no_drop_out(platform):
    await platform.study("replayed", ["stepwise"], recruitment=PROLIFIC)
    await platform.study("replayed-next", ["stepwise"], recruitment=PROLIFIC)
    player = Player(platform.url)
    key = (await player.join("replayed", PROLIFIC_PID="regretful"))["withdrawal"]
    await player.reply()
    await player.wait()
    async with player.enter() as socket:
        await socket.do(QUIT)
    assert (await player.refresh())["exit"] == "completed"
    assert await places(platform, "replayed") == (1, 0, 0)

    assert (await player.request("POST", "api/withdraw", json={"key": key})).is_success
    for browser in (player, Player(platform.url)):
        assert (await browser.knock("replayed", PROLIFIC_PID="regretful")).json()["code"] == "withdrawn"
    assert not await traces(platform.db, "regretful")
    assert await places(platform, "replayed") == (0, 0, 1)
    assert (await player.join("replayed", PROLIFIC_PID="next-at-this-browser"))["page"] == "introduction"
    assert (await player.join("replayed-next", PROLIFIC_PID="regretful"))["page"] == "introduction"

    for status, barred in (("paused", True), ("closed", False)):
        await studies.set_status(platform.db, "replayed", status)
        await forget_erased_recruits(platform.db)
        assert await is_erased_recruit(platform.db, "replayed", "live", "regretful") == barred


@pytest.mark.parametrize(("leaver", "ended"), [("giver", False), ("giver", True), ("player", True)])
async def test_the_partner_of_somebody_who_withdraws_keeps_the_outcome(platform, leaver, ended):
    study = f"parted-{leaver}-{ended}"
    link = await study_with_givers(
        platform, study, givers={"recruitment": PROLIFIC}, recruitment=PROLIFIC, after=[ASKED]
    )
    giver, player = await Giver(platform.url).join(link, PROLIFIC_PID="giver"), Player(platform.url)
    await player.join(study, PROLIFIC_PID="player")
    ids = {"giver": giver.id, "player": player.token.partition(".")[0]}
    async with giver.sit() as desk:
        await desk.ask("ready", "waiting")
        await player.reply()
        game = (await player.wait())["episode"]
        async with player.enter() as socket:
            if ended:
                await socket.do(QUIT)
                await platform.log(game)
            await erase(platform.db, ids.pop(leaver), "withdrawn")
    (stays,) = ids.values()
    kept = await platform.rows("kept_outcomes", study=study)
    assert [tuple(row) for row in kept] == [(game, stays, study, "cancelled" if ended else None)]
    for knock in (
        Giver(platform.url).knock(link, PROLIFIC_PID=leaver),
        player.knock(study, PROLIFIC_PID=leaver),
    ):
        assert (await knock).json()["code"] == "withdrawn"

    if leaver == "giver":
        page = await player.refresh()
        assert page["guide_erased"] and page["last_outcome"] == ("cancelled" if ended else "system_failed")
        assert (await player.reply({"name": "Pat"}))["exit"] == "completed"
        assert [row.episode for row in await platform.rows("answers", participation=stays)] == [None]
    await erase(platform.db, stays)
    assert not await platform.rows("kept_outcomes", study=study)


async def test_a_giver_of_an_open_link_who_withdrew_is_told_so(embedded):
    link = await study_with_givers(embedded, "parted-open")
    giver = await Giver(embedded.url).join(link)
    await erase(embedded.db, giver.id, "withdrawn")
    assert (await giver.knock(link)).json()["code"] == "withdrawn"
    assert not await embedded.rows("givers", study="parted-open")
