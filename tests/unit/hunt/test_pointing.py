"""Arrows and highlights: what the rules let through, what a system is told, and what players make of them."""

from math import inf, nan

import msgspec
import pytest

from give import NlgSystem
from give.geometry import neighbour, side_of, tile_of
from give.players import Decision, Player
from give.testing import Game, parse_world
from give_agents.landmark import Landmark
from give_agents.players import Careful, Noisy, noisy
from give_schemas.hunt import HuntOptions, Instruct, Instructed, PointerRefused, Pose
from tests.support.hunts import HUNT, Play

BOTH = HuntOptions(arrows=True, highlights=True)
ARROW = Pose(5, 3, 90)
HALL = parse_world("""
world hall
 1 | a a a a a a b
 0 | a a a a a a b
start 0,0 east
door d1 5,0 east closed
button b1 blue 5,1 east top: move picture
button b2 blue 5,1 east bottom: open d1
button b3 red 6,0 east
safe 0,1 west
code b3
""")


def saying(text, **pointers):
    class Speaker(NlgSystem):
        refusals = ()

        async def connection_established(self):
            await self.send(text, **pointers)

        async def handle_pointer_refused(self, refusal):
            self.refusals += ((refusal.pointer, refusal.code),)

    return Speaker


@pytest.mark.parametrize("arrows", [False, True])
@pytest.mark.parametrize("highlights", [False, True])
def test_the_player_gets_the_text_and_the_allowed_pointers_alone(arrows, highlights):
    play = Play(options=HuntOptions(arrows=arrows, highlights=highlights))
    instructed, *refused = play.do(Instruct("Look.", "b2", ARROW, "b1"))
    shown = Instructed(1, "Look.", None, ARROW if arrows else None, "b1" if highlights else None)
    assert instructed.refers_to == "b2" and HUNT.project(instructed, "participant") == shown
    restored = HUNT.restore(play.config, HUNT.save(play.state))
    assert HUNT.view(restored, "participant").instructions == (shown,)
    banned = ["arrow"] * (not arrows) + ["highlight"] * (not highlights)
    assert [(each.number, each.pointer, each.code) for each in refused] == [
        (1, p, "not_allowed") for p in banned
    ]
    for each in refused:
        assert (HUNT.project(each, "participant"), HUNT.project(each, "system")) == (None, each)


@pytest.mark.parametrize("arrow", [Pose(99, 0, 0), Pose(1e300, 3, 0), Pose(nan, 3, 0), Pose(5, 3, inf)])
def test_an_arrow_off_the_floor_is_left_out(arrow):
    instructed, refused = Play(options=BOTH).do(Instruct("Look.", None, arrow, "b1"))
    assert (instructed, refused.code) == (Instructed(1, "Look.", highlight="b1"), "off_floor")


@pytest.mark.parametrize("name", ["b999", "", "1", "x" * 10_000], ids=["unknown", "empty", "room", "long"])
def test_a_highlight_on_no_object_is_left_out(name):
    command = msgspec.json.decode(msgspec.json.encode(Instruct("Look.", None, ARROW, name)), type=Instruct)
    instructed, refused = Play(options=BOTH).do(command)
    assert (instructed, refused.code) == (Instructed(1, "Look.", arrow=ARROW), "unknown_object")
    assert isinstance(refused, PointerRefused) and len(refused.reason) < 100


def test_an_arrow_lies_in_the_middle_of_its_tile():
    (instructed,) = Play(options=BOTH).do(Instruct("Look.", arrow=Pose(5.45, 2.6, -45)))
    assert instructed.arrow == Pose(5, 3, 315)


async def test_a_system_is_told_what_was_left_out(caplog):
    system = saying("Look.", arrow=ARROW, highlight="b1")
    async with Game(system, options=HuntOptions(arrows=True)) as game:
        assert game.instructions == [("Look.", None, 0, ARROW, None)]
        assert game.system.refusals == (("highlight", "not_allowed"),)

    class Heedless(NlgSystem):
        async def handle_did_not_understand(self):
            await self.send("Look.", arrow=ARROW)

    async with Game(Heedless) as game:
        await game.ask_for_help()
        await game.ask_for_help()
    assert len(game.instructions) == 2
    assert caplog.text.count("shown without its arrow. This game allows no arrows.") == 1


@pytest.mark.parametrize("pointer", [{"arrow": (5, 3)}, {"arrow": Pose(nan, 3, 0)}, {"highlight": 1}])
async def test_a_pointer_of_the_wrong_type_is_the_authors_mistake(pointer):
    with pytest.raises(TypeError, match=f"{next(iter(pointer))} must be"):
        async with Game(saying("Look.", **pointer)):
            pass


@pytest.mark.parametrize(
    ("arrow", "highlight", "in_view"),
    [
        (Pose(1, 0, 0), "b1", True),
        (Pose(6, 0, 0), "b3", False),  # Behind the closed door.
        (Pose(0, 0, 0), "picture", False),  # Underfoot, and at the player's back.
    ],
)
async def test_a_simulated_player_sees_only_the_pointers_in_view(arrow, highlight, in_view):
    views = []

    class Watcher(Player):
        async def decide(self, view):
            views.append(view)
            return Decision("quit")

    async with Game(saying("Look.", arrow=arrow, highlight=highlight), HALL, options=BOTH) as game:
        await game.play(Watcher)
    (view,) = views
    assert (view.arrow, view.highlight and view.highlight.id) == (
        (arrow, highlight) if in_view else (None, None)
    )


async def outcome(text, player=Careful, seed=0, options=BOTH, **pointers):
    async with Game(saying(text, **pointers), HALL, options=options, seed=seed) as game:
        await game.play(player, seconds=20)
        return game.world


@pytest.mark.parametrize(
    "text", ["Press the blue button.", "Press the highlighted button.", "Press this one."]
)
async def test_a_highlight_settles_which_button_is_meant(text):
    for seed in range(4):
        situation = (await outcome(text, seed=seed, highlight="b2")).situation
        assert (situation.open_doors, situation.picture_aside) == (("d1",), False)


@pytest.mark.parametrize("movement", ["grid", "free"])
async def test_a_player_follows_an_arrow(movement):
    options = HuntOptions(movement, arrows=True)
    pose = (await outcome("Follow the arrow.", options=options, arrow=Pose(3, 1, 180))).pose
    assert (tile_of(pose), side_of(pose.heading)) == ((3, 1), "south")


async def test_an_arrow_corrects_a_miscount_and_a_wrong_turn(monkeypatch):
    for name, chance in {"MISCOUNT": 1, "WRONG_WAY": 1, "OVERSHOOT": 0}.items():
        monkeypatch.setattr(noisy, name, chance)
    text, end = "Go three steps forward, then turn left.", Pose(3, 0, 0)
    astray = (await outcome(text, Noisy)).pose
    assert astray.x != end.x and astray.heading != end.heading
    assert (await outcome(text, Noisy, arrow=end)).pose == end


@pytest.mark.parametrize("arrows", [False, True])
async def test_landmark_points_as_far_as_it_may_and_never_into_an_alarm(arrows):
    class Watched(Landmark):
        async def handle_pointer_refused(self, refusal):
            raise AssertionError(refusal)

        async def send(self, text, refers_to=None, *, arrow=None, highlight=None):
            assert highlight == (None if arrows else refers_to)
            if arrow:
                tile, side, world = tile_of(arrow), side_of(arrow.heading), self.world
                alarm = world.layout.alarm_at(neighbour(tile, side))
                assert not (alarm and world.is_armed(alarm.id) and not world.layout.has_wall(tile, side))
            await super().send(text, refers_to, arrow=arrow, highlight=highlight)

    async with Game(Watched, options=HuntOptions(arrows=arrows, highlights=not arrows)) as game:
        assert await game.play(Careful) == "won"
    assert sum(bool(each.arrow if arrows else each.highlight) for each in game.instructions) > 5
