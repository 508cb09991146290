"""Plays the baselines against the simulated players, with no platform, and checks the targets.

python benchmarks/players.py [--games 100] [--generated 100]
"""

import argparse
import asyncio
import pkgutil
import sys
import time

from give import NlgSystem
from give.testing import Game, load_world
from give_agents import BASELINES, PLAYERS
from give_tasks.hunt.generate import generate

DIFFICULTIES = ("easy", "medium", "hard")


class Silent(NlgSystem):
    pass


def timed(player):
    class Timed(player):
        seconds = 0.0

        async def decide(self, view):
            start = time.process_time()
            decision = await super().decide(view)
            Timed.seconds += time.process_time() - start
            return decision

    return Timed


async def play(system, player, worlds):
    """Return the share of games won, the mean instructions of those, and the unparsed instructions."""
    won, unparsed = [], 0
    for seed, world in enumerate(worlds):
        async with Game(system, world, seed=seed) as game:
            if await game.play(player) == "won":
                won.append(len(game.instructions))
        unparsed += len(game.unparsed)
    return len(won) / len(worlds), sum(won) / len(won) if won else float("nan"), unparsed


async def main(games, generated):
    groups = {name: [load_world(name)] * games for name in ("classic", "gallery", "maze")}
    groups["generated"] = [generate(seed, 2 + seed % 5, DIFFICULTIES[seed % 3]) for seed in range(generated)]
    baselines = {name: pkgutil.resolve_name(spec) for name, spec in BASELINES.items()}
    systems = {name: each for name, each in baselines.items() if each.task == "hunt"} | {"silent": Silent}
    missed = []
    print("world      player   system     won  instructions  unparsed  ms deciding a game")
    for group, worlds in groups.items():
        wins, said = {}, {}
        for kind, spec in PLAYERS.items():
            for name, system in systems.items():
                player = timed(pkgutil.resolve_name(spec))
                wins[kind, name], said[kind, name], unparsed = await play(system, player, worlds)
                print(
                    f"{group:10} {kind:8} {name:8} {wins[kind, name]:5.0%} {said[kind, name]:13.1f}"
                    f" {unparsed:9} {1000 * player.seconds / len(worlds):19.1f}",
                    flush=True,
                )
        targets = {
            "landmark wins 95%": wins["careful", "landmark"] >= 0.95,
            "half the instructions": said["careful", "landmark"] <= said["careful", "stepwise"] / 2,
            "silence wins nothing": not any(wins[kind, "silent"] for kind in PLAYERS),
        }
        missed += [f"{group}: {target}" for target, met in targets.items() if not met]
    return f"Missed: {'; '.join(missed)}" if missed else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="in each built-in world")
    parser.add_argument("--generated", type=int, default=100, help="worlds, with one game in each")
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
