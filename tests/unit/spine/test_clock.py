"""Every episode ends, for the right reason, and the platform's troubles cost nobody time."""

import pytest

from give_schemas.bus import Attach, Denied, EndLost, Over, Ready
from give_schemas.episode import Disconnected, Ended, Stalled, Woken
from give_world.episode import SILENT_EDGE_SECONDS, SYSTEM_ABSENT_SECONDS
from tests.support.table import HOLDERS, Beat, Game, Said, Table, start


def test_the_clock_starts_once_every_role_is_there():
    game = Game(["participant"], seconds=10)
    game.wait(20)
    game.roles.append("system")
    game.run(Attach("e", "system", 2, "system", HOLDERS["system"]))
    assert game.ends_after(10) == "timed_out"
    assert game.logs["e"][-1].at == 10


def test_a_command_after_the_time_limit_changes_nothing():
    game = Game(seconds=2)
    assert game.say("too late", after=2.01) == ["ended"]
    assert (game.outcome, game.events("e", Said)) == ("timed_out", [])


@pytest.mark.parametrize(
    ("role", "outage", "seconds", "outcome"),
    [
        ("participant", False, 30, "abandoned"),
        ("participant", True, 30, "platform_failed"),
        ("system", False, SYSTEM_ABSENT_SECONDS, "platform_failed"),
    ],
)
def test_an_empty_seat_ends_the_episode(role, outage, seconds, outcome):
    game = Game(away=30)
    game.leave(role, outage=outage)
    assert game.ends_after(seconds) == outcome


@pytest.mark.parametrize(
    ("outage", "seconds", "outcome"),
    [(False, 100, "system_failed"), (True, SYSTEM_ABSENT_SECONDS, "platform_failed")],
)
def test_a_human_giver_is_blamed_only_for_their_own_absence(outage, seconds, outcome):
    game = Game(giver_away=100)
    game.leave("system", outage=outage)
    assert game.ends_after(seconds) == outcome


def test_a_participant_who_never_comes_has_abandoned():
    assert Game(["system"], away=30).ends_after(30) == "abandoned"


def test_a_participant_who_comes_back_in_time_plays_on():
    game = Game(away=5)
    game.leave("participant")
    game.wait(4)
    game.run(Attach("e", "participant", 4, "participant", "p1"))
    game.wait(4)
    assert game.outcome is None


def test_a_silent_edge_is_the_platforms_fault():
    game = Game(away=30)
    game.roles.remove("participant")
    assert game.ends_after(SILENT_EDGE_SECONDS + 30) == "platform_failed"
    assert game.events("e", Disconnected) == [Disconnected("participant", outage=True)]
    assert (game.logs["e"][-1].at, game.events("e", Stalled)) == (0, [Stalled(SILENT_EDGE_SECONDS + 30)])


@pytest.mark.parametrize("recover", [Table.change_owner, lambda game, at: game.host.stall(at, game.wall)])
@pytest.mark.parametrize(("limits", "outcome"), [({"seconds": 10}, "timed_out"), ({"away": 10}, "abandoned")])
def test_an_outage_is_logged_and_moves_every_deadline(recover, limits, outcome):
    game = Game(**limits)
    game.leave("participant")
    game.wait(4)
    game.wall += 600
    recover(game, game.wall - 600)
    assert game.ends_after(6) == outcome
    assert game.events("e", Stalled) == [Stalled(600)]
    assert game.logs["e"][-1].at == 10


def test_a_quick_hand_over_is_no_outage():
    game = Game()
    game.wait(5)
    game.change_owner(game.wall - 0.5)
    game.wait(1)
    assert game.events("e", Stalled) == []


def test_missed_ticks_collapse_into_one():
    game = Game(beat=0.1)
    game.wait(1)
    assert game.events("e", Beat) == [Beat()]


def test_the_rate_limit_allows_a_burst_and_survives_a_hand_over():
    game = Game()
    assert game.say(*["a"] * 41) == ["too_fast"]
    game.change_owner(game.wall)
    assert game.say(*["b"] * 11, after=0.5) == ["too_fast"] * 2
    assert [event.text for event in game.events("e", Said)] == ["a"] * 40 + ["b"] * 10


@pytest.mark.parametrize(("cause", "kept"), [(2, 2), (-1, None), (2**40, None)])
def test_an_impossible_cause_is_not_logged(cause, kept):
    game = Game()
    game.say("hello", cause=cause)
    assert game.logs["e"][-1].cause == kept


def test_nothing_revives_an_ended_episode():
    game = Game(seconds=1)
    game.wait(1)
    length = len(game.logs["e"])
    game.change_owner(game.wall)
    attaches = [Attach("e", "participant", 4, "inbox", holder) for holder in ("p1", "a stranger")]
    mail = game.run(start("e"), EndLost("e", 1, 0), *attaches)
    assert mail == [Over("e", "participant", 4, length), Denied("e", "participant", 4, "unauthorised")]
    assert (len(game.logs["e"]), game.states) == (length, {})


def test_only_its_holder_may_take_a_seat():
    mail = Game().run(Attach("e", "system", 4, "inbox", "rival/w1"))
    assert mail == [Denied("e", "system", 4, "unauthorised")]


@pytest.mark.parametrize("text", ["raise", "unencodable"])
def test_faulty_rules_end_one_episode_and_leave_its_log_whole(text):
    game = Game()
    game.run(start("other"))
    game.say("before", text, "after")
    assert game.outcome == "platform_failed"
    assert [event.text for event in game.events("e", Said)] == ["before"]
    assert list(game.states) == ["other"]


def test_an_episode_that_cannot_start_ends():
    table = Table()
    table.run(start("e", task="unheard-of"), start("e", task="unheard-of"))
    assert [record.type for record in table.logs["e"]] == ["started", "ended"]


def test_an_episode_that_cannot_be_restored_ends():
    game = Game()
    game.started["e"] = game.started["e"].replace(b"chatter", b"removed")
    game.change_owner(game.wall)
    game.run(start("e"))
    assert (game.outcome, game.states) == ("platform_failed", {})


def simulate(wall, pace, first):
    game = Game(wall=wall, clock="simulated", seconds=5, beat=2)
    roles = sorted(HOLDERS, key=lambda role: role != first)
    while game.outcome is None:
        seq, at = game.logs["e"][-1].seq, game.logs["e"][-1].at
        if game.events("e")[-1] == Woken("participant"):
            game.say(f"awake at {at}")
            continue
        for role in roles:
            wake_at = (at // 1.5 + 1) * 1.5 if role == "participant" else None
            game.run(game.order(Ready, role, seq, wake_at), after=pace)
    return [(record.type, record.at, bytes(record.data)) for record in game.logs["e"]]


def test_a_simulated_clock_gives_the_same_log_at_any_pace():
    log = simulate(1000, 0.001, "participant")
    assert log == simulate(5e8, 0.9, "system")
    assert [(type, at) for type, at, _ in log[3:] if type != "said"] == [
        *[("woken", 1.5), ("beat", 2), ("woken", 3), ("beat", 4), ("woken", 4.5), ("ended", 5)]
    ]


@pytest.mark.parametrize(
    ("ready", "outcome"), [("participant", "system_failed"), ("system", "platform_failed")]
)
def test_a_simulated_clock_does_not_wait_for_ever(ready, outcome):
    game = Game(clock="simulated", away=10)
    game.run(game.order(Ready, ready, 3))
    assert game.ends_after(10) == outcome


def test_rules_whose_deadline_never_moves_do_not_hang_the_service():
    game = Game(clock="simulated", beat=1, stuck=True)
    game.run(*(game.order(Ready, role, 3) for role in HOLDERS))
    assert "no later deadline" in game.events("e", Ended)[0].detail
