"""How long `give report --html` takes, as a whole command, on made-up studies of 5 systems and 3 worlds.

Run `python benchmarks/report.py`. It exits with 1 if 1,143 games take over 10 s, or
11,430 over 60 s or 1 GB.
"""

import asyncio
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from give_runtime.settings import Settings
from give_store.database import open_database

SYSTEMS = {"ash": 0.75, "birch": 0.7, "cedar": 0.55, "elm": 0.4, "fir": 0.35}
WORLDS = ("classic", "gallery", "maze")
LIMITS = {1_143: 10, 11_430: 60}
"""Seconds, by the number of games."""
MAX_MEGABYTES = 1000


async def fill(folder: Path, games: int) -> None:
    from tests.support.studies import build_study

    async with open_database(Settings.from_environment(folder)) as db:
        await build_study(db, games=games, systems=SYSTEMS, worlds=WORLDS, events=False, scripts=6)


def measure(folder: Path) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    command = [sys.executable, "-m", "give_cli", "report", "--data", folder, "--html", folder / "report.html"]
    start = perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The report failed.")
    return perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    for name in ("GIVE_AMQP_URL", "GIVE_REDIS_URL", "GIVE_DATABASE_URL"):
        os.environ.pop(name, None)  # Made-up games must never reach a real installation.
    missed = False
    for games, limit in LIMITS.items():
        with TemporaryDirectory() as folder:
            asyncio.run(fill(Path(folder), games))
            seconds, megabytes = measure(Path(folder))
        print(
            f"{games:>6,} games: {seconds:.1f} s (limit {limit}), {megabytes:.0f} MB (limit {MAX_MEGABYTES})"
        )
        missed |= seconds > limit or megabytes > MAX_MEGABYTES
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
