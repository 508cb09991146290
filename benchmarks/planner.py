"""How long the hunt's planner and rules take. Run `python benchmarks/planner.py`.

It exits with 1 if replanning in `classic` takes over 5 ms (median), or the wide room over a second.
"""

import random
import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median, quantiles
from time import perf_counter

from msgspec.structs import replace

from give_core.task import RefusedError
from give_schemas.hunt import HuntConfig, Move, Turn, World
from give_tasks.hunt import worldfile
from give_tasks.hunt.actions import Action
from give_tasks.hunt.planner import plan
from give_tasks.hunt.rules import Hunt, State
from give_tasks.hunt.worlds import load_world

HUNT = Hunt()
SLIPS: list[Action] = [Move("forward"), Move("backward"), Turn("left"), Turn("right")]


def play(world: World, games: int) -> Iterator[tuple[State, Action]]:
    """The moves of a seeded, simulated player who follows the plan four times in five."""
    dice = random.Random(1)
    for _ in range(games):
        state = HUNT.start(HuntConfig(world), 0)
        while actions := plan(world, state.situation, state.code_progress):
            action = actions[0] if dice.random() < 0.8 else dice.choice(SLIPS)
            try:
                after, _ = HUNT.step(state, "participant", action, 0)
            except RefusedError:
                continue
            yield state, action
            state = after


def wide_room() -> World:
    """80 by 20 tiles, with a code of 80 buttons in a shuffled order."""
    code = [f"b{x}" for x in range(80)]
    random.Random(1).shuffle(code)
    lines = [f"{y} | {'a' * 80}" for y in reversed(range(20))]
    lines += [f"button b{x} red {x},{'19 north' if x % 2 else '0 south'}" for x in range(80)]
    lines += ["world wide", "start 0,0 north", "safe 0,9 west", "button b80 blue 79,9 east: move picture"]
    return worldfile.parse("\n".join([*lines, f"code {' '.join(code)}"]))


def measure(label: str, calls: list[Callable[[], object]]) -> float:
    times = []
    for call in calls:
        began = perf_counter()
        call()
        times.append(1000 * (perf_counter() - began))
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    print(f"{label:<46} median {median(times):8.3f} ms   p99 {p99:8.3f} ms   n={len(times)}")
    return median(times)


def main() -> None:
    classic, wide = load_world("classic"), wide_room()
    moves = list(play(classic, games=50))

    def replans(name: Callable[[int], str], count: int) -> list[Callable[[], object]]:
        """A world under a new name has a planner with empty caches."""
        copies = {name(n): replace(classic, name=name(n)) for n in range(count)}
        states = [state for state, _ in moves[:count]]
        return [partial(plan, copies[name(n)], s.situation, s.code_progress) for n, s in enumerate(states)]

    measure("classic: replan after each action of 50 games", replans(lambda n: "shared", len(moves)))
    cold = measure("classic: replan with empty caches", replans(lambda n: f"cold-{n}", 500))
    measure("classic: one step of the rules", [partial(HUNT.step, *move, 0) for move in moves])
    large = measure(
        "80x20 room, code of 80: plan with empty caches",
        [partial(plan, replace(wide, name=f"wide-{n}"), wide.start) for n in range(5)],
    )
    sys.exit(cold > 5 or large > 1000)


if __name__ == "__main__":
    main()
