"""Steps per second of the environments beside BabyAI's, with random actions and resets included.

It needs the extra `train` and `pip install minigrid`. Each run has a new process, so that no cache is warm.
With `--memory`, it prints the resident memory over a million steps instead.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import gymnasium
import psutil

import give.env  # noqa: F401
from give import Action, NlgSystem, Updates

Env = gymnasium.Env[Any, Any]
PEER = "minigrid:BabyAI-GoToLocal-v0"


class Missions(NlgSystem):
    """Names the next goal and gives no feedback, like the mission of a BabyAI level."""

    async def connection_established(self) -> None:
        if goal := next((step.target for step in self.world.plan() if step.target), None):
            button = self.world.layout.buttons.get(goal)
            await self.send(f"Press the {button.colour} button." if button else "Take the trophy.")

    async def handle_action(self, action: Action, updates: Updates) -> None:
        await self.connection_established()


def peer_pixels() -> Env:
    from minigrid.wrappers import RGBImgPartialObsWrapper  # type: ignore[import-not-found]

    env: Env = RGBImgPartialObsWrapper(gymnasium.make(PEER))
    return env


GROUPS: dict[str, dict[str, Callable[[], Env]]] = {
    "symbolic": {
        "BabyAI-GoToLocal": lambda: gymnasium.make(PEER),
        "give/Hunt-v0, missions only": lambda: gymnasium.make("give/Hunt-v0", guide=Missions, inline=True),
        "give/Hunt-v0": lambda: gymnasium.make("give/Hunt-v0"),
        "give/Hunt-v0, level 3": lambda: gymnasium.make("give/Hunt-v0", level=3),
    },
    "pixels": {
        "BabyAI-GoToLocal, 56 by 56": peer_pixels,
        "give/Hunt-v0, 80 by 60": lambda: gymnasium.make("give/Hunt-v0", observation="pixels"),
    },
}


def play(env: Env, steps: int) -> None:
    for action in env.np_random.integers(env.action_space.n, size=steps).tolist():  # type: ignore[attr-defined]
        if any(env.step(action)[2:4]):
            env.reset()


def speed(group: str, name: str, seed: int, steps: int) -> float:
    env = GROUPS[group][name]()
    env.reset(seed=seed)
    play(env, 100)
    began = time.process_time()
    play(env, steps)
    return steps / (time.process_time() - began)


def compare(steps: int, runs: int) -> None:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for group, names in GROUPS.items():
            rounds = [
                [pool.submit(speed, group, n, seed, steps).result() for n in names] for seed in range(runs)
            ]
            medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
            for name, median in zip(names, medians, strict=True):
                print(f"| {group} | {name} | {median:,.0f} | {median / medians[0]:.1f} |")


def memory() -> None:
    env = gymnasium.make("give/Hunt-v0")
    env.reset(seed=0)
    for part in range(1, 11):
        play(env, 100_000)
        print(f"{part * 100_000:>9,} steps: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--memory", action="store_true")
    asked = parser.parse_args()
    if asked.memory:
        memory()
    else:
        compare(asked.steps, asked.runs)
