"""Generating, checking, drawing and exporting worlds."""

import json
from typing import get_args
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from give_cli.main import app
from give_core.task import RefusedError
from give_schemas.errors import UserError
from give_tasks.hunt import traps, worldfile
from give_tasks.hunt.generate import Difficulty, generate
from give_tasks.hunt.planner import plan
from give_tasks.hunt.traps import way_into_trap
from give_tasks.hunt.worlds import builtin_worlds, load_world
from tests.support.hunts import HUNT, Play, actions_at, small_worlds

CELL = """
world cell
 0 | a a b b
room a <b>$cell_$ & café
start 0,0 east
door d1 1,0 east closed
button b1 red 0,0 north: open d1
button b2 red 2,0 north: close d1
button b3 blue 3,0 north: move picture
safe 0,0 west
code b3
"""


@pytest.fixture
def give_world(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cell.world").write_text(CELL, encoding="utf-8")

    def run(line):
        app(["world", *line.split()], result_action="return_value")
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("difficulty", get_args(Difficulty))
@pytest.mark.parametrize("size", [1, 2, 5, 20])
def test_generated_worlds_can_be_won_and_have_no_traps(size, difficulty):
    for seed in range(40 // (size + 5)):
        world = generate(seed, size, difficulty)
        assert sum(room.name != "passage" for room in world.scene.rooms) == size
        assert worldfile.parse(worldfile.format(world)) == world
        assert way_into_trap(world) is None
        game = Play(world)
        game.do(*game.plan())
        assert game.state.situation.trophy_taken


def test_the_seed_decides_the_world():
    assert generate(1) == generate(1)
    assert len({generate(seed).scene for seed in range(20)}) == 20


@pytest.mark.parametrize("name", builtin_worlds())
def test_built_in_worlds_pass_the_strict_check(give_world, name):
    assert json.loads(give_world(f"check {name} --strict --json").out)["warnings"] == []


@settings(max_examples=40)
@given(small_worlds())
def test_a_trap_is_found_exactly_when_playing_every_action_finds_one(world):
    game = Play(world)
    seen, waiting = set(), [game.state]
    while waiting:
        state = waiting.pop()
        if state.progress.over or (state.situation, state.code_progress) in seen:
            continue
        seen.add((state.situation, state.code_progress))
        for action in actions_at(state):
            try:
                waiting.append(HUNT.step(state, "participant", action, 0)[0])
            except RefusedError:
                continue
    way = way_into_trap(world)
    assert (way is not None) == any(plan(world, *position) is None for position in seen)
    if way:
        game.press(*way)
        assert game.outcome is None and game.plan() is None


def test_check_warns_of_a_trap_with_the_way_into_it(give_world):
    out, err = give_world("check cell.world")
    assert "can be won" in out and "presses b1, then b2 is trapped" in err
    assert json.loads(give_world("check cell.world --json").out)["trap"] == ["b1", "b2"]
    with pytest.raises(UserError, match=r"cell\.world: a player who presses b1, then b2"):
        give_world("check cell.world --strict")


def test_check_says_when_it_cannot_rule_out_traps(give_world, monkeypatch):
    monkeypatch.setattr(traps, "MAX_EFFORT", 100)
    assert "search for traps gave up" in give_world("check classic").err


def test_generate_replaces_a_file_only_when_told_to(give_world):
    with pytest.raises(UserError, match="--force"):
        give_world("generate --out cell.world")
    assert load_world("cell.world").name == "cell"
    give_world("generate --seed 3 --size 2 --difficulty easy --out cell.world --force")
    assert load_world("cell.world") == generate(3, 2, "easy")
    assert worldfile.parse(give_world("generate").out) == generate(1)


def test_the_text_map_shows_walls_objects_and_wiring(give_world):
    lines = give_world("draw cell.world").out.splitlines()
    assert lines[1:4] == [
        "    +---------+---------+",
        "  0 |>Sb1  .  D b2   b3 |",
        "    +---------+---------+",
    ]
    assert {"code: b3", "b2: close d1"} <= set(lines)


def test_a_map_is_written_in_the_format_of_its_suffix(give_world, tmp_path):
    (tmp_path / "cell.world").write_text(CELL.replace(" 0 |", " 1 | . a . .\n 0 |"), encoding="utf-8")
    for name, magic in {"map.png": b"\x89PNG", "map.PDF": b"%PDF", "new/map.svg": b"<?xml"}.items():
        give_world(f"draw cell.world --out {name}")
        assert (tmp_path / name).read_bytes().startswith(magic)
    texts = " ".join(ElementTree.parse(tmp_path / "new/map.svg").getroot().itertext())
    assert "b2: close d1" in texts and "café" in texts and "<b>$cell_" in texts


def test_pddl_writes_a_domain_and_a_problem(give_world, tmp_path):
    give_world("pddl cell.world --out pddl --no-backward")
    assert "(domain give-hunt)" in (tmp_path / "pddl/domain.pddl").read_text()
    problem = (tmp_path / "pddl/cell.pddl").read_text()
    assert "(closes b2 door1-d1)" in problem and "may-step-backward" not in problem
    give_world("pddl classic --out pddl")
    with pytest.raises(UserError, match=r"cell\.pddl: the file exists"):
        give_world("pddl cell.world --out pddl")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("generate --size 21", "from 1 to 20 rooms"),
        ("generate --seed=-1", "seed must be from 0"),
        ("generate --out .", "cannot write"),
        ("draw classic --out cell.world", "must end in .svg"),
        ("pddl classic --out cell.world", "cannot write"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(give_world, line, cause):
    with pytest.raises(UserError, match=cause):
        give_world(line)
