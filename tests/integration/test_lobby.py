"""People who need partners meet in a lobby, and any seat can be a person's, a system's or a giver's."""

import asyncio
import json
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import pytest
from msgspec.structs import replace

from give_schemas.study import Givers, Recruitment
from give_store import studies
from give_store.erasure import erase
from give_studies import givers
from give_studies.studyfile import read_study
from tests.support.erasure import traces
from tests.support.givers import Giver
from tests.support.platform import events, until
from tests.support.player import QUIT, Player
from tests.support.throwaway import free_port

SEATS = ("source", "middle", "sink")
PEOPLE = dict.fromkeys(SEATS, "person")


def written(platform, id, seats, **more):
    file = platform.folder / f"{id}.yaml"
    file.write_text(json.dumps({"format": 2, "id": id, "title": id, "task": "relay", "seats": seats} | more))
    return read_study(file)


async def open_study(platform, id, seats=PEOPLE, **more):
    await studies.apply(platform.db, written(platform, id, seats, **more))


async def arrive(url, study, **parameters):
    player = Player(url)
    await player.join(study, **parameters)
    await player.reply()
    await player.wait()
    return player


async def group(platform, study):
    """Three people who have met, by seat."""
    players = await asyncio.gather(*(arrive(platform.url, study) for _ in SEATS))
    return {player.page["seat"]: player for player in players}


def id_of(player):
    return player.token.partition(".")[0]


@asynccontextmanager
async def entered(players):
    async with AsyncExitStack() as stack:
        sockets = {
            seat: await stack.enter_async_context(player.enter(snapshot=False))
            for seat, player in players.items()
        }
        for socket in sockets.values():
            socket.snapshot = await socket.frame("snapshot")
        yield sockets


async def statuses(platform, study):
    return {row.participation: row.status for row in await platform.rows("assignments", study=study)}


async def test_three_people_meet_and_each_has_only_their_own_seat(platform):
    await open_study(platform, "trio", assignment={"quota": 3})
    players = await group(platform, "trio")
    (episode,) = {player.page["episode"] for player in players.values()}
    assert players["source"].page["labels"] == {"middle": "middle", "sink": "sink"}

    intruder = Player(platform.url)
    intruder.token, intruder.page = players["sink"].token, players["source"].page
    async with intruder.enter(snapshot=False) as socket:
        assert (await socket.frame("error"))["code"] == "unauthorised"

    async with entered(players) as sockets:
        secret = sockets["source"].snapshot["view"]["heard"]
        assert secret and sockets["sink"].snapshot["view"]["heard"] is None
        for seat in SEATS:
            assert await sockets[seat].do({"type": "pass", "number": secret}) is None
    for player in players.values():
        page = await player.refresh()
        assert (page["exit"], page["last_outcome"]) == ("completed", "won")
    held = {row.seat: row.participation for row in await platform.rows("episode_seats", episode=episode)}
    assert held == {seat: id_of(player) for seat, player in players.items()}
    assert await statuses(platform, "trio") == dict.fromkeys(held.values(), "completed")
    assert (await Player(platform.url).join("trio"))["exit"] == "study_full"


async def test_a_wait_in_vain_is_shown_and_ends_with_a_code_and_the_time_waited(embedded):
    paid = {"platform": "prolific", "hourly_rate": 9, "codes": {"waited_too_long": "WAITED"}}
    await open_study(embedded, "waits-in-vain", limits={"waiting_seconds": 3}, recruitment=paid)

    async def wait_in_vain(name):
        player = Player(embedded.url)
        await player.join("waits-in-vain", PROLIFIC_PID=name)
        return await player.reply(), await player.wait()

    for waiting, final in await asyncio.gather(wait_in_vain("one"), wait_in_vain("two")):
        assert waiting["lobby"] == {"present": 2, "seats": list(SEATS)} and waiting["paid"]
        assert (final["exit"], final["code"]) == ("waited_too_long", "WAITED")
    assert all(row.waited > 2 for row in await embedded.rows("participations", study="waits-in-vain"))
    assert not await statuses(embedded, "waits-in-vain")


async def test_somebody_who_closed_the_page_is_nobodys_partner(embedded):
    await open_study(embedded, "ghost")
    ghost = Player(embedded.url)
    await ghost.join("ghost")
    await ghost.reply()
    waiting = asyncio.ensure_future(ghost.wait())
    (before,) = await embedded.rows("participations", study="ghost")

    async def renewed():
        return (await embedded.rows("participations", study="ghost"))[0].lobby_at > before.lobby_at

    await until(renewed)
    waiting.cancel()
    with suppress(asyncio.CancelledError):
        await waiting
    await until(lambda: embedded.rows("participations", study="ghost", lobby_at=None))
    players = await group(embedded, "ghost")
    assert set(await statuses(embedded, "ghost")) == set(map(id_of, players.values()))


@pytest.mark.parametrize("outcome", ["cancelled", "abandoned"])
async def test_a_partners_drop_out_is_told_and_recorded_and_the_others_complete(embedded, outcome):
    study = f"left-{outcome}"
    limits = {"away_seconds": 2} if outcome == "abandoned" else {}
    await open_study(embedded, study, limits=limits, recruitment={"codes": {"completed": "DONE"}})
    players = await group(embedded, study)
    async with entered(players) as sockets:
        await (sockets["middle"].do(QUIT) if outcome == "cancelled" else sockets["middle"].connection.close())
        ended = await sockets["sink"].event("ended")
    assert (ended["outcome"], ended["seat"]) == (outcome, "middle")
    assert (await players.pop("middle").refresh())["last_outcome"] == outcome
    for player in players.values():
        page = await player.refresh()
        assert (page["last_outcome"], page["exit"], page["code"]) == ("partner_left", "completed", "DONE")
        assert (await statuses(embedded, study))[id_of(player)] == "dropped"


@pytest.mark.parametrize("running", [True, False])
async def test_erasing_one_person_erases_the_episode_and_the_others_keep_its_outcome(embedded, running):
    study = f"erased-{running}"
    await open_study(embedded, study)
    players = await group(embedded, study)
    episode = players["sink"].page["episode"]
    async with entered(players) as sockets:
        if not running:
            await sockets["source"].do(QUIT)
            await embedded.log(episode)
        gone = id_of(players.pop("sink"))
        assert await erase(embedded.db, gone, "withdrawn")
        assert (await sockets["middle"].event("ended"))["outcome"] == "cancelled"

    own = {"source": None if running else "cancelled", "middle": None if running else "partner_left"}
    kept = {row.person: row.outcome for row in await embedded.rows("kept_outcomes", game=episode)}
    assert kept == {id_of(players[seat]): outcome for seat, outcome in own.items()}
    for seat, player in players.items():
        page = await player.refresh()
        assert (page["exit"], page["guide_erased"]) == ("completed", True)
        assert page["last_outcome"] == (own[seat] or "partner_left")
    assert await traces(embedded.db, gone) == {"tombstones", "assignments"}

    async def only_outcomes():
        return await traces(embedded.db, episode) == {"erased_episodes", "kept_outcomes"}

    await until(only_outcomes)


async def test_a_person_a_giver_and_a_simulated_player_share_an_episode(embedded):
    seats = {"source": "passer", "middle": "human", "sink": "person"}
    study = written(embedded, "mixed-seats", seats)
    # A study file may have `givers` only if the task has a page for them. This test needs none.
    study = replace(study, file=replace(study.file, givers=Givers(recruitment=Recruitment())))
    await studies.apply(embedded.db, study)
    worker = await embedded.worker("relay_task:Faithful", name="passer")
    giver = await Giver(embedded.url).join(
        f"{embedded.url}/{await givers.link(embedded.db, study.file, 'live')}"
    )
    async with giver.sit() as desk:
        await desk.ask("ready", "waiting")
        player = await arrive(embedded.url, "mixed-seats")
        async with player.enter() as socket:
            standing = await desk.stage("game")
            assert (standing["task"], standing["seat"]) == ("relay", "middle")
            heard = (await desk.frame("opening"))["view"]["heard"] or (await desk.event("passed"))["number"]
            await desk.do({"type": "pass", "number": heard})
            await socket.do({"type": "pass", "number": (await socket.event("passed"))["number"]})
    worker.kill()
    episode = player.page["episode"]
    started, ended = events(await embedded.log(episode), "started", "ended")
    assert ended["outcome"] == "won"
    assert [each["kind"] for each in started["seats"].values()] == ["simulated", "person", "person"]

    await erase(embedded.db, giver.id)
    assert not await embedded.rows("episodes", id=episode)
    kept = await embedded.rows("kept_outcomes", game=episode)
    assert [(row.person, row.outcome) for row in kept] == [(id_of(player), "won")]


@pytest.mark.slow
async def test_people_at_different_matchmakers_meet_and_nobody_is_seated_twice(deployed):
    await open_study(
        deployed, "replicas", {**PEOPLE, "sink": ["person", "replicated"]}, assignment={"quota": 12}
    )
    urls = [deployed.url, *(f"http://127.0.0.1:{free_port()}" for _ in range(2))]
    others = [deployed.spawn("serve", "matchmaker", "--port", url.rpartition(":")[2]) for url in urls[1:]]
    others.append(await deployed.worker("relay_task:Faithful", name="replicated"))
    for url in urls:

        async def ready(url=url):
            return (await deployed.get(f"{url}/readyz")).is_success

        await until(ready)

    players = await asyncio.gather(*(arrive(urls[n % 3], "replicas") for n in range(30)))
    for process in others:
        process.kill()
    seated = [player for player in players if player.page["page"] == "episode"]
    assert Counter(player.page.get("exit") for player in players) == {None: 24, "study_full": 6}
    assert len({(player.page["episode"], player.page["seat"]) for player in seated}) == 24
    assert Counter(Counter(player.page["episode"] for player in seated).values()) == {3: 4, 2: 6}
    assert len({(player.page["episode"], player.url) for player in seated}) > 10
    rows = await deployed.rows("assignments", study="replicas")
    assert sorted(row.number for row in rows) == list(range(24))
