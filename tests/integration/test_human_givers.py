"""People who give instructions, on the embedded and the deployed platform."""

import asyncio
import json

from give_analysis.payments import payment_list
from tests.support.console import signed_in
from tests.support.givers import Giver, study_with_givers
from tests.support.platform import until
from tests.support.player import Player
from tests.support.throwaway import free_port

PROLIFIC = {"platform": "prolific", "bonus": 0.5}


def command(step):
    kind = step["kind"]
    if kind in ("press", "take"):
        return {"type": kind} | ({"button": step["target"]} if kind == "press" else {})
    return {"type": "turn" if kind in ("left", "right") else "move", "direction": kind}


async def test_a_recruit_guides_a_player_across_a_reconnection_and_is_paid(platform):
    terms = {"consent": "May we?", "games_each": 1, "recruitment": PROLIFIC}
    options = {"hunt": {"talk": True, "highlights": True}, "recruitment": PROLIFIC}
    link = await study_with_givers(platform, "guided", givers=terms, **options)
    giver, player = Giver(platform.url), Player(platform.url)
    assert (await giver.knock(link)).json()["code"] == "missing_id"
    assert (await giver.knock(link, key="guess", PROLIFIC_PID="gail")).json()["code"] == "bad_link"
    await giver.join(link, PROLIFIC_PID="gail")
    assert (await Giver(platform.url).join(link, PROLIFIC_PID="gail")).token == giver.token
    assert (await Player(platform.url).join("guided", PROLIFIC_PID="gail"))["exit"] == "not_eligible"

    await player.join("guided", PROLIFIC_PID="pat")
    async with giver.sit() as desk:
        await desk.send({"type": "ready"})  # Too early: it must not count.
        await desk.stage("consent")
        await desk.ask("consent", "idle", agree=True)
        await desk.ask("ready", "waiting")
        await player.reply()
        episode = (await player.wait())["episode"]
        assert (await desk.stage("game"))["episode"] == episode
        async with player.enter() as game:
            opening = await desk.frame("opening")
            assert opening["view"]["world"]["effects"]
            steps = (await desk.frame("plan"))["steps"]
            assert await desk.instruct(1, "This one", refers_to="b1", highlight="b1") is None
            shown = {"type": "instructed", "number": 1, "text": "This one", "highlight": "b1"}
            assert await game.event("instructed") == shown
            await game.do({"type": "say", "text": "which?"})
            assert (await desk.event("said"))["text"] == "which?"
            await game.play([command(steps[0])])
            assert (await desk.frame("plan"))["steps"][-1] == steps[-1]

            async with giver.sit() as second:
                again = await second.frame("opening")
                assert (await desk.frame("error"))["code"] == "replaced"
                assert [each["event"]["text"] for each in again["conversation"]] == ["This one", "which?"]
                assert again["key"] == 1
                rest = (await second.frame("plan"))["steps"]
                assert len(rest) == len(steps) - 1
                await second.instruct(1, "This one")
                await second.instruct(2, "Go on")
                await game.play(map(command, rest))
                assert (await game.event("ended"))["outcome"] == "won"
                final = await second.stage("final")
    assert [each["text"] for each in game.events("instructed")] == ["This one", "Go on"]
    told = json.dumps([player.page, game.snapshot, game.shown])
    assert not any(word in told for word in ("human", "giver", "person", giver.id))

    assert (final["exit"], final["last_outcome"]) == ("completed", "won")
    assert final["redirect"].endswith(final["code"])
    assert final["code"] != (await player.refresh())["code"]
    log = await platform.log(episode)
    assert json.loads(bytes(log[0].data))["system"]["giver"] == giver.id
    assert not any(b"gail" in bytes(record.data) for record in log)
    assert await payment_list(platform.db, "guided", "bonus", of_givers=True) == "gail,0.50\n"
    assert await payment_list(platform.db, "guided", "approve") == "pat\n"
    async with (await Giver(platform.url).join(link, PROLIFIC_PID="pat")).sit() as desk:
        assert (await desk.stage("final"))["exit"] == "not_eligible"

    (await player.request("POST", "api/withdraw", json={"key": final["withdrawal"]})).raise_for_status()
    assert not await platform.rows("givers", id=giver.id)
    assert not await platform.rows("events", episode=episode)
    assert (await player.refresh())["exit"] == "completed"


async def test_a_giver_has_one_player_at_a_time_and_either_may_leave(platform):
    link = await study_with_givers(platform, "deserted", givers={"away_seconds": 0.3})
    giver = await Giver(platform.url).join(link)
    players = [Player(platform.url), Player(platform.url)]
    async with giver.sit() as desk:
        await desk.ask("ready", "waiting")
        await players[0].arrive("deserted")
        queueing = asyncio.create_task(players[1].arrive("deserted"))
        async with players[0].enter() as game:
            await desk.frame("opening")
            await game.do({"type": "quit"})
        assert (await desk.stage("idle"))["last_outcome"] == "cancelled"
        assert len(await platform.rows("episodes", study="deserted")) == 1
        await desk.ask("ready", "game")
        await queueing
        async with players[1].enter() as game:
            await desk.frame("opening")
            await desk.connection.close()
            assert await game.event("ended") == {"type": "ended", "outcome": "system_failed"}
    assert b"The giver was away" in bytes((await platform.log(players[1].page["episode"]))[-1].data)
    async with giver.sit() as desk:
        standing = await desk.stage("idle")
        assert (standing["last_outcome"], standing["games"]) == ("system_failed", 1)
        assert (await desk.ask("finish", "final"))["exit"] == "completed"


async def test_a_giver_who_leaves_the_page_open_and_says_nothing_loses_the_game(embedded):
    link = await study_with_givers(embedded, "unattended", givers={"silent_seconds": 0.1})
    player = Player(embedded.url)
    async with (await Giver(embedded.url).join(link)).sit() as desk:
        await desk.ask("ready", "waiting")
        await player.arrive("unattended")
        async with player.enter():
            ended = await desk.event("ended")
    assert (ended["outcome"], ended["detail"]) == ("system_failed", "The giver was silent for 0.1 s.")


async def test_a_giver_goes_on_at_another_matchmaker_when_theirs_is_killed(deployed):
    port = free_port()
    other, url = deployed.spawn("serve", "matchmaker", "--port", port), f"http://127.0.0.1:{port}"
    link = await study_with_givers(deployed, "moving")
    giver, player = await Giver(deployed.url).join(link), Player(deployed.url)

    async def ready():
        return (await deployed.get(f"{url}/readyz")).is_success

    await until(ready)
    async with giver.sit(url) as desk:
        await desk.ask("ready", "waiting")
        await player.arrive("moving")
        async with player.enter() as game:
            await desk.frame("opening")
            await desk.instruct(1, "Wait")
            other.kill()
            async with giver.sit() as again:
                assert (await again.frame("opening"))["conversation"][0]["event"]["text"] == "Wait"
                await again.instruct(2, "Go")
                assert (await game.event("instructed", 2))["text"] == "Go"
                await game.do({"type": "quit"})


async def test_a_recruit_waits_only_so_long(embedded):
    terms = {"waiting_seconds": 0.1, "recruitment": {"codes": {"waited_too_long": "SORRY"}}}
    link = await study_with_givers(embedded, "lonely", givers=terms)
    async with (await Giver(embedded.url).join(link)).sit() as desk:
        final = await desk.ask("ready", "final")
    assert (final["exit"], final["code"]) == ("waited_too_long", "SORRY")


async def test_a_member_gives_instructions_for_as_long_as_they_are_one(platform):
    owner, guest = await signed_in(platform, "giving-owner"), await signed_in(platform, "giving-guest")
    file = {"id": "in-house", "title": "A hunt", "systems": ["human"], "worlds": ["classic"], "givers": {}}
    file |= {"tutorial": False, "before": [], "after": []}
    refusal = await owner.post("studies", json={"file": file | {"systems": ["landmark"]}})
    assert refusal.json()["trail"] == ["givers"]
    assert (await owner.post("studies", json={"file": file})).json()["links"]["giver"] is None
    await owner.put("studies/in-house/status", json={"status": "open"})
    assert (await guest.post("studies/in-house/giver")).status_code == 404
    await owner.put("studies/in-house/collaborators/giving-guest")
    link = (await guest.post("studies/in-house/giver")).json()["link"]
    giver, player = Giver(platform.url, link.partition("#")[2]), Player(platform.url)

    async with giver.sit() as desk:
        assert not (await desk.ask("ready", "waiting"))["recruited"]
        assert (await owner.post("studies/in-house/systems/human/check")).json()["ok"]
        await player.arrive("in-house")
        async with player.enter() as game:
            await desk.frame("opening")
            assert (await desk.ask("finish", "final"))["exit"] == "left"
            assert (await game.event("ended"))["outcome"] == "system_failed"
    assert (await guest.post("studies/in-house/giver")).json()["link"] == link
    async with giver.sit() as desk:
        await desk.stage("idle")
        await owner.delete("studies/in-house/collaborators/giving-guest")
        assert (await desk.frame("error"))["code"] == "unauthorised"
    await until(lambda: platform.rows("givers", id=giver.id, socket=None))
