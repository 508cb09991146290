"""Time and memory of `give report --html` and `give export`, on a made-up study of 5 systems and 3 worlds.

Run `python benchmarks/report.py [GAMES ...]`. Each game has its own participant, with all questionnaires
answered, and only its first event. 500,000 games need 12 GB of disk. It exits with 1 above 500 MB.
"""

import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from give_runtime.settings import Settings
from give_store.database import open_database

SYSTEMS = {"ash": 0.75, "birch": 0.7, "cedar": 0.55, "elm": 0.4, "fir": 0.35}
WORLDS = ("classic", "gallery", "maze")
MADE = 1_000
"""So many games are made up. The others are copies with new ids."""
MAX_MEGABYTES = 500


async def fill(folder: Path) -> None:
    from tests.support.studies import build_study

    async with open_database(Settings.from_environment(folder)) as db:
        await build_study(db, games=MADE, systems=SYSTEMS, worlds=WORLDS, events=False, scripts=6)


def multiply(folder: Path, times: int) -> None:
    with closing(sqlite3.connect(folder / "give.db", isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("CREATE TEMP TABLE copies (suffix)")
        db.executemany("INSERT INTO copies VALUES (?)", [(f"{n:04}",) for n in range(1, times)])
        for table in ("participations", "answers", "episodes", "events", "summaries"):
            names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            ids = ("id", "participation", "episode")
            columns = ", ".join(f'"{name}"' + " || suffix" * (name in ids) for name in names)
            db.execute(f"INSERT INTO {table} SELECT {columns} FROM {table} CROSS JOIN copies")


def measure(folder: Path, *words: str | Path) -> tuple[float, float]:
    """Run a command, and return its seconds and peak megabytes."""
    start = perf_counter()
    command = [sys.executable, "-m", "give_cli", *words, "--data", folder]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"`give {words[0]}` failed.")
    return perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    for name in ("GIVE_AMQP_URL", "GIVE_REDIS_URL", "GIVE_DATABASE_URL"):
        os.environ.pop(name, None)  # Made-up games must never reach a real installation.
    most = 0.0
    for times in [max(1, int(games) // MADE) for games in sys.argv[1:] or (1_000, 10_000, 50_000)]:
        with TemporaryDirectory() as name:
            asyncio.run(fill(folder := Path(name)))
            multiply(folder, times)
            for words in (("report", "--html", folder / "report.html"), ("export", "--out", folder / "out")):
                seconds, megabytes = measure(folder, *words)
                print(
                    f"{times * MADE:>7,} games, {words[0]}: {seconds:.1f} s, {megabytes:.0f} MB", flush=True
                )
                most = max(most, megabytes)
    return int(most > MAX_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
