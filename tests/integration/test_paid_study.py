"""From a recruitment platform's link to the payment list, on a running platform."""

from give_analysis.payments import load_payments
from give_analysis.report.build import study_report
from give_store import decisions
from give_store.erasure import erase
from tests.support.givers import Giver, study_with_givers
from tests.support.player import Player

TURN = {"type": "turn", "direction": "left"}


async def give_up(platform, player, moves):
    await player.reply()
    episode = (await player.wait())["episode"]
    async with player.enter() as game:
        await game.play([TURN] * moves)
        await game.post({"type": "quit"})
        await platform.log(episode)
    return await player.refresh()


async def test_quitting_at_once_is_not_paid_and_giving_up_later_is(embedded):
    back = "https://panel.example/{SESSION_ID}/{batch}"
    redirects = {"completed": back, "left": "https://panel.example/left"}
    terms = {"platform": "prolific", "parameters": ["batch"], "redirects": redirects}
    await embedded.study("quitters", ["stepwise"], recruitment=terms)
    for moves, redirect in ((0, "https://panel.example/left"), (3, "https://panel.example/s1/b2")):
        player = Player(embedded.url)
        await player.join("quitters", PROLIFIC_PID=f"{moves:024}", SESSION_ID="s1", batch="b2")
        assert (await give_up(embedded, player, moves))["redirect"] == redirect
    found = [
        (each.approve, each.reason, each.effort) for each in await load_payments(embedded.db, "quitters")
    ]
    assert found == [(False, "no_effort", "0 moves"), (True, "completed", "3 moves")]


async def test_mturks_preview_is_not_a_person(embedded):
    terms = {"platform": "custom", "id_parameter": "assignmentId"}
    await embedded.study("previewed", ["stepwise"], recruitment=terms)
    body = {"parameters": {"assignmentId": "ASSIGNMENT_ID_NOT_AVAILABLE"}}
    response = await Player(embedded.url).request("POST", "api/studies/previewed/join", json=body)
    assert response.json()["code"] == "missing_id"
    assert await load_payments(embedded.db, "previewed") == []


async def test_a_rejected_givers_games_do_not_count_and_their_player_is_paid(embedded):
    db, link = embedded.db, await study_with_givers(embedded, "misled", givers={"games_each": 1})
    giver, player = await Giver(embedded.url).join(link), Player(embedded.url)
    async with giver.sit() as desk:
        await desk.ask("ready", "waiting")
        await player.join("misled")
        await give_up(embedded, player, 3)
        await desk.stage("final")
    assert (await load_payments(db, "misled", of_givers=True))[0].approve
    await decisions.decide(db, "misled", giver.id, "rejected", "Said nothing", None)
    both = await load_payments(db, "misled", of_givers=True) + await load_payments(db, "misled")
    assert [each.reason for each in both] == ["rejected", "completed"]
    assert (await study_report(db, "misled")).games == 0

    await erase(db, giver.id, "withdrawn")
    (kept,) = await load_payments(db, "misled")
    assert (kept.approve, kept.outcomes, await decisions.of_study(db, "misled")) == (True, ["cancelled"], {})
    (group,) = (await study_report(db, "misled")).conditions.values()
    assert (group.assigned, group.without_data) == (1, ["giver_erased"])
