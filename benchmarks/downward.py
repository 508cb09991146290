"""Running Fast Downward, from the package `up-fast-downward`, on a world's PDDL."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from give_schemas.hunt import Move, Press, Take, Turn, World
from give_tasks.hunt import pddl
from give_tasks.hunt.planner import Plan

PACKAGE = find_spec("up_fast_downward")
OPTIMAL = "astar(blind())"
GREEDY = "lazy_greedy([ff()], preferred=[ff()])"

_UNSOLVABLE = (10, 11)
_OUT_OF_TIME_OR_MEMORY = (20, 21, 22, 23, 24)


class GaveUpError(Exception):
    """The planner ran out of time or memory."""


def solve(world: World, allow_backward: bool = True, search: str = OPTIMAL, seconds: int = 60) -> Plan | None:
    """Its plan in our actions, or None if it proves that there is none."""
    assert PACKAGE and PACKAGE.origin, "pip install up-fast-downward"
    driver = Path(PACKAGE.origin).with_name("downward") / "fast-downward.py"
    limits = ["--overall-time-limit", str(seconds), "--overall-memory-limit", "2G"]
    with TemporaryDirectory() as folder:
        Path(folder, "domain.pddl").write_text(pddl.DOMAIN)
        Path(folder, "problem.pddl").write_text(pddl.problem(world, allow_backward))
        command = [sys.executable, str(driver), *limits, "domain.pddl", "problem.pddl", "--search", search]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode in _UNSOLVABLE:
            return None
        if done.returncode in _OUT_OF_TIME_OR_MEMORY:
            raise GaveUpError
        if done.returncode:
            raise RuntimeError(done.stdout[-2000:] + done.stderr)
        lines = Path(folder, "sas_plan").read_text().splitlines()
    return tuple(_action(*line.strip("()").split()) for line in lines if line.startswith("("))


def _action(name: str, first: str, *_: str) -> Move | Turn | Press | Take:
    match name:
        case "forward" | "backward":
            return Move(name)
        case "left" | "right":
            return Turn(name)
    return Take() if name == "take" else Press(first)
