"""Our planner beside Fast Downward. Run `python benchmarks/planner_vs_downward.py [SECONDS]`.

Fast Downward has SECONDS (60) for each run. Its times include starting it and translating the PDDL; ours are
with empty caches. It exits with 1 if an optimal plan of Fast Downward's differs from ours in length.
"""

import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import get_args

import downward
from planner import wide_room

from give_tasks.hunt.generate import Difficulty, generate
from give_tasks.hunt.planner import Plan, plan
from give_tasks.hunt.worlds import evaluation_worlds, load_world


def timed(solve: Callable[[], Plan | None]) -> tuple[int | None, str]:
    """The plan's length (None if the planner gave up), and a cell of the table."""
    began = perf_counter()
    try:
        length = len(solve() or ())
    except downward.GaveUpError:
        length = None
    return length, f"{'gave up' if length is None else length:>10} {perf_counter() - began:8.3f} s"


def main(seconds: int = 60) -> None:
    cases = [(load_world(name), backward) for name in evaluation_worlds() for backward in (True, False)]
    cases += [(generate(1, size, level), True) for level in get_args(Difficulty) for size in (2, 4, 12)]
    cases.append((wide_room(), True))
    print(f"{'actions, time':<24}{'ours':>21}{'Downward, optimal':>21}{'Downward, greedy':>21}")
    agreed = differed = 0
    for world, backward in cases:
        ours, our_cell = timed(partial(plan, world, world.start, allow_backward=backward))
        theirs, their_cell = timed(partial(downward.solve, world, backward, downward.OPTIMAL, seconds))
        _, greedy_cell = timed(partial(downward.solve, world, backward, downward.GREEDY, seconds))
        label = world.name if backward else f"{world.name}, no backward"
        print(f"{label:<24}{our_cell}{their_cell}{greedy_cell}", flush=True)
        agreed += theirs == ours
        differed += theirs not in (ours, None)
    print(f"Of {len(cases)} optimal lengths, {agreed} agree and {differed} differ.")
    sys.exit(differed > 0 or not agreed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
