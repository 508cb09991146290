"""Hosting a challenge, through the console's API."""

import asyncio
from urllib.parse import parse_qsl, urlsplit

from give import NlgSystem
from give_agents.stepwise import Stepwise
from give_schemas.challenge import MAX_SYSTEMS
from give_store import systems
from tests.support.challenges import WORLD, ok, serving
from tests.support.console import join_team, new_team, signed_in
from tests.support.platform import until
from tests.support.player import Player

RULES = {
    "title": "The cup",
    "public_worlds": [{"text": WORLD.format("porch")}],
    "private_worlds": [{"text": WORLD.format("vault")}],
    "qualifying": {"games": 2, "min_success": 1},
}


class Broken(NlgSystem):
    version = "broken"

    async def connection_established(self):
        raise LookupError("no words")


class Stuck(NlgSystem):
    version = "stuck"

    async def connection_established(self):
        await asyncio.Future()


async def ended(member, team, run):
    async def look():
        found = await ok(member.get(f"teams/{team}/runs/{run['id']}"))
        return found["state"] != "running" and found

    return await until(look)


async def give_up(platform, link):
    """Begin a game as a person, and leave it."""
    player, address = Player(platform.url), urlsplit(link)
    await player.join(address.path.rpartition("/")[2], **dict(parse_qsl(address.query)))
    await player.reply()
    episode = (await player.wait())["episode"]
    async with player.enter() as socket:
        await socket.event("instructed")
        await socket.post({"type": "quit"})
        await platform.log(episode)
    return episode


async def test_a_challenge_goes_from_invitation_to_release(deployed):
    platform, host = deployed, await signed_in(deployed, "cup-host")
    await ok(host.post("challenges", json=RULES | {"id": "cup"}))
    team, ours = await new_team(platform, host, "cup", "owls")
    other, theirs = await new_team(platform, host, "cup", "larks")
    home, away = f"teams/{team}", f"teams/{other}"
    assert (await ours.get(f"{home}/worlds/porch")).text == WORLD.format("porch")
    access = await ok(ours.post(f"{home}/systems", json={"name": "owl"}))
    qualify = {"system": "owl", "kind": "qualifying"}
    assert "no worker" in (await ours.post(f"{home}/runs", json=qualify)).json()["reason"]
    assert (await host.post("challenges/cup/evaluation", json={"study": "cup"})).status_code == 422

    async with serving(platform, ours, team, access, Stepwise):
        for path, body in (
            ("runs", {"system": "owl", "worlds": ["vault"]}),
            ("systems/owl/play", {"world": "vault"}),
        ):
            assert (await ours.post(f"{home}/{path}", json=body)).status_code == 422
        run = await ok(ours.post(f"{home}/runs", json=qualify))
        assert (await ours.post(f"{home}/runs", json=qualify)).json()["code"] == "busy"
        link = await ok(ours.post(f"{home}/systems/owl/play", json={"world": "porch"}))
        played = await give_up(platform, link["url"])
        run = await ended(ours, team, run)
        assert (run["passed"], run["outcomes"]) == (True, {"won": 2}), run
        games = (await ok(ours.get(f"{home}/episodes")))["episodes"]
        assert sorted(game["kind"] for game in games) == ["played", "qualifying", "qualifying"]
        for path in (f"episodes/{played}", f"episodes/{played}/records", f"runs/{run['id']}"):
            assert (await ours.get(f"{home}/{path}")).is_success
            assert (await theirs.get(f"{away}/{path}")).status_code == 404
        assert (await theirs.post(f"{away}/systems/owl/credentials")).status_code == 404
        assert (await theirs.post(f"{away}/runs", json=qualify)).status_code == 404

        assert (await ok(host.post("challenges/cup/evaluation", json={"study": "cup"})))[
            "phase"
        ] == "evaluation"
        assert (await ours.post(f"{home}/runs", json=qualify)).json()["code"] == "wrong_phase"
        study = await ok(host.get("studies/cup"))
        assert study["pins"] == {"owl": Stepwise.version}
        bare = study["file"] | {"tutorial": False, "before": [], "after": [], "consent": ""}
        await ok(host.put("studies/cup", json={"file": bare, "after": 1}))
        async with serving(platform, ours, team, access, Broken):
            await ok(host.put("studies/cup/status", json={"status": "open"}))
            judged = await give_up(platform, study["links"]["live"])

    assert (await host.post("challenges/cup/release")).status_code == 409
    await ok(host.put("studies/cup/status", json={"status": "closed"}))
    embargoed = {
        "worlds/vault": 404,
        f"episodes/{judged}": 404,
        f"episodes/{judged}/records": 404,
        "ranking": 403,
    }
    assert {path: (await ours.get(f"{home}/{path}")).status_code for path in embargoed} == embargoed
    assert "vault" not in (await ours.get(home)).text + (await ours.get(f"{home}/episodes")).text

    assert (await ok(host.post("challenges/cup/release")))["phase"] == "released"
    assert all([(await ours.get(f"{home}/{path}")).is_success for path in embargoed])
    (game,) = (await ok(ours.get(f"{home}/episodes?kind=evaluation")))["episodes"]
    assert (game["material"], game["system_version"]) == ("vault", Stepwise.version)
    (standing,) = (await ok(theirs.get(f"{away}/ranking")))["standings"]
    assert [standing[key] for key in ("rank", "team", "games", "value")] == [1, "owls", 1, 0]
    assert (await ok(theirs.get(f"{away}/episodes")))["total"] == 0


async def test_only_a_version_that_wins_is_admitted_and_a_run_says_why_it_failed(embedded):
    host = await signed_in(embedded, "heat-host")
    await ok(host.post("challenges", json=RULES | {"id": "heat"}))
    team, ours = await new_team(embedded, host, "heat", "wrens")
    home, qualify = f"teams/{team}", {"system": "wren", "kind": "qualifying"}
    access = await ok(ours.post(f"{home}/systems", json={"name": "wren"}))
    async with serving(embedded, ours, team, access, Stepwise):
        assert (await ended(ours, team, await ok(ours.post(f"{home}/runs", json=qualify))))["passed"]
    async with serving(embedded, ours, team, access, Broken):
        run = await ended(ours, team, await ok(ours.post(f"{home}/runs", json=qualify)))
    assert (run["passed"], run["failures"]) == (False, [{"text": "LookupError: no words", "count": 2}])
    assert "no words" in (await ok(ours.get(f"{home}/episodes?run={run['id']}")))["episodes"][0]["detail"]
    async with serving(embedded, ours, team, access, Stuck):
        run = await ok(ours.post(f"{home}/runs", json=qualify))
        await ok(ours.delete(f"{home}/runs/{run['id']}"))
        run = await ended(ours, team, run)
    assert (run["state"], run["passed"]) == ("stopped", None)
    assert (await ok(ours.get(home)))["systems"][0]["admitted"] == Stepwise.version

    await ok(host.post("challenges/heat/evaluation", json={"study": "heat"}))
    assert (await host.put("challenges/heat", json=RULES)).json()["code"] == "wrong_phase"
    await ok(host.delete("studies/heat"))
    assert (await ok(ours.get(home)))["challenge"]["phase"] == "development"
    await ok(host.delete(f"challenges/heat/teams/{team}"))
    assert not await embedded.rows("system_tokens", system="wren")
    assert (await ours.get("session")).status_code == 401


async def test_invitations_names_and_worlds_are_checked(embedded):
    host = await signed_in(embedded, "rule-host")
    for worlds in (RULES["public_worlds"], [{"text": "world"}], ["/etc/hostname"]):
        refusal = await host.post("challenges", json=RULES | {"id": "rule", "private_worlds": worlds})
        assert refusal.json()["trail"] == ["private_worlds", 0]
    await ok(host.post("challenges", json=RULES | {"id": "rule"}))
    team, ours = await new_team(embedded, host, "rule", "rooks")
    link = await ok(ours.post(f"teams/{team}/invitations"))
    for name, status in (("rule-host", 403), ("rook-2", 200), ("rook-3", 410)):
        assert (await join_team(embedded, link, name))[1].status_code == status
    assert (await ok(host.get(f"teams/{team}")))["members"] == ["rook-2", "rooks"]

    await embedded.study("awaits", ["awaited"])
    names = ["stepwise", "warmcold", "awaited", *(f"rook-{n}" for n in range(MAX_SYSTEMS + 1))]
    added = [(await ours.post(f"teams/{team}/systems", json={"name": name})).is_success for name in names]
    assert added == [False] * 3 + [True] * MAX_SYSTEMS + [False]
    (first,) = await embedded.rows("system_tokens", system="rook-0")
    await ok(ours.post(f"teams/{team}/systems/rook-0/credentials"))
    (second,) = await embedded.rows("system_tokens", system="rook-0")
    assert first.digest != second.digest
    path = f"teams/{team}/systems/rook-0/credentials"
    for revoker, renewals in ((ours, [201, 201]), (host, [403, 201]), (None, [403, 403])):
        await (ok(revoker.delete(path)) if revoker else systems.revoke(embedded.db, "rook-0"))
        await ok(ours.delete(path))
        assert [(await each.post(path)).status_code for each in (ours, host)] == renewals
    borrowed = {"id": "borrow", "title": "Not theirs", "systems": ["rook-0"], "worlds": ["classic"]}
    assert (await host.post("studies", json={"file": borrowed})).json()["trail"] == ["systems", 0]
