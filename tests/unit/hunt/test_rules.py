from functools import reduce
from operator import or_

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from give_core.task import RefusedError
from give_schemas import hunt
from give_schemas.episode import Ended, Noted, Quit, Tick
from give_schemas.hunt import AskForHelp, Display, Instruct, Press, Take
from give_tasks.hunt.facts import Fact, facts
from give_tasks.hunt.geometry import neighbour, tile_of
from give_tasks.hunt.visibility import visible_objects
from give_tasks.hunt.worlds import load_world
from tests.support.hunts import BACKWARD, FORWARD, HUNT, LEFT, RIGHT, Play, actions_at, small_worlds

CODE = ("b8", "b6", "b13", "b13", "b10")


def kinds(events):
    return [type(event) for event in events]


def refusal(play, command):
    with pytest.raises(RefusedError) as caught:
        play.do(command)
    return caught.value.code


@pytest.fixture
def play():
    return Play()


@pytest.fixture
def roaming(play):
    """In `classic`, with the first door open and the alarm tile off."""
    play.press("b1", "b2")
    return play


def test_steps_and_turns_follow_the_compass(play):
    poses = [play.do(command)[0].pose for command in (FORWARD, RIGHT, FORWARD, LEFT, LEFT, BACKWARD)]
    expected = [(5, 3, 0), (5, 3, 90), (6, 3, 90), (6, 3, 0), (6, 3, 270), (7, 3, 270)]
    assert poses == [hunt.Pose(*pose) for pose in expected]


def test_walls_and_closed_doors_block_the_way(play):
    play.walk_to((5, 4), "north")
    assert refusal(play, FORWARD) == "blocked"
    play.walk_to((6, 4), "south")
    assert refusal(play, BACKWARD) == "blocked"
    play.press("b1")
    play.walk_to((6, 4), "north")
    assert play.do(FORWARD)[0].pose == hunt.Pose(6, 5, 0)


def test_a_button_is_pressed_from_its_tile_facing_its_wall(play):
    play.do(LEFT)
    assert refusal(play, Press("b1")) == "out_of_reach"
    play.do(FORWARD, RIGHT)
    assert refusal(play, Press("b1")) == "out_of_reach"
    assert play.do(LEFT, Press("b1"))[0].situation.open_doors == ("d1", "d2")


def test_a_toggle_switches_each_time(roaming):
    assert roaming.press("b3")[0].situation.open_doors == ("d1",)
    assert roaming.press("b7")[0].situation.open_doors == ("d1", "d2")


@pytest.mark.parametrize(
    ("buttons", "progress"),
    [(("b8", "b6"), 2), (("b8", "b13"), 0), (("b8", "b8"), 0), (("b8", "b4", "b9", "b11", "b6"), 2)],
)
def test_only_a_code_button_out_of_order_resets_the_code(roaming, buttons, progress):
    assert roaming.press(*buttons)[0].code_progress == progress


def test_the_trophy_needs_the_code_and_the_picture(roaming):
    roaming.press(*CODE, "b13")
    assert roaming.state.situation.safe_open
    roaming.walk_to((0, 6), "west")
    assert refusal(roaming, Take()) == "locked"
    roaming.press("b9")
    assert refusal(roaming, Take()) == "out_of_reach"
    roaming.walk_to((0, 6), "west")
    assert kinds(roaming.do(Take())) == [hunt.Taken, hunt.Status, Ended]
    assert roaming.outcome == "won"
    assert refusal(roaming, LEFT) == "ended"
    assert HUNT.deadline(roaming.state) is None


@pytest.mark.parametrize(("facing", "step"), [("west", FORWARD), ("east", BACKWARD)])
def test_the_armed_tile_loses_the_game(play, facing, step):
    play.press("b1")
    play.walk_to((5, 6), facing)
    events = play.do(step)
    assert kinds(events) == [hunt.Moved, hunt.AlarmSounded, hunt.Status, Ended]
    assert events[-1] == Ended("lost", "alarm tile a1")


@pytest.mark.parametrize("button", ["b5", "b14"])
def test_an_alarm_button_loses_the_game(roaming, button):
    assert roaming.press(button)[-1] == Ended("lost", f"alarm button {button}")


def test_a_status_comes_every_second_and_missed_ones_collapse(play):
    for play.now, count, due in (0.0, 1, 1), (0.5, 0, 1), (1.01, 1, 2), (7.5, 1, 8):
        assert kinds(play.do(Tick())) == [hunt.Status] * count
        assert HUNT.deadline(play.state) == due


def test_a_status_follows_an_action_without_delaying_the_next(play):
    play.now = 0.7
    status = play.do(LEFT)[-1]
    assert status.pose == hunt.Pose(5, 2, 270)
    assert "b1" in status.visible
    assert HUNT.deadline(play.state) == 1


def test_instructions_are_numbered_and_the_view_has_the_last_two(play):
    assert play.do(Instruct("one"), Instruct("two"), Instruct("<b>", "b1")) == [
        hunt.Instructed(3, "<b>", "b1")
    ]
    shown = HUNT.view(play.state, "participant").instructions
    assert shown == (hunt.Instructed(2, "two"), hunt.Instructed(3, "<b>"))
    assert play.do(Display(1)) == [hunt.Displayed(1)]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Press("b99"), "unknown_button"),
        (Press("d1"), "unknown_button"),
        (Display(0), "unknown_instruction"),
        (Display(1), "unknown_instruction"),
        (Instruct(" \n"), "blank_instruction"),
        (Instruct("Press it.", "b99"), "unknown_object"),
        (Quit(), "unknown_command"),
    ],
)
def test_senseless_commands_are_refused(play, command, code):
    assert refusal(play, command) == code


def test_the_player_learns_nothing_of_the_wiring():
    play = Play(player_answers={"age": 30})
    play.do(Tick(), Instruct("Press it.", "b1"), *play.plan())
    told = [HUNT.project(event, "participant") for event, _ in play.log]
    sent = msgspec.json.encode([HUNT.view(play.state, "participant"), told]).decode()
    for secret in "code", "effects", "refers_to", "status", "disarm", "toggle", "description":
        assert secret not in sent
    assert {hunt.Instructed, hunt.Pressed, hunt.Moved, hunt.Turned, hunt.Taken} <= set(kinds(told))
    assert HUNT.view(play.state, "system") == hunt.SystemView(
        play.world, play.state.situation, 5, {"age": 30}
    )


def test_the_system_is_told_all_that_the_player_does(play):
    play.do(AskForHelp(), *play.plan())
    assert all(HUNT.project(event, "system") is event for event, _ in play.log[:-1])


def test_other_events_change_nothing(play):
    assert HUNT.fold(play.state, Noted("hello"), 3.0) == play.state


def test_facts_change_by_what_a_press_did(play):
    play.walk_to((4, 2), "west")
    before = facts(play.world, play.state.situation)
    play.do(Press("b1"))
    after = facts(play.world, play.state.situation)
    assert (after - before, before - after) == ({("open", "d1")}, {("closed", "d1")})
    assert {("in", "player", "3"), ("effect", "b5", "alarm"), ("code", 2, "b6"), ("at", "b1", 4, 2)} < after
    assert str(Fact("at", "b1", 4, 2)) == "at(b1, 4, 2)"


@settings(max_examples=80)
@given(st.just(load_world("classic")) | small_worlds(), st.booleans(), st.randoms(use_true_random=True))
def test_any_play_is_lawful_and_replays_from_its_log(world, tutorial, random):
    play = Play(world, tutorial=tutorial)
    layout, folded, known = play.state.mechanics.layout, play.state, 0
    decode = msgspec.json.Decoder(reduce(or_, HUNT.events, Ended)).decode
    while play.now < 40 and not play.outcome:
        play.now += random.random() / 2
        before = play.state.situation
        others = [Tick(), AskForHelp(), Instruct("Go on.", "b1"), Display(1), Press("b2")]
        helpful = (play.plan() or ())[:1] * 8
        events = play.attempt(random.choice([*actions_at(play.state) * 2, *others, *helpful]))
        after = play.state.situation

        here, there = tile_of(before.pose), tile_of(after.pose)
        assert abs(here[0] - there[0]) + abs(here[1] - there[1]) <= 1
        if layout.tiles[here] is not layout.tiles[there]:
            ways = [*world.scene.openings, *(layout.doors[door] for door in before.open_doors)]
            assert any({way.tile, neighbour(way.tile, way.wall)} == {here, there} for way in ways)
        if not tutorial:
            on_armed_tile = any(layout.alarm_tiles[alarm].tile == there for alarm in after.armed_tiles)
            assert play.outcome == "lost" or not on_armed_tile
            assert (play.outcome == "won") == after.trophy_taken
            if {hunt.Moved, hunt.Turned, hunt.Pressed, hunt.Taken} & set(kinds(events)):
                assert hunt.Status(after.pose, visible_objects(world.scene, after)) in events
        assert play.outcome in ((None, "completed") if tutorial else (None, "won", "lost"))

        for event, at in play.log[known:]:
            folded = HUNT.fold(folded, decode(msgspec.json.encode(event)), at)
        known = len(play.log)
        assert folded == play.state == HUNT.restore(play.config, HUNT.save(play.state))
