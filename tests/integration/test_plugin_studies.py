"""Tasks from other packages are played from end to end, with every kind of holder in their seats."""

import asyncio
import csv
import json
from decimal import Decimal

import httpx
import pytest

from give_analysis.payments import load_payments
from give_cli.replay import serve_replay
from reference_game.rules import row_counts
from tests.support.erasure import traces
from tests.support.platform import ROOT, events, until
from tests.support.player import QUIT, Player

EXAMPLE = (ROOT / "examples/reference-game/study.yaml").read_text()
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
    """One person's whole visit, in whichever seat they are given. Returns their episode."""
    player = await arrive(platform, study, number)
    episode, act = player.page["episode"], {"director": direct, "matcher": match}.get(player.page["seat"])
    async with player.enter() as socket:
        await (act or pass_on)(socket, socket.snapshot["view"])
        await socket.event("ended")
    page = await player.refresh()
    assert (page["exit"], page["code"]) == ("completed", "DONE")
    await platform.log(episode)
    return episode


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
    return {each.person.recruit_id: each.bonus for each in await load_payments(platform.db, study) if each.approve}


@pytest.fixture
async def worker(platform):
    """Starts a baseline or a simulated player by its name, as its user would."""
    started = []

    async def start(name, task):
        started.append(await platform.worker(name, "--task", task))

    yield start
    for process in started:
        process.kill()


@pytest.mark.slow
async def test_the_reference_game_has_every_pairing_and_all_that_follows_a_study(platform, worker):
    await worker("rows", "reference")
    await worker("counter", "reference")
    seats = {"director": "person", "matcher": ["person", "rows", "counter"]}
    await apply(platform, "pairings", "reference", seats, settings={"pictures": 2, "repetitions": 2})
    episodes = await asyncio.gather(*(play(platform, "pairings", number) for number in range(4)))
