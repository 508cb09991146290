"""The training environments, judged by Gymnasium's and PettingZoo's suites and by what a seat sees."""

import asyncio
import json
import pickle
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test

from give import NlgSystem
from give.env import TaskEnv, demonstrations
from give.players import PolicyPlayer
from give.testing import Game
from give_agents.stepwise import Stepwise
from give_plugins.registry import task_names
from give_schemas.errors import UserError
from give_tasks.hunt import levels
from give_tasks.hunt.players import encoding
from give_tasks.hunt.players.encoding import ACTIONS

KINDS = [("give/Hunt-v0", {}), ("give/Hunt-v0", {"observation": "pixels"}), ("give/HuntGiver-v0", {})]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize(("name", "options"), KINDS)
def test_an_environment_passes_gymnasiums_checks_and_can_be_pickled_and_restored(name, options):
    env = gymnasium.make(name, **options)
    check_env(env.unwrapped)
    env.reset(seed=3)
    own = env.unwrapped
    for _ in range(2):
        env.step(own.expert_action())
    place, twin, action = own.get_state(), pickle.loads(pickle.dumps(env)), own.expert_action()
    result = env.step(action)
    assert data_equivalence(twin.step(action), result)
    env.reset(seed=4)
    own.set_state(place)
    assert data_equivalence(env.step(action), result)


@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.parametrize("name", ["give/Hunt-v0", "give/HuntGiver-v0"])
def test_it_runs_in_a_vector(name, mode):
    envs = gymnasium.make_vec(name, 2, mode, max_steps=3)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    results = [envs.step(envs.action_space.sample()) for _ in range(5)]
    envs.close()
    assert [result[3].all() for result in results] == [False, False, True, False, False]
    assert results[-1][0] in envs.observation_space


@pytest.mark.parametrize("level", levels.LEVELS)
@pytest.mark.parametrize("name", ["give/Hunt-v0", "give/HuntGiver-v0"])
def test_the_expert_wins_and_gets_the_documented_reward(name, level):
    (steps,) = demonstrations(gymnasium.make(name, level=level), 1)
    rewards = [0] * (len(steps) - 1) + [1 - 0.9 * len(steps) / levels.LEVELS[level].max_steps]
    assert [step.reward for step in steps] == pytest.approx(rewards)


def test_the_splits_share_no_world():
    seeds = list(levels.SPLITS.values())
    assert all(one.stop <= other.start for one, other in pairwise(seeds))
    assert len({levels.world_of(1, split, n).scene for split in levels.SPLITS for n in range(10)}) == 30


def test_a_follower_is_told_nothing_of_what_is_out_of_view():
    env = gymnasium.make("give/Hunt-v0", world="classic")
    observation, info = env.reset(seed=0)
    for _ in range(4):
        world = env.unwrapped.world
        assert np.count_nonzero(observation["objects"][:, 0]) == len(world.visible()) < 12
        assert set(info) == {"instruction"}
        observation, *_, info = env.step(ACTIONS.index("left"))
    seats = TaskEnv("hunt")
    seats.reset(seed=0)
    hidden = {each.id for each in seats.engine.state.config.world.scene.buttons}
    seen = json.loads(seats.observe("participant"))
    assert hidden - {thing["id"] for thing in seen["things"]}
    assert set(seen) == {"instruction", "pose", "things", "floor"}


class Slow(NlgSystem):
    async def connection_established(self):
        await asyncio.sleep(0)
        await self.sleep(0.9)
        await self.send("Late.")


def test_a_system_that_waits_can_be_the_guide():
    env = gymnasium.make("give/Hunt-v0", guide=Slow)
    said = [env.reset(seed=0)[1], *(env.step(ACTIONS.index("left"))[4] for _ in range(3))]
    env.close()
    assert said[-1] == {"instruction": "Late."}
    with pytest.raises(UserError, match="may not wait"):
        gymnasium.make("give/Hunt-v0", guide=Slow, inline=True).reset()


@pytest.mark.parametrize("size", [None, (80, 60)])
async def test_a_policy_sees_in_a_simulation_what_it_saw_in_training(size):
    world = levels.world_of(2, "test", 0)
    env = gymnasium.make(
        "give/Hunt-v0", guide="stepwise", world=world, observation="pixels" if size else "symbolic"
    )
    (steps,) = demonstrations(env, 1)
    seen = []

    class Repeater(PolicyPlayer):
        frame_size = size

        def act(self, observation, info):
            seen.append(observation)
            return steps[len(seen) - 1].action

    async with Game(Stepwise, world) as game:
        assert await game.play(Repeater) == "won"
    assert data_equivalence(seen, [step.observation for step in steps])


@pytest.mark.parametrize("task", task_names())
def test_every_task_passes_pettingzoos_checks(task):
    api_test(TaskEnv(task, max_rounds=20), 30)
    seed_test(lambda: TaskEnv(task, max_rounds=20), 30)


def test_seats_are_rewarded_with_the_tasks_measure():
    env = TaskEnv("dialog", reward="success")
    env.reset(seed=0)
    env.step('{"type": "say", "text": "Too early"}')
    assert "refused" in env.infos["participant"]
    env.step('{"type": "reply", "text": "Hello"}')
    assert "Hello" in env.observe("participant")
    for number in range(3):
        env.step('{"type": "say", "text": "Hi"}')
        env.step(json.dumps({"type": "reply", "text": "Bye", "last": number == 2}))
    assert all(env.terminations.values())
    assert env.rewards == {"participant": 1, "system": 1}


def test_without_the_extra_the_import_says_what_to_install():
    code = "import sys; sys.modules['gymnasium'] = None; import give.env"
    assert "[train]" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr


def test_the_example_trains_a_follower_that_give_simulate_accepts(tmp_path):
    script = Path(__file__).parents[2] / "examples/training/follower.py"
    subprocess.run([sys.executable, script, "--episodes", "5"], cwd=tmp_path, check=True, capture_output=True)
    options = ["--system", "stepwise", "--world", "level1-test:1", "--games", "1", "--json"]
    command = [sys.executable, "-m", "give_cli", "simulate", *options, "--player", f"{script}:Trained"]
    done = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert json.loads(done.stdout)["player"] == "trained"


def test_the_actions_since_an_instruction_are_those_that_a_policy_is_given():
    class AnswersHelp(NlgSystem):
        async def handle_did_not_understand(self):
            await self.send("Carry on.")

    env, since = gymnasium.make("give/Hunt-v0", guide=AnswersHelp, inline=True), []
    env.reset(seed=0)
    for action in [2, 3, 3, 5] * 10 + [4, 2, 5, 4, 4] + [3, 2, 5] * 7:
        since = [] if encoding.ACTIONS[action] == "help" else [*since, action]
        assert env.step(action)[0]["actions"].tolist() == encoding.recent(since).tolist()
