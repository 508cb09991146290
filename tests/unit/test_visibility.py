from typing import get_args

import pytest
from msgspec.structs import replace

from give_schemas.hunt import Button, Edge, LandmarkKind, Pose, Room, Scene, Situation, Slot
from give_tasks.hunt import camera
from give_tasks.hunt.visibility import screen_position, visible_objects
from give_tasks.hunt.worlds import load_world

CLASSIC = load_world("classic").scene


def seen(x, y, heading, scene=CLASSIC, **changes):
    return set(visible_objects(scene, Situation(Pose(x, y, heading), **changes)))


def test_a_closed_door_hides_what_is_behind_it():
    assert seen(6, 3, 0) == {"d1"}
    assert seen(6, 3, 0, open_doors=("d1",)) == {"d1", "chair1"}


def test_what_is_behind_the_player_is_not_visible():
    assert {"b2", "b3", "b4", "b5"} <= seen(10, 4, 180)
    assert not {"b2", "b3", "b4", "b5"} & seen(10, 4, 0)


def test_a_button_cannot_be_seen_from_the_other_side_of_its_wall():
    rooms = (Room("1", "one", ((0, 0),)), Room("2", "two", ((0, 1),)))
    scene = Scene(rooms, Edge((0, 0), "south"), buttons=(Button("b1", (0, 0), "north", "red"),))
    assert seen(0, 0, 0, scene) == {"b1"}
    assert seen(0, 1, 180, scene) == set()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, {"picture"}),
        ({"safe_open": True}, {"picture"}),
        ({"picture_aside": True}, {"picture", "safe"}),
        ({"picture_aside": True, "safe_open": True}, {"picture", "safe", "trophy"}),
        ({"picture_aside": True, "safe_open": True, "trophy_taken": True}, {"picture", "safe"}),
    ],
)
def test_the_treasure_is_uncovered_layer_by_layer(changes, expected):
    assert seen(0, 6, 270, **changes) & {"picture", "safe", "trophy"} == expected


def test_a_button_too_far_away_to_make_out_is_not_visible():
    corridor = Room("1", "corridor", tuple((0, y) for y in range(20)))
    scene = Scene((corridor,), Edge((0, 0), "south"), buttons=(Button("b1", (0, 19), "north", "red"),))
    assert seen(0, 9, 0, scene) == {"b1"}
    assert seen(0, 8, 0, scene) == set()


def test_the_eye_stays_on_the_players_side_of_a_door_just_behind_them():
    assert "b6" in seen(7.6, 6, 90)


def test_screen_positions_follow_the_slots():
    pose = Pose(10, 4, 180)
    for button in (button for button in CLASSIC.buttons if button.tile == (10, 4)):
        position = screen_position(CLASSIC, pose, button.id)
        other = replace(button, slot="centre")
        centre = screen_position(replace(CLASSIC, buttons=(other,)), pose, button.id)
        assert (position.x < centre.x) == button.slot.endswith("left")
        assert (position.y > centre.y) == button.slot.startswith("top")
    assert screen_position(CLASSIC, Pose(10, 5, 0), "b2") is None


def test_every_kind_of_furniture_is_lower_than_every_button_and_the_eye():
    tallest = max(part.top for kind in get_args(LandmarkKind) for part in camera.FURNITURE[kind])
    assert tallest < min(camera.BUTTONS[slot].bottom for slot in get_args(Slot)) < camera.EYE_HEIGHT
