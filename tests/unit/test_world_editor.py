"""The world editor's checks, and the files that it writes."""

import random

import pytest
from msgspec.structs import replace

from give_schemas import hunt
from give_schemas.world_editor import WorldDraft
from give_tasks.hunt import worldfile
from give_tasks.hunt.editor.checking import check
from give_tasks.hunt.planner import plan
from give_tasks.hunt.worldfile.rewriter import rewrite
from give_tasks.hunt.worlds import builtin_text, builtin_worlds, load_world

CELLAR = """# Ours.
WORLD cellar
about One line,
about and # another.
 0 | a a b
start 0,0 east
opening 1 , 0 EAST
button b1 blue 0,0 north: move picture   # the easy one
button b2 red 0,0 north
safe 2,0 south
code b1
"""


def with_scene(world, **parts):
    return replace(world, scene=replace(world.scene, **parts))


@pytest.mark.parametrize("name", builtin_worlds())
def test_a_shipped_world_is_saved_as_it_was_opened(name):
    world = load_world(name)
    checked = check(WorldDraft(world, builtin_text(name)))
    assert (checked.text, checked.problem) == (builtin_text(name), None)
    assert sum(step.actions + 1 for step in checked.plan) == len(plan(world, world.start))
    assert (checked.route[-1].x, checked.route[-1].y) == world.scene.safe.tile


@pytest.mark.parametrize("source", [CELLAR, *map(builtin_text, builtin_worlds())], ids=len)
def test_a_changed_world_reads_back_and_keeps_its_comments(source):
    world, chance = worldfile.parse(source), random.Random(1)
    used = {*world.code, *(effect.button for effect in world.effects)}
    for _ in range(5):
        buttons = tuple(each for each in world.scene.buttons if each.id in used or chance.random() < 0.5)
        lamp = hunt.Landmark("added", "lamp", world.scene.safe.tile, world.scene.safe.wall)
        changed = with_scene(world, buttons=buttons, landmarks=(*world.scene.landmarks[1:], lamp))
        changed = replace(changed, name="other", description=chance.choice(["", "New # words"]))
        text = rewrite(source, changed)
        assert worldfile.parse(text) == changed
        assert {line for line in source.splitlines() if line.startswith("#")} <= set(text.splitlines())


def test_only_the_changed_line_is_written_again():
    world = worldfile.parse(CELLAR)
    first, second = world.scene.buttons
    text = rewrite(CELLAR, with_scene(world, buttons=(replace(first, colour="white"), second)))
    assert text == CELLAR.replace("blue 0,0 north:", "white 0,0 north left:")


@pytest.mark.parametrize(
    ("change", "problem", "has_file"),
    [
        (lambda world: with_scene(world, openings=()), "the safe cannot be reached", True),
        (lambda world: replace(world, code=()), "the safe has no code", False),
        (lambda world: replace(world, name="wörld"), "is not a name", False),
        (lambda world: with_scene(world, rooms=()), "no floor", False),
        (lambda world: with_scene(world, rooms=(hunt.Room("a", "a", ((10**9, 0),)),)), "too large", False),
        (lambda world: with_scene(world, buttons=world.scene.buttons * 300), "more than 500", False),
    ],
)
def test_a_draft_that_cannot_be_won_says_why(change, problem, has_file):
    checked = check(WorldDraft(change(worldfile.parse(CELLAR)), CELLAR))
    assert problem in checked.problem
    assert (checked.text is not None, checked.plan) == (has_file, ())
