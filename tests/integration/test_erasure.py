"""An erased participant is gone from every store, and stays gone."""

import msgspec

from give_logger.store import Storable, keep_dead_letters, store
from give_runtime.erasure import erase
from tests.support.erasure import ASKED, take_part, traces
from tests.support.platform import until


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
    assert (await gone.request("GET", "api/page")).status_code == 401
    assert not await erase(platform.db, participation)

    redelivered = [
        Storable(id, 9_999, "noted", 0, 0, msgspec.Raw(b"{}"), 1) for id in (episode, f"{episode}x")
    ]
    assert await store(platform.db, redelivered) == 1
    assert not await platform.rows("events", episode=episode)
    assert (await platform.log(kept))[-1].type == "ended"
    assert await platform.rows("answers", participation=stays.token.partition(".")[0])
