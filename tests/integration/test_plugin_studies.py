"""Tasks from other packages are played from end to end, with every kind of holder in their seats."""

import asyncio
import csv
import json
from collections import Counter

import httpx
import pytest

from give_analysis.payments import load_payments
from give_cli.replay import serve_replay
from reference_game.rules import row_counts
from tests.support.erasure import traces
from tests.support.platform import events, until
from tests.support.player import Player

pytestmark = pytest.mark.slow

PAID = {"platform": "prolific", "hourly_rate": 9, "bonus": 0.5, "codes": {"completed": "DONE"}}


def recruit(number):
    """An id that looks like Prolific's."""
    return f"{number:024x}"


async def apply(platform, id, task, seats, **more):
    file = platform.folder / f"{id}.yaml"
    study = {"format": 2, "id": id, "title": id, "task": task, "seats": seats, "recruitment": PAID}
    file.write_text(json.dumps(study | more))
    await platform.give("study", "apply", file)


async def arrive(platform, study, number):
    player = Player(platform.url)
    await player.join(study, PROLIFIC_PID=recruit(number))
    await player.reply()
    await player.wait()
    return player


async def direct(socket, view):
    for round in range(1, view["rounds"] + 1):
        target = (view if round == 1 else await socket.event("round_began", round - 1))["target"]
        await socket.play([{"type": "say", "text": " ".join(map(str, row_counts(target)))}])
        await socket.event("picked", round)


async def match(socket, view):
    assert view["target"] is None
    for round in range(1, view["rounds"] + 1):
        early = len(view["chat"])
        said = view["chat"][0] if round <= early else await socket.event("said", round - early)
        counts = tuple(int(each) for each in said["text"] if each.isdigit())
        (picture,) = (each for each in view["pictures"] if row_counts(each) == counts)
        await socket.play([{"type": "pick", "picture": picture}])
    assert not any(each.get("target") for each in socket.events("round_began"))


async def pass_on(socket, view):
    await socket.play([{"type": "pass", "number": view["heard"] or (await socket.event("passed"))["number"]}])


async def play(platform, study, number):
    """One person's whole visit, in whichever seat they are given. Returns their id and their episode."""
    player = await arrive(platform, study, number)
    episode, act = player.page["episode"], {"director": direct, "matcher": match}.get(player.page["seat"])
    async with player.enter() as socket:
        await (act or pass_on)(socket, socket.snapshot["view"])
        await socket.event("ended")
    page = await player.refresh()
    assert (page["exit"], page["code"]) == ("completed", "DONE")
    await platform.log(episode)
    return player.token.partition(".")[0], episode


async def exported(platform, *scope):
    out = platform.folder / f"export-{scope[1]}"
    await platform.give("export", *scope, "--out", out)
    return {
        name: list(csv.DictReader((out / f"{name}.csv").read_text("utf-8-sig").splitlines()))
        for name in ("episodes", "seats", "events")
    }


async def replayed(platform, episode):
    async with serve_replay(platform.db, episode) as url, httpx.AsyncClient(trust_env=False) as client:
        return (await client.get(f"{url}transcript")).raise_for_status().json()


async def approved(platform, study):
    return {each.person.recruit_id for each in await load_payments(platform.db, study) if each.approve}


@pytest.fixture
async def worker(platform):
    """Starts a baseline or a simulated player by its name, as its user would."""
    started = []

    async def start(name, task):
        started.append(await platform.worker(name, "--task", task))

    yield start
    for process in started:
        process.stop()


async def erase(platform, study, participation, episode):
    assert "events" in await traces(platform.db, episode)
    assert await platform.give("study", "erase", study, participation) == {"erased": [participation]}

    async def only_outcomes():
        return await traces(platform.db, episode) == {"erased_episodes", "kept_outcomes"}

    await until(only_outcomes)


async def test_the_reference_game_has_every_pairing_and_all_that_follows_a_study(platform, worker):
    await worker("rows", "reference")
    await worker("counter", "reference")
    seats = {"director": "person", "matcher": ["person", "rows", "counter"]}
    await apply(platform, "pairings", "reference", seats, settings={"pictures": 2, "repetitions": 2})
    # A block gives each condition to two people.
    visits = await asyncio.gather(*(play(platform, "pairings", number) for number in range(6)))
    pair, size = Counter(episode for _, episode in visits).most_common(1)[0]
    assert size == 2

    report = await platform.give("report", "--study", "pairings", "--html", platform.folder / "pairings.html")
    tables = await exported(platform, "--study", "pairings")
    accuracy = {name: each["value"] for name, each in report["measures"]["accuracy"]["estimates"].items()}
    assert accuracy == {"person + person": 1, "person + rows": 1, "person + simulated counter": 1}
    assert "Words per round" in (platform.folder / "pairings.html").read_text()
    assert [row["outcome"] for row in tables["episodes"]] == ["completed"] * 5
    assert len(tables["seats"]) == 10
    assert sum(row["type"] == "picked" for row in tables["events"]) == 20
    said = events(await platform.log(pair), "said")
    assert len(said) == 4 and said[-1]["text"] in json.dumps(await replayed(platform, pair))
    assert await approved(platform, "pairings") == {recruit(number) for number in range(6)}

    number = [episode for _, episode in visits].index(pair)
    await erase(platform, "pairings", *visits[number])
    assert len((await exported(platform, "--study", "pairings"))["episodes"]) == 4
    assert await approved(platform, "pairings") == {recruit(each) for each in range(6) if each != number}


async def test_a_system_directs_a_person(platform, worker):
    await worker("rows", "reference")
    await apply(platform, "directed", "reference", {"director": "rows"}, settings={"repetitions": 1})
    _, episode = await play(platform, "directed", 0)
    picks = events(await platform.log(episode), "picked")
    assert [pick["picture"] == pick["target"] for pick in picks] == [True] * 4


@pytest.mark.parametrize(("task", "system", "seats"), [("reference", "rows", 2), ("relay", "faithful", 3)])
async def test_systems_hold_every_seat(platform, task, system, seats):
    done = await platform.give("task", "run", task, "--system", system, "--limit", 3, "--seed", 1)
    run = done["run"]
    report = await platform.give("report", "--run", run)
    assert [each["value"] for each in report["measures"]["success"]["estimates"].values()] == [1]
    tables = await exported(platform, "--run", run)
    assert [row["success"] for row in tables["episodes"]] == ["1"] * 3
    assert len(tables["seats"]) == 3 * seats
    assert (await replayed(platform, tables["episodes"][0]["episode"]))["total"] >= 3


@pytest.mark.parametrize(("middle", "people"), [("person", 3), ("faithful", 2)])
async def test_three_seats_have_all_that_follows_a_study(platform, worker, middle, people):
    await worker("faithful", "relay")
    study = f"relay-by-{middle}"
    await apply(platform, study, "relay", {"source": "person", "middle": middle, "sink": "person"})
    visits = await asyncio.gather(*(play(platform, study, number) for number in range(people)))
    (episode,) = {episode for _, episode in visits}

    report = await platform.give("report", "--study", study)
    assert report["measures"]["success"]["estimates"][f"person + {middle} + person"]["value"] == 1
    tables = await exported(platform, "--study", study)
    assert [row["seat"] for row in tables["seats"]] == ["source", "middle", "sink"]
    (number,) = {each["number"] for each in events(await platform.log(episode), "passed")}
    assert str(number) in json.dumps(await replayed(platform, episode))
    assert await approved(platform, study) == {recruit(each) for each in range(people)}

    await erase(platform, study, *visits[0])
    assert await approved(platform, study) == {recruit(each) for each in range(1, people)}
