"""Plays `careful` with givers that were written without it, and with each of them turned into a liar.

python -m benchmarks.givers [--games 4]
"""

import argparse
import asyncio
import re
import sys
from importlib import import_module

from give.testing import Game
from give_agents.players import Careful

NAMES = ("friend", "tour", "texter", "coach", "butler")
LIES = {"left": "right", "right": "left", "red": "green", "green": "blue", "blue": "red"}
WORLDS = ("classic", "gallery", "maze")


def lying(giver):
    """Swap left and right, and name the wrong colours, in all that a giver says."""

    class Liar(giver):
        async def send(self, text, *more, **options):
            text = re.sub(r"\w+", lambda word: LIES.get(word[0].lower(), word[0]), text)
            await super().send(text, *more, **options)

    return Liar


async def play(giver, games):
    """Return the games won, and the share of instructions that were unparsed."""
    won = unparsed = said = 0
    for world in WORLDS:
        for seed in range(games):
            async with Game(giver, world, seed=seed) as game:
                won += await game.play(Careful) == "won"
            unparsed, said = unparsed + len(game.unparsed), said + len(game.instructions)
    return won, unparsed / said


async def main(games):
    total, missed = games * len(WORLDS), []
    print(f"giver    won of {total}  unparsed  won when lying")
    for name in NAMES:
        giver = getattr(import_module(f"benchmarks.givers.{name}"), name.title())
        (won, unparsed), (by_lying, _) = await play(giver, games), await play(lying(giver), games)
        print(f"{name:8} {won:9} {unparsed:9.1%} {by_lying:15}", flush=True)
        missed += [name] * (won < 0.9 * total or by_lying > 0.1 * total)
    return f"Missed: {', '.join(missed)}" if missed else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4, help="in each world")
    sys.exit(asyncio.run(main(parser.parse_args().games)))
