"""A participant's way through a study, on the embedded form and on real servers."""

import msgspec

from give_matchmaker.catalogue import Catalogue
from give_matchmaker.places import drop_absent
from give_plugins.registry import replay
from give_tasks.hunt.planner import plan
from give_tasks.hunt.worlds import load_world
from tests.support.platform import until
from tests.support.player import Player
from tests.support.tutorial import TUTORIAL_COMMANDS

CLASSIC = load_world("classic")
WINNING = msgspec.to_builtins(plan(CLASSIC, CLASSIC.start))
ABOUT = {
    "id": "about",
    "title": "About you",
    "items": [
        {"id": "hand", "kind": "single", "text": "Which hand?", "choices": ["Left", "Right"]},
        {"id": "name", "kind": "text", "text": "Your name?", "required": False},
    ],
}
RATING = {"id": "rating", "title": "Well?", "items": [{"id": "fun", "kind": "likert", "text": "It was fun."}]}


async def test_a_whole_participation_is_stored(platform):
    await platform.study("whole", ["stepwise"], tutorial=True, before=[ABOUT], after=[RATING])
    player = Player(platform.url)
    assert (await player.join("whole"))["page"] == "introduction"
    assert (await player.reply())["questionnaire"]["id"] == "about"
    await player.reply({"hand": "Left", "name": "=1+1 \x00 é"})
    assert (await player.wait())["tutorial"]
    async with player.enter() as socket:
        await socket.play(msgspec.to_builtins(TUTORIAL_COMMANDS))
        assert (await socket.event("ended"))["outcome"] == "completed"
    assert not await platform.rows("episodes", study="whole", purpose="evaluation")

    await player.refresh()
    episode = (await player.wait())["episode"]
    async with player.enter() as socket:
        assert "effects" not in str(socket.snapshot) and "stepwise" not in str(socket.snapshot)
        await socket.event("instructed")
        await socket.play(WINNING)
        assert (await socket.event("ended"))["outcome"] == "won"
    assert (await player.refresh())["last_outcome"] == "won"
    assert (await player.reply({"fun": 4}))["exit"] == "completed"

    log = await platform.log(episode)
    assert [record.seq for record in log] == list(range(1, len(log) + 1))
    assert all(log[shown["seq"] - 1].type == shown["event"]["type"] for shown in socket.shown)
    assert replay(log).situation.trophy_taken
    started = msgspec.json.decode(log[0].data)
    assert (started["system"]["name"], started["config"]["player_answers"]) == ("stepwise", {"hand": "Left"})
    answers = await platform.rows("answers", participation=started["participation"])
    assert {(row.item, msgspec.json.decode(row.value), row.episode) for row in answers} == {
        ("hand", "Left", None),
        ("name", "=1+1 \x00 é", None),
        ("fun", 4, episode),
    }


async def test_quitting_the_tutorial_counts_against_no_system(platform):
    await platform.study("early", ["stepwise"], tutorial=True)
    player = Player(platform.url)
    await player.arrive("early")
    async with player.enter() as socket:
        await socket.do({"type": "quit"})
    assert (await player.refresh())["exit"] == "left"
    assert [row.system for row in await platform.rows("episodes", study="early")] == [None]


async def test_an_abandoned_tutorial_begins_again(embedded):
    variants = [{"movement": "grid"}, {"movement": "free"}]  # These are assigned before the tutorial.
    await embedded.study(
        "called-away", ["stepwise"], tutorial=True, hunt=variants, limits={"away_seconds": 1}
    )
    player = Player(embedded.url)
    first = await player.arrive("called-away")
    async with player.enter():
        pass
    await until(lambda: embedded.rows("episodes", id=first, outcome="abandoned"))
    await drop_absent(embedded.db, Catalogue(embedded.db))
    assert [row.status for row in await embedded.rows("assignments", study="called-away")] == ["active"]
    await player.refresh()
    page = await player.wait()
    assert page["tutorial"] and page["episode"] != first


async def test_a_bad_answer_names_its_item_and_changes_nothing(platform):
    await platform.study("forms", ["stepwise"], before=[ABOUT])
    player = Player(platform.url)
    await player.join("forms")
    await player.reply()
    for answers, code in [
        ({}, "unanswered"),
        ({"hand": "Both"}, "invalid_answer"),
        ({"hand": 1}, "invalid_answer"),
    ]:
        problem = (await player.request("POST", "api/page", json={"step": 1, "answers": answers})).json()
        assert (problem["code"], problem["item"]) == (code, "hand")
    assert (await player.request("POST", "api/page", content=b"{")).status_code == 400
    assert (await player.request("POST", "api/page", content=b" " * 300_000)).status_code == 413
    assert (await player.join("forms"))["step"] == 1
    assert len(await platform.rows("participations", study="forms")) == 1


async def test_with_a_system_missing_the_visitor_waits_up_to_a_limit(platform):
    await platform.study("short", ["stepwise", "absent"], limits={"waiting_seconds": 2.5})
    player = Player(platform.url)
    await player.join("short")
    assert (await player.reply())["page"] == "waiting"
    assert (await player.wait())["exit"] == "waited_too_long"
    assert not await platform.rows("episodes", study="short")


async def come_and_go(platform, study):
    """The id of a game that nobody enters, and that may be over before any page names it."""
    player = Player(platform.url)
    await player.join(study)
    await player.reply()
    await player.wait()
    (game,) = await platform.rows("episodes", study=study)
    return game.id


async def test_a_study_may_draw_among_the_systems_that_are_there(platform):
    await platform.study(
        "skipping",
        ["absent", "stepwise"],
        assignment={"when_unavailable": "skip"},
        limits={"away_seconds": 0.3},
    )
    episode = await come_and_go(platform, "skipping")
    first, *_, last = (msgspec.json.decode(record.data) for record in await platform.log(episode))
    assert (first["eligible"], last["outcome"]) == (["stepwise"], "abandoned")


async def test_a_game_times_out_with_a_status_each_second(platform):
    await platform.study("brief", ["stepwise"], limits={"episode_seconds": 1.9})
    player = Player(platform.url)
    episode = await player.arrive("brief")
    async with player.enter() as socket:
        assert (await socket.event("ended"))["outcome"] == "timed_out"
    assert [int(record.at) for record in await platform.log(episode) if record.type == "status"] == [0, 1]


async def test_a_second_tab_takes_the_game_over_and_a_stranger_cannot(platform):
    await platform.study("tabs", ["stepwise"])
    player, stranger = Player(platform.url), Player(platform.url)
    episode = await player.arrive("tabs")
    await stranger.join("tabs")
    async with player.enter() as first:
        await first.do({"type": "turn", "direction": "right"})
        async with stranger.enter(episode, snapshot=False) as socket:
            assert (await socket.frame("error"))["code"] == "unauthorised"
        async with player.enter() as second:
            assert second.snapshot["view"]["situation"]["pose"]["heading"] == 90
            assert (await first.frame("error"))["code"] == "replaced"
            await second.do({"type": "quit"})
    async with player.enter(episode, snapshot=False) as socket:
        assert (await socket.frame("error"))["code"] == "over"


async def test_bad_commands_are_refused_and_change_nothing(platform):
    await platform.study("bad", ["stepwise"])
    player = Player(platform.url)
    episode = await player.arrive("bad")
    async with player.enter() as socket:
        for command, code in [
            ({"type": "press", "button": "b1"}, "out_of_reach"),
            ({"type": "move", "direction": "up"}, "malformed"),
            ({"type": "instruct", "text": "Win."}, "malformed"),
            ({"type": "tick"}, "malformed"),
            ([1], "malformed"),
        ]:
            assert (await socket.do(command))["code"] == code
        for frame in ("nonsense", "[" * 5_000, b"\xff"):
            await socket.connection.send(frame)
            assert (await socket.frame("error"))["code"] == "malformed"
        for _ in range(120):
            await socket.post({"type": "take"})
        await socket.do({"type": "take"})
        assert "too_fast" in {refusal["code"] for refusal in socket.refusals}
        await socket.post({"type": "press", "button": "x" * 20_000})
        assert (await socket.frame("error"))["code"] == "too_large"
    async with player.enter() as socket:
        await socket.play([{"type": "quit"}])
    assert replay(await platform.log(episode)).situation == CLASSIC.start


async def test_every_service_has_health_metrics_and_json_logs(platform):
    await platform.study("logs", ["stepwise"], limits={"away_seconds": 0.1})
    episode = await come_and_go(platform, "logs")
    await platform.log(episode)
    for url in platform.urls.values():
        assert (await platform.get(f"{url}/healthz")).is_success
        assert "give_event_loop_lag_seconds_count" in (await platform.get(f"{url}/metrics")).text
    lines = [
        msgspec.json.decode(line) for each in platform.services.values() for line in each.output.splitlines()
    ]
    assert {line["event"] for line in lines if line.get("episode") == episode} == {
        "episode started",
        "episode ended",
    }
