import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from give_schemas.errors import UserError
from give_tasks.hunt import worldfile
from give_tasks.hunt.commands import world as command
from give_tasks.hunt.worlds import builtin_worlds, load_world
from tests.support.hunts import small_worlds

TEXT = """world den
1 | a a b
0 | a # b
start 0,0 north
door d1 1,1 east closed
alarm a1 2,1 armed
button b1 red 0,0 west: open d1, disarm a1  # the way in
button b2 blue 2,0 east: move picture
safe 2,0 south
code b1 b2
"""


@pytest.mark.parametrize("name", builtin_worlds())
def test_a_built_in_world_can_be_won_and_written_out(name, capsys):
    world = load_world(name)
    assert world.name == name
    assert worldfile.parse(worldfile.format(world)) == world
    command.check(name)
    assert "can be won" in capsys.readouterr().out


@settings(max_examples=30)
@given(small_worlds())
def test_any_world_survives_writing_and_reading(world):
    assert worldfile.parse(worldfile.format(world)) == world


def test_the_example_in_the_manual_is_a_world_that_can_be_won(tmp_path, capsys):
    manual = (Path(__file__).parents[3] / "docs/reference/worlds.md").read_text(encoding="utf-8")
    (tmp_path / "cellar.world").write_text(re.search(r"```\n(world .*?)```", manual, re.S)[1])
    command.check(str(tmp_path / "cellar.world"))
    assert capsys.readouterr().out in manual


def test_spacing_case_and_the_order_of_lines_do_not_matter():
    lines = TEXT.splitlines()
    loose = "\r\n\r\n".join([lines[-1], *lines[:-1]]).replace(" ", "\t\u00a0").replace("0,0", "0, 0")
    assert worldfile.parse(loose.replace("door", "Door").replace("red", "RED")) == worldfile.parse(TEXT)


def test_buttons_that_share_a_wall_are_laid_out_in_reading_order():
    world = worldfile.parse(TEXT + "".join(f"button b{n} green 0,0 west\n" for n in (3, 4, 5)))
    slots = [button.slot for button in world.scene.buttons]
    assert slots == ["top-left", "centre", "top-right", "bottom-left", "bottom-right"]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("door d1", "dor d1", 5, "did you mean 'door'"),
        ("0 | a # b", "0 | a b", 3, "2 tiles wide and the first is 3"),
        ("0 | a # b", "2 | a # b", 3, "count down by one"),
        ("0 | a # b", "0 | a ? b", 3, "'?' cannot mark a room"),
        ("1 | a a b", "1 | " + "a" * 101, 2, "too large"),
        ("start 0,0", "start 1,0", 4, "no floor at 1,0"),
        ("start 0,0", "start 0 0", 4, "not a tile"),
        ("start 0,0", "start 0," + "9" * 5000, 4, "not a tile"),
        ("0,0 north", "0,0", 4, "ends where a side"),
        ("0,0 north", "0,0 north now", 4, "'now' is not expected"),
        ("1,1 east", "1,1 west", 5, "is the same room"),
        ("1,1 east", "1,1 north", 5, "is no floor"),
        ("a1 2,1", "d1 2,1", 6, "already used (see line 5)"),
        ("a1 2,1", "safe 2,1", 6, "reserved"),
        ("a1 2,1", "a1 0,0", 6, "player starts on this tile"),
        ("b1 red", "opener red", 7, "b and a number"),
        ("b1 red", "b1 pink", 7, "not a colour"),
        ("0,0 west", "0,0 north", 7, "needs a solid wall"),
        ("0,0 west", "2,1 west", 7, "needs a solid wall"),
        ("0,0 west:", "0,0 west", 7, "a colon before the effects"),
        ("open d1", "open a1", 7, "'open' needs a door"),
        ("2,0 east", "2,0 south", 8, "the safe take up this wall"),
        ("2,0 east", "0,0 west top", 8, "b2 (top) overlaps b1 (left)"),
        ("code b1 b2", "code b1 b3", 10, "no such button"),
        ("code b1 b2", "code", 10, "ends where a button"),
        ("code b1 b2", "code" + " b1" * 201, 10, "more than 200"),
        ("b1 b2\n", "b1 b2\nstart 0,1 east", 11, "already given (see line 4)"),
        ("b1 b2\n", "b1 b2\nopening 2,1 west", 5, "already a door or an opening here (see line 11)"),
        ("b1 b2\n", "b1 b2\nroom c cellar", 11, "no room 'c'"),
        ("b1 b2\n", "b1" + "".join(f"\nbutton b{n} red 0,0 west" for n in range(3, 7)), 14, "at most 4"),
        ("safe 2,0 south", "", None, "no 'safe' line"),
        (TEXT, "", None, "no floor plan"),
        ("den", "den" + " " * worldfile.MAX_CHARS, None, "more than 200,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named_with_its_line(old, new, line, cause):
    with pytest.raises(worldfile.WorldFileError) as caught:
        worldfile.parse(TEXT.replace(old, new), "den.world")
    assert str(caught.value).startswith(f"den.world, line {line}: " if line else "den.world: ")
    assert cause in caught.value.cause


@settings(max_examples=300)
@given(st.integers(0, len(TEXT)), st.integers(0, 6), st.text("ab019 ,:|#-.\n\x0cé٣", max_size=4))
def test_a_damaged_file_gives_a_sound_world_or_a_clear_error(at, length, junk):
    try:
        world = worldfile.parse(TEXT[:at] + junk + TEXT[at + length :])
    except worldfile.WorldFileError as error:
        assert error.cause
    else:
        assert worldfile.parse(worldfile.format(world)) == world


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (": move picture", "", "no button moves the picture"),
        ("open d1, ", "", "b2 is part of the code and cannot be reached"),
        (", disarm a1", "", "b2 is part of the code and cannot be reached"),
        ("move picture", "move picture, alarm", "b2 is part of the code and sounds the alarm"),
        ("picture\nsafe 2,0 south", "picture, close d1\nsafe 0,0 south", "shuts the player out"),
    ],
)
def test_check_says_why_a_world_cannot_be_won(tmp_path, old, new, cause):
    (tmp_path / "den.world").write_text(TEXT.replace(old, new))
    with pytest.raises(UserError, match=f"den.world: the world cannot be won: .*{cause}"):
        command.check(str(tmp_path / "den.world"))


def test_plan_prints_its_actions_as_json(capsys):
    command.plan("classic", json=True)
    actions = json.loads(capsys.readouterr().out)["actions"]
    assert (actions[:3], actions[-1]) == (["left", "forward", "press b1"], "take trophy")


def test_an_unknown_name_is_answered_with_the_known_ones():
    with pytest.raises(UserError, match=r"'clasic' is neither a file nor a built-in world \(classic, "):
        load_world("clasic")
