"""A giver who is kept waiting can leave, and one whose partner goes is told the truth."""

import time

import pytest

from give_store.erasure import erase
from give_studies import givers
from tests.support.givers import Giver, study_with_givers
from tests.support.platform import until
from tests.support.player import Player


async def row_of(platform, giver):
    return (await platform.rows("givers", id=giver.id))[0]


async def backdate(platform, giver, seconds):
    """As if the giver had been in the waiting room for so long."""
    then = time.time() - seconds
    await givers.change(platform.db, giver.id, {"ready_at": then, "seen_at": then})


async def test_a_givers_waits_add_up_and_they_can_leave(platform):
    terms = {"recruitment": {"codes": {"waited_too_long": "SORRY"}}}
    giver = await Giver(platform.url).join(await study_with_givers(platform, "kept-waiting", givers=terms))
    began = time.time()

    async def has_waited(seconds):
        return (await row_of(platform, giver)).waited >= seconds

    async with giver.sit() as desk:
        await desk.ask("ready", "waiting")
        await backdate(platform, giver, 100)
        await until(lambda: has_waited(100))
    await until(lambda: platform.rows("givers", id=giver.id, socket=None))
    await backdate(platform, giver, 30)  # The page is closed, so this is no waiting.
    async with giver.sit() as desk:
        await desk.stage("waiting")
        assert (await desk.ask("rest", "idle"))["has_waited"]
        await desk.ask("ready", "waiting")
        await backdate(platform, giver, 50)
        final = await desk.ask("finish", "final")
    assert (final["exit"], final["code"]) == ("waited_too_long", "SORRY")
    assert 150 <= (await row_of(platform, giver)).waited <= 150 + time.time() - began


async def test_a_giver_can_leave_when_their_player_never_enters_the_game(embedded):
    giver = await Giver(embedded.url).join(await study_with_givers(embedded, "stood-up"))
    async with giver.sit() as desk:
        await desk.ask("ready", "waiting")
        await Player(embedded.url).arrive("stood-up")
        await desk.stage("game")
        assert (await row_of(embedded, giver)).waited > 0
        assert (await desk.ask("finish", "final"))["exit"] == "waited_too_long"


@pytest.mark.parametrize("who", ["player", "giver"])
async def test_nobody_is_said_to_have_given_up_when_one_of_a_pair_withdraws(embedded, who):
    giver = await Giver(embedded.url).join(await study_with_givers(embedded, f"parted-{who}"))
    player = Player(embedded.url)
    async with giver.sit() as desk:
        await desk.ask("ready", "waiting")
        await player.arrive(f"parted-{who}")
        async with player.enter() as game:
            await desk.frame("opening")
            await erase(
                embedded.db, giver.id if who == "giver" else player.token.partition(".")[0], "withdrawn"
            )
            assert (await game.event("ended"))["detail"] == "The participant was erased."
        if who == "giver":
            assert (await desk.frame("error"))["code"] == "withdrawn"
        else:
            assert (await desk.stage("idle"))["last_erased"]
