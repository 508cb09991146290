"""The contract suite: what the platform relies on in every task's rules."""

import asyncio
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from random import Random

from give._bench import Bench, system_class
from give._contract.checks import ContractError, check_replay, check_summary, clause
from give._contract.playing import Policy, Script, play, random_policy, transcript
from give._contract.process import transcripts_elsewhere
from give._contract.shares import check_names, check_shares
from give._logged import Config, as_stored
from give._seat_system import SeatSystem
from give._system import System
from give_plugins.registry import task_spec
from give_schemas.base import Role
from give_schemas.episode import Limits

__all__ = ["ContractError", "check_task"]

SAME = "the same seed gives the same episode"
ENDS = "every episode ends"


def check_task(
    task: str,
    config: Config = None,
    *,
    hidden: Mapping[Role, Collection[str]] | None = None,
    policy: Policy | None = None,
    episodes: int = 3,
    seconds: float = Limits().seconds,
    must_finish: bool = True,
    other_process: bool = True,
) -> None:
    """Play episodes of a task, and raise `ContractError` if its rules break the platform's contract.

    The same seed must give the same episode, replay must equal play, each seat must see only its share, and
    every episode must end. The seats stay idle in one episode. They send random commands in `episodes` more,
    and as many are played by `policy` and by the first baseline, if that can hold every seat.

    Args:
        task: The name of an installed or `registered` task.
        config: The task's config, or a dict of its fields.
        hidden: For each seat, what it must never be told: a field anywhere (`gold`), a field of its view
            (`view.target`) or of an event (`round_began.target`), or a whole event (`marked.*`).
        policy: `policy(engine, seat, random)` returns the seat's next command, or None to pass. Give one if
            neither the baseline nor random commands reach the end.
        episodes: How many seeds to try.
        seconds: The episodes' time limit.
        must_finish: Whether the rules must end at least one episode before the time limit.
        other_process: Whether to repeat the episodes in a new process, where sets have another order.
    """
    if episodes < 1:
        raise ValueError("episodes must be at least 1")
    config = as_stored(task, config)
    scripts = list(_scripts(task, config, policy, episodes, seconds))
    played = []
    for script in scripts:
        with clause(SAME, script):
            played.append(transcript(script))
            _compare(
                script.events, [line for line in played[-1] if line.startswith("event ")], "played again"
            )
            _compare(played[-1], transcript(script), "played again")
        with clause("replay equals play", script):
            check_replay(script)
        with clause("each seat sees only its share", script):
            check_shares(script, hidden or {})
        with clause("every episode can be summarised", script):
            check_summary(script)
    check_names(scripts, hidden or {})
    if must_finish and not any(script.finished for script in scripts):
        raise ContractError(
            f"the task {task} breaks the rule that {ENDS}: "
            f"none of {len(scripts)} was won, lost or completed. "
            "Give a `policy` that plays to the end, or `must_finish=False` if only the time limit ends one."
        )
    if other_process:
        for script, here, there in zip(scripts, played, transcripts_elsewhere(scripts), strict=True):
            with clause(SAME, script):
                _compare(here, there, "played in another process, where `hash` and the order of sets differ")


def _scripts(
    task: str, config: Config, policy: Policy | None, episodes: int, seconds: float
) -> Iterator[Script]:
    systems = _baseline_in_every_seat(task)
    for n in range(episodes):
        # Long enough not to turn up in a view by chance.
        seed = Random(n).randrange(10**9, 2**31)
        policies: dict[str, Policy] = {"idle seats": lambda *_: None} if n == 0 else {}
        policies |= {"random commands": random_policy} | ({"the policy": policy} if policy else {})
        for players, each in policies.items():
            script = Script(task, config, seed, seconds, players)
            with clause(ENDS, script):
                play(script, each)
            yield script
        if systems:
            script = Script(task, config, seed, seconds, "the first baseline")
            with clause(ENDS, script):
                bench = _run(script, systems)
                script.steps = bench.steps
                script.keep(bench.events)
            with clause(SAME, script):
                if _run(script, systems).steps != bench.steps:
                    raise ContractError("the baseline acted otherwise the second time. Use `self.random`")
            yield script


def _baseline_in_every_seat(task: str) -> dict[Role, type[System]]:
    spec = task_spec(task)
    if not spec.baselines:
        return {}
    system = system_class(task, next(iter(spec.baselines)))
    fits = issubclass(system, SeatSystem) or all(seat.default == "system" for seat in spec.seats)
    if fits:
        system.prepare()
    return {seat.name: system for seat in spec.seats if fits}


def _run(script: Script, systems: Mapping[Role, type[System]]) -> Bench:
    bench = Bench(script.task, systems, script.config, seed=script.seed, seconds=script.seconds)
    with ThreadPoolExecutor(1) as thread:  # The caller may be inside an event loop, as in a notebook.
        return thread.submit(asyncio.run, bench.run()).result()


def _compare(first: list[str], second: list[str], how: str) -> None:
    for one, other in zip([*first, "nothing"], [*second, "nothing"], strict=False):
        if one != other:
            raise ContractError(f"it gave {one:.300}, but {other:.300} when {how}")
