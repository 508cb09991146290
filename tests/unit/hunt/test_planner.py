import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from give_core.task import RefusedError
from give_schemas.episode import Ended
from give_schemas.hunt import Pose, Press
from give_tasks.hunt import planner, worldfile
from tests.support.hunts import BACKWARD, HUNT, Play, actions_at, small_worlds


def fewest_actions(state, allow_backward=True):
    """Breadth-first search over the rules themselves."""
    frontier, seen, depth = [state], set(), 0
    while frontier:
        depth += 1
        states, frontier = frontier, []
        for state in states:
            for action in actions_at(state):
                if action == BACKWARD and not allow_backward:
                    continue
                try:
                    after, events = HUNT.step(state, "participant", action, 0)
                except RefusedError:
                    continue
                if events[-1] == Ended("won"):
                    return depth
                if not after.progress.over and (key := (after.situation, after.code_progress)) not in seen:
                    seen.add(key)
                    frontier.append(after)
    return None


@settings(max_examples=80)
@given(small_worlds(), st.booleans(), st.randoms(use_true_random=True))
def test_a_plan_wins_and_nothing_shorter_does(world, allow_backward, random):
    play = Play(world)
    for _ in range(random.randrange(30)):
        before = play.state
        play.attempt(random.choice(actions_at(play.state)))
        if play.state.progress.over:
            play.state = before
    plan = play.plan(allow_backward)
    assert (plan and len(plan)) == fewest_actions(play.state, allow_backward)
    if plan:
        assert allow_backward or BACKWARD not in plan
        assert play.do(*plan)[-1] == Ended("won")


def test_the_plan_for_classic_is_as_short_as_can_be():
    play = Play()
    assert len(play.plan()) == fewest_actions(play.state) == 77


@pytest.mark.parametrize("allow_backward", [True, False])
def test_a_player_who_follows_the_plan_is_never_given_another(allow_backward):
    play = Play()
    plan = play.plan(allow_backward)
    for done, action in enumerate(plan):
        assert play.plan(allow_backward) == plan[done:]
        never_seen = replace(play.world, name=f"copy-{done}")
        state = play.state
        assert planner.plan(never_seen, state.situation, state.code_progress, allow_backward) == plan[done:]
        play.do(action)
    assert play.outcome == "won"
    assert play.plan(allow_backward) == ()


def test_the_plan_mends_a_mistake():
    play = Play()
    play.press("b1", "b2", "b8", "b6", "b6", "b3")
    presses = [action.button for action in play.plan() if isinstance(action, Press)]
    assert presses[:3] == ["b3", "b8", "b6"]
    assert play.do(*play.plan())[-1] == Ended("won")


def test_there_is_no_plan_from_an_armed_tile():
    world = Play().world
    assert planner.plan(world, replace(world.start, pose=Pose(4, 6, 0))) is None


def test_a_pose_off_the_grid_counts_as_the_nearest():
    play = Play()
    assert planner.plan(play.world, replace(play.world.start, pose=Pose(5.3, 1.6, 350))) == play.plan()


def test_a_room_of_80_by_20_with_a_code_of_80_buttons_is_won():
    lines = [f"{y} | {'a' * 80}" for y in reversed(range(20))]
    lines += [f"button b{x} red {x},{'19 north' if x % 2 else '0 south'}" for x in range(80)]
    lines += ["world wide", "start 0,0 north", "safe 0,9 west", "button b80 blue 79,9 east: move picture"]
    play = Play(worldfile.parse("\n".join([*lines, "code " + " ".join(f"b{x}" for x in range(80))])))
    plan = play.plan()
    assert sum(isinstance(action, Press) for action in plan) == 81
    assert play.do(*plan)[-1] == Ended("won")


def test_the_search_gives_up_at_its_limit(monkeypatch):
    monkeypatch.setattr(planner, "MAX_EFFORT", 1_000)
    with pytest.raises(planner.TooComplexError, match="'tangle' has too many combinations"):
        Play(replace(Play().world, name="tangle")).plan()
