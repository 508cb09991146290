"""Assignment through the participants' API. Everybody who arrives here is simulated."""

import asyncio
import json
from collections import Counter
from contextlib import closing, suppress

import msgspec
import pytest

from give import DialogSystem
from give_analysis.report.build import load
from give_analysis.scope import Scope
from give_matchmaker.allocation import Allocator, Ledger
from give_schemas import browser
from give_schemas.episode import Quit
from give_schemas.errors import FieldError
from give_schemas.hunt import HuntOptions
from give_store import studies
from give_studies.conditions import conditions
from give_studies.progress import progress
from give_tasks.hunt.commands.bench.client import Visitor
from tests.support.platform import PATIENCE, until
from tests.support.player import Player
from tests.support.throwaway import free_port
from tests.support.tutorial import TUTORIAL_COMMANDS

SYSTEMS, WORLDS = ["quota-a", "quota-b"], ["classic", "gallery"]


async def start_workers(platform):
    for name in SYSTEMS:
        await platform.worker("tests.support.systems:Echo", "--capacity", 200, name=name)


@pytest.fixture(scope="module")
async def site(embedded):
    await start_workers(embedded)
    return embedded


async def counts(platform, id, mode="live"):
    rows = await progress(platform.db, await studies.load(platform.db, id), mode)
    return {row.condition: (row.active, row.completed, row.dropped) for row in rows}


async def arrive(visitor, study):
    joined = await visitor.request(f"/api/studies/{study}/join", browser.Joined, browser.Join())
    visitor.token, page = joined.token, joined.page
    if isinstance(page, browser.IntroductionPage):
        page = await visitor.page(browser.Reply(page.step))
    while isinstance(page, browser.WaitingPage):
        page = await visitor.page()
    return page


async def give_up(visitor, page):
    """End the game in the quickest way, and go on to the next page."""
    with closing(await visitor.enter(page.episode, lambda _: None)) as socket:
        socket.do(Quit())
        step = page.step
        while page.step == step:
            with suppress(TimeoutError):
                await asyncio.wait_for(socket.closed.wait(), 0.1)
            page = await visitor.page()
    return page


@pytest.mark.slow
async def test_quotas_end_exactly_filled_though_one_condition_loses_three_in_ten(site):
    assignment = {"quota": 76, "quota_counts": "completed", "seed": 4}
    await site.study("lossy", SYSTEMS, worlds=WORLDS, assignment=assignment, limits={"away_seconds": 1.5})
    lossy, seen, exits, door = "quota-b / gallery", Counter(), Counter(), asyncio.Semaphore(25)

    async def take_part():
        async with door:
            with closing(Visitor(site.url)) as visitor:
                page = await arrive(visitor, "lossy")
                if isinstance(page, browser.EpisodePage):
                    (game,) = await site.rows("episodes", id=page.episode)
                    condition = f"{game.system} / {game.material}"
                    seen[condition] += 1
                    if condition == lossy and seen[condition] % 10 in (1, 2, 3):
                        exits["vanished"] += 1
                        return
                    page = await give_up(visitor, page)
                exits[page.exit] += 1

    async with asyncio.timeout(2 * PATIENCE):
        await asyncio.gather(*(take_part() for _ in range(400)))

    final = await counts(site, "lossy")
    # On a busy machine a game can be abandoned before its page is seen. That is one more drop-out.
    games = Counter(f"{game.system} / {game.material}" for game in await site.rows("episodes", study="lossy"))
    assert games >= seen
    assert final == {condition: (0, 76, assigned - 76) for condition, assigned in games.items()}
    assert len(final) == 4 and final[lossy][2] >= exits["vanished"] >= 33
    assert exits["study_full"] == 400 - games.total() > 0

    async def all_stored():
        return not await site.rows("episodes", study="lossy", complete=False)

    await until(all_stored)
    flow = (await load(site.db, Scope("lossy")))[0].flow
    assert (flow.arrivals, flow.unassigned) == (400, {"study_full": exits["study_full"]})
    lost = {label: arm.outcomes.get("abandoned", 0) for label, arm in flow.arms.items()}
    assert sum(lost.values()) == games.total() - 4 * 76
    assert sum(count for label, count in lost.items() if "quota-b" in label) >= exits["vanished"]


async def options_of(platform, episode):
    (first,) = await until(lambda: platform.rows("events", episode=episode, seq=1))
    return msgspec.convert(json.loads(first.data)["config"]["options"], HuntOptions)


@pytest.mark.parametrize(("option", "in_tutorial"), [("talk", True), ("arrows", False)])
async def test_each_variant_gets_its_games_and_a_tutorial_that_suits_it(site, option, in_tutorial):
    id, variants = f"with-{option}", [{"read_aloud": True}, {"read_aloud": True, option: True}]
    await site.study(id, SYSTEMS[:1], hunt=variants, tutorial=True, assignment={"quota": 1})

    async def take_part():
        with closing(Visitor(site.url)) as visitor:
            page = tutorial = await arrive(visitor, id)
            with closing(await visitor.enter(tutorial.episode, lambda _: None)) as socket:
                for command in TUTORIAL_COMMANDS:
                    socket.do(command)
                await asyncio.wait_for(socket.closed.wait(), PATIENCE)
            while page.step == tutorial.step or isinstance(page, browser.WaitingPage):
                page = await visitor.page()
            await give_up(visitor, page)
            return await options_of(site, tutorial.episode), await options_of(site, page.episode)

    plain, other = (HuntOptions(**each) for each in variants)
    had = set(await asyncio.gather(take_part(), take_part()))
    assert had == {(plain, plain), (other if in_tutorial else plain, other)}
    assert await counts(site, id) == {
        "quota-a / classic": (0, 1, 0),
        f"quota-a / classic / {option}": (0, 1, 0),
    }
    with pytest.raises(FieldError, match="frozen"):
        await site.study(id, SYSTEMS[:1], hunt=variants[0])


async def test_a_late_returner_is_paid_but_does_not_overfill_the_quota(site):
    form = {"id": "end", "title": "End", "items": [{"id": "why", "kind": "text", "text": "Why?"}]}
    await site.study(
        "late",
        SYSTEMS[:1],
        after=[form],
        assignment={"quota": 1, "quota_counts": "completed"},
        limits={"idle_seconds": 0.2},
    )
    with closing(Visitor(site.url)) as slow, closing(Visitor(site.url)) as second:
        questions = await give_up(slow, await arrive(slow, "late"))
        assert isinstance(await arrive(second, "late"), browser.EpisodePage)
        end = await slow.page(browser.Reply(questions.step, {"why": "Tea"}))
    assert end.exit == "completed"
    assert await counts(site, "late") == {"quota-a / classic": (1, 0, 1)}


async def test_pilots_use_no_place_and_closing_lets_only_the_assigned_finish(site):
    await site.study("closing", SYSTEMS[:1], assignment={"quota": 2})
    key = await studies.link_key(site.db, "closing", "pilot")
    for _ in range(3):
        pilot = Player(site.url)
        await pilot.join("closing", pilot=key)
        await pilot.reply()
        assert (await pilot.wait())["page"] == "episode"
    unassigned = Player(site.url)
    await unassigned.join("closing")
    with closing(Visitor(site.url)) as assigned:
        game = await arrive(assigned, "closing")
        await studies.set_status(site.db, "closing", "closed")
        assert (await give_up(assigned, game)).exit == "completed"
    await unassigned.reply()
    assert (await unassigned.wait())["exit"] == "study_full"
    assert await counts(site, "closing") == {"quota-a / classic": (0, 1, 0)}
    assert await counts(site, "closing", "pilot") == {"quota-a / classic": (3, 0, 0)}


async def test_live_participants_get_only_the_pinned_version(site):
    await site.study("pinned", SYSTEMS, assignment={"when_unavailable": "skip"})
    async with site.db.write() as connection:
        await studies.pin(site.db, connection, "pinned", "quota-a", "an earlier one")
    await asyncio.gather(*(Visitor(site.url).arrive("pinned") for _ in range(4)))
    games = await site.rows("episodes", study="pinned")
    assert {game.system for game in games} == {"quota-b"}
    assert {row.eligible for row in await site.rows("assignments", study="pinned")} == {'["quota-b"]'}
    pins = {row.system: row.version for row in await site.rows("study_pins", study="pinned")}
    assert pins == {"quota-a": "an earlier one", "quota-b": games[0].system_version}


async def test_two_matchmakers_share_one_sequence(deployed):
    port = free_port()
    other = deployed.spawn("serve", "matchmaker", "--port", port)
    urls = [deployed.url, f"http://127.0.0.1:{port}"]

    async def ready():
        other.check_alive()
        return (await deployed.get(f"{urls[1]}/readyz")).is_success

    async def come(url):
        with closing(Visitor(url)) as visitor:
            return await arrive(visitor, "two-doors")

    try:
        await start_workers(deployed)
        await until(ready)
        await deployed.study(
            "two-doors", SYSTEMS, worlds=WORLDS, assignment={"quota": 12}, limits={"away_seconds": 2}
        )
        async with asyncio.timeout(PATIENCE):
            await asyncio.gather(*(come(url) for url in urls * 30))
    finally:
        other.kill()
    rows = sorted(await deployed.rows("assignments", study="two-doors"), key=lambda row: row.number)
    study = await studies.load(deployed.db, "two-doors")
    alone, ledger = Allocator(study.file.assignment, conditions(study)), Ledger()
    expected = [alone.draw(ledger, "live", SYSTEMS) for _ in range(48)]
    assert [(row.number, row.condition) for row in rows] == [(a.number, a.condition) for a in expected]
    games = {game.participation: [game.system] for game in await deployed.rows("episodes", study="two-doors")}
    assert games == {row.participation: json.loads(row.systems) for row in rows}


async def test_items_that_were_left_unrated_go_to_somebody_else(site):
    question = {"id": "why", "kind": "text", "text": "Why?"}
    rating = {"items": "sample", "questions": [question], "ratings_per_item": 1, "items_each": 12}
    await site.study(
        "items", [], task="rating", worlds=[], rating=rating | {"gold_each": 0, "repeats_each": 0}
    )

    async def rate(count):
        player = Player(site.url)
        await player.arrive("items")
        async with player.enter() as socket:
            total = socket.snapshot["view"]["total"]
            first = socket.snapshot["view"]["card"]["number"]
            await socket.play(
                {"type": "rate", "number": first + n, "answers": {"why": "So"}} for n in range(count)
            )
            if count < total:
                await socket.do({"type": "quit"})
            await site.log(player.page["episode"])
        return total

    async def all_rated():
        return not await site.rows("item_allocations", study="items", rated=False)

    assert [await rate(9), await rate(3)] == [12, 3]
    await until(all_rated)
    given = await site.rows("item_allocations", study="items")
    assert len(given) == len({row.item for row in given}) == 12
    with closing(Visitor(site.url)) as visitor:
        assert (await arrive(visitor, "items")).exit == "study_full"


class Parrot(DialogSystem):
    async def respond(self, text, confidence):
        return text


async def test_dialogs_follow_the_assigned_order_and_a_later_system_that_is_down_strands_nobody(site):
    names = ["order-a", "order-b"]
    workers = {name: await site.worker(f"{__name__}:Parrot", name=name) for name in names}
    await site.study("orders", names, task="dialog", worlds=[], between=[], limits={"waiting_seconds": 1})

    with closing(Visitor(site.url)) as lucky, closing(Visitor(site.url)) as unlucky:

        async def finish(visitor, page):
            while not isinstance(page, browser.FinalPage):
                page = await (
                    give_up(visitor, page) if isinstance(page, browser.EpisodePage) else visitor.page()
                )
            return page.exit

        assert await finish(lucky, await arrive(lucky, "orders")) == "completed"
        page = await arrive(unlucky, "orders")
        rows = sorted(await site.rows("assignments", study="orders"), key=lambda row: row.number)
        first, second = (json.loads(row.systems) for row in rows)
        assert first == second[::-1]
        workers[second[1]].popen.terminate()
        await until(lambda: "worker left" in site.services["all"].output.rpartition("worker connected")[2])
        assert await finish(unlucky, page) == "completed"
    games = sorted(await site.rows("episodes", study="orders"), key=lambda game: game.created_at)
    assert [game.system for game in games] == [*first, second[0]]
    assert await counts(site, "orders") == {"order-a + order-b": (0, 2, 0)}
