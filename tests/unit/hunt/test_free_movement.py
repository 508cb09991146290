"""Free movement. The oracle here is plain geometry on the scene, and shares no code with the rules."""

import math
from itertools import pairwise
from random import Random
from unittest.mock import patch

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from give_core.task import RefusedError
from give_schemas import hunt
from give_schemas.episode import Tick
from give_schemas.hunt import Pose, Press, Walk
from give_tasks.hunt import roaming, worldfile
from give_tasks.hunt.body import RADIUS, SLACK_SECONDS, SPEED
from give_tasks.hunt.waypoints import waypoints
from tests.support.hunts import FORWARD, HALL, HUNT, OUT, Play, Roam, small_worlds


def solid_edges(scene, open_doors):
    """Each wall and closed door, as the box (west, south, east, north) of no thickness that it fills."""

    def middle(tile, side):
        return tile[0] + OUT[side][0] / 2, tile[1] + OUT[side][1] / 2

    gaps = {
        middle(g.tile, g.wall) for g in (*scene.openings, *(d for d in scene.doors if d.id in open_doors))
    }
    for room in scene.rooms:
        for tile in room.tiles:
            for side, (dx, dy) in OUT.items():
                if (tile[0] + dx, tile[1] + dy) not in room.tiles and middle(tile, side) not in gaps:
                    x, y = middle(tile, side)
                    yield x - abs(dy) / 2, y - abs(dx) / 2, x + abs(dy) / 2, y + abs(dx) / 2


def meets(start, end, box):
    low, high = 0, 1
    for a, b, least, most in zip(start, end, box[:2], box[2:], strict=True):
        if a != b:
            enter, leave = sorted(((least - a) / (b - a), (most - a) / (b - a)))
            low, high = max(low, enter), min(high, leave)
        elif not least <= a <= most:
            return False
    return low <= high


def clearance(point, box):
    return math.hypot(*(max(box[n] - point[n], 0, point[n] - box[n + 2]) for n in (0, 1)))


def judged_walk(game, command):
    """Do a walk, and judge every stride that the body took."""
    before, scene, trail, slide = game.state.situation, game.world.scene, [game.at], roaming.slide

    def watched(*arguments):
        for point in slide(*arguments):
            trail.append(point)
            yield point

    with patch.object(roaming, "slide", watched):
        walked = game.do(command)[0]
    assert math.dist(trail[-1], game.at) < (0.11 if game.outcome else 0.002)
    trail.append(game.at)

    walls = list(solid_edges(scene, before.open_doors))
    assert not any(meets(*line, wall) for line in pairwise(trail) for wall in walls)
    assert min(clearance(game.at, wall) for wall in walls) > (0.09 if game.outcome else RADIUS - 0.002)
    armed = [alarm.tile for alarm in scene.alarm_tiles if alarm.id in before.armed_tiles]

    def trod(half):
        boxes = [(x - half, y - half, x + half, y + half) for x, y in armed]
        return any(meets(*line, box) for line in pairwise(trail) for box in boxes)

    assert trod(0.5 + 1e-9) if game.outcome == "lost" else not trod(0.5 - 1e-9)
    tiles = [tuple(math.floor(n + 0.5) for n in trail[0]), *walked.tiles]
    assert all(math.dist(*pair) == 1 for pair in pairwise(tiles))
    assert tiles[-1] == tuple(math.floor(n + 0.5) for n in game.at)


def places(low, high):
    """Mostly in the world, often exactly on an edge or a corner, and sometimes far outside."""
    halves = st.integers(2 * low, 2 * high).map(lambda n: n / 2)
    return st.floats(low, high) | halves | st.floats(-10_000, 10_000)


walks = st.builds(
    Walk, st.floats(0, 360), st.lists(st.tuples(places(-1, 4), places(-1, 2)), max_size=4).map(tuple)
)
pauses = st.sampled_from([0, 0.05, 0.2, 1, 60])


@settings(max_examples=60, deadline=None)
@given(small_worlds(), st.lists(st.tuples(pauses, walks, st.booleans()), min_size=8, max_size=25))
def test_no_commands_pass_a_wall_a_closed_door_or_an_armed_tile(world, script):
    game = Roam(world)
    for pause, walk, presses in script:
        game.now += pause
        judged_walk(game, walk)
        for button in world.scene.buttons if presses else ():
            game.attempt(Press(button.id))
        if game.outcome:
            break
    folded = HUNT.start(game.config, 0)
    for event, at in game.log:
        folded = HUNT.fold(folded, event, at)
    assert folded == game.state == HUNT.restore(game.config, HUNT.save(game.state))


@pytest.mark.parametrize("name", ["classic", "tutorial"])
def test_lunges_from_all_along_the_winning_way_pass_nothing(name):
    random, game = Random(1), Roam(name)
    while not game.outcome:
        for point in waypoints(game.world, game.state.situation, game.state.code_progress):
            game.go(point)
            lunger = Roam(game.world)
            lunger.state, lunger.now = game.state, game.now
            for _ in range(3):
                if not lunger.outcome:
                    lunger.now += 1
                    judged_walk(lunger, Walk(0, (tuple(n + random.uniform(-3, 3) for n in lunger.at),)))
        game.use_next()
    assert game.outcome == "won"


@settings(max_examples=25, deadline=None)
@given(st.lists(st.tuples(pauses, walks), min_size=5, max_size=30))
def test_no_stretch_of_time_gains_more_than_the_slack(script):
    game, marks = Roam(worldfile.parse(HALL.replace("armed", "disarmed"))), [(0, 0)]
    for pause, walk in script:
        start = game.at
        game.walk(*walk.path, after=pause)
        marks.append((game.now, marks[-1][1] + math.dist(start, game.at)))
    for n, (then, covered) in enumerate(marks):
        assert all(far - covered <= SPEED * (now - then + SLACK_SECONDS) + 0.05 for now, far in marks[n:])


def test_a_client_twice_as_fast_goes_at_the_usual_speed():
    game, covered = Roam(), 0
    for n in range(400):
        start = game.at
        game.walk((3, 0) if n // 40 % 2 == 0 else (0, 0), after=0.025)
        covered += math.dist(start, game.at)
    assert 0.95 * SPEED * 10 < covered <= SPEED * (10 + SLACK_SECONDS)


def test_delay_and_jitter_never_cut_an_honest_walk_short():
    game, random = Roam(), Random(0)
    for n in range(1, 300):
        game.now = max(game.now, 0.2 * n + 0.2 + random.choice([-0.2, 0, 0.2, 0.5]))
        x = round(0.4 * abs((n + 7) % 14 - 7), 3)
        game.do(Walk(90, ((x, 0),)))
        assert game.at == (x, 0)


def test_the_body_slides_along_a_wall_and_round_a_door_post():
    game = Roam()
    game.walk((-1, 1), heading=315)
    assert game.pose == Pose(-0.3, 1, 315)
    game.go((3, 0.4))
    assert game.walk((4.5, 0.4))[0].tiles == ((4, 0),)
    assert game.pose.y == pytest.approx(0.3, abs=0.02)


def test_clipping_the_corner_of_an_armed_tile_loses():
    game = Roam()
    game.go((1.49, 1.52))
    walked, alarm, *_ = game.walk((1.53, 1.48))
    assert (walked.tiles, alarm.source, game.outcome) == (((2, 2),), "a1", "lost")


def test_a_path_round_an_armed_tile_is_followed_and_not_cut():
    game = Roam()
    game.go((1.4, 1.8))
    game.walk((1.4, 1.4), (1.8, 1.4))
    assert (game.at, game.outcome) == ((1.8, 1.4), None)


def test_a_door_that_closes_on_the_player_leaves_them_on_their_side():
    game = Roam()
    game.go((3.45, 0), heading=200)
    assert game.do(Press("b1"))[0].situation.pose == Pose(3.3, 0, 200)
    game.walk((5, 0))
    assert game.at == (3.3, 0)


@pytest.mark.parametrize(
    ("way", "heading", "button", "allowed"),
    [
        ([(0.7, 1)], 270, "b3", True),
        ([(0.8, 1)], 270, "b3", False),  # Too far.
        ([(0, 0.3)], 320, "b3", True),
        ([(0, 1)], 90, "b3", False),  # Behind the player.
        ([(0, 0)], 270, "b3", False),  # Outside the frame.
        ([(3, 0), (3.4, 0)], 135, "b4", False),  # In the next room.
        ([(2, 1.4)], 0, "b2", False),  # Across an armed tile.
    ],
)
def test_pressing_needs_reach_and_sight(way, heading, button, allowed):
    game = Roam()
    game.go(*way, heading=heading)
    game.walk(heading=heading)
    assert bool(game.attempt(Press(button))) == allowed


def test_each_game_takes_only_its_own_kind_of_movement():
    for game, command in ((Roam(), FORWARD), (Play(), Walk(0))):
        with pytest.raises(RefusedError) as refusal:
            game.do(command)
        assert refusal.value.code == "wrong_movement"


@pytest.mark.parametrize(
    "bad", ['"heading":361', '"heading":0,"path":[[1e9,0]]', f'"heading":0,"path":{[[0, 0]] * 33}']
)
def test_a_walk_is_bounded(bad):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(f'{{"type":"walk",{bad}}}', type=Walk)


def test_a_status_follows_only_a_new_tile_or_compass_side():
    game = Roam()
    assert game.walk((0, 0.4), heading=40) == [hunt.Walked(Pose(0, 0.4, 40), 0.4, (), 40)]
    assert isinstance(game.walk(heading=50)[-1], hunt.Status)
    assert isinstance(game.walk((0, 0.6), heading=50)[-1], hunt.Status)


@settings(max_examples=25, deadline=None)
@given(small_worlds(), walks)
def test_the_waypoints_win_from_any_pose(world, walk):
    game = Roam(world)
    game.walk(*walk.path, heading=walk.heading)
    if not game.outcome and game.plan():
        while not game.outcome:
            game.use_next()
        assert game.outcome == "won"


def test_the_tutorial_teaches_free_movement_without_counting_steps():
    game = Roam("tutorial", tutorial=True)
    game.do(Tick())
    assert "hold the ↑ key" in game.instruction
    game.go(*waypoints(game.world, game.state.situation))
    assert "hold → to turn" in game.instruction
    game.use_next()
    game.do(hunt.AskForHelp())
    assert "open door" in game.instruction
    game.do(hunt.AskForHelp())
    assert "From here, turn" in game.instruction

    tile = game.world.scene.alarm_tiles[0].tile
    game.go(*waypoints(game.world, game.state.situation))
    while "set off the alarm" not in game.instruction:
        game.walk(tile, after=0.2)
    assert not game.outcome
    assert game.at != tile

    game.use_next()
    game.go(tile)
    while not game.outcome:
        game.use_next()
    assert game.outcome == "completed"
    texts = [event.text for event, _ in game.log if isinstance(event, hunt.Instructed)]
    assert not any(" steps" in text or "one step" in text for text in texts)
    assert all(one != other for one, other in pairwise(texts))
