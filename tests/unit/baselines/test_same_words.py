"""A baseline that keeps its version through an edit must say what it said in 0.1.0."""

import hashlib
from contextlib import suppress
from random import Random

import pytest

from give import HuntOptions
from give.testing import Game, RefusedError
from give_agents.landmark import Landmark
from give_agents.warmcold import Warmcold


async def wander(game, dice):
    """Follow the plan two times out of three, and otherwise err, wait or ask for help."""
    for _ in range(250):
        if game.outcome or not (plan := game.world.plan()):
            return
        with suppress(RefusedError):
            if dice.random() < 2 / 3:
                await game.do(plan[0])
            else:
                errors = game.forward, game.backward, game.left, game.right, game.ask_for_help
                await dice.choice([*errors, lambda: game.wait(7)])()


@pytest.mark.parametrize(
    ("system", "released"), [(Landmark, (965, "37745b52b9e3ab7b")), (Warmcold, (1484, "0ad13a0479ce9ead"))]
)
async def test_a_baseline_says_what_its_version_said_in_the_first_release(system, released):
    said = []
    for seed in range(12):
        options = HuntOptions(arrows=seed % 4 == 0, highlights=seed % 4 == 0)
        async with Game(system, ("classic", "gallery", "maze")[seed % 3], options=options) as game:
            await wander(game, Random(seed))
        said += [tuple(each) for each in game.instructions]
    digest = hashlib.sha256(repr(said).encode()).hexdigest()[:16]
    assert (len(said), digest) == released
