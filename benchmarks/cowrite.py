"""Runs `keywords` over a synthetic file the size of ROCStories, and checks its speed and its memory.

python benchmarks/cowrite.py [--stories 52665]

It runs the command as a user would, in the form that the GIVE_*_URL variables choose.
"""

import argparse
import csv
import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

TARGET = 100
"""Stories a second, from the command's start to its end."""
MOST_GROWTH = 1.15
"""The peak of memory in the whole run, over that in its first quarter."""


def write_stories(path, count):
    """Five sentences each, of 5 to 13 made-up words."""
    random = Random(0)
    syllables = [a + b for a in "bdfgklmnprst" for b in "aeiou"]
    words = ["".join(random.choices(syllables, k=random.randint(1, 3))) for _ in range(30_000)]
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["storyid", "storytitle", *(f"sentence{n}" for n in range(1, 6))])
        for number in range(count):
            sentences = (" ".join(random.choices(words, k=random.randint(5, 13))) for _ in range(5))
            rows.writerow([f"s{number}", "Untitled", *(f"{each.capitalize()}." for each in sentences)])


def measure(folder):
    """The command's result, its seconds, its CPU seconds with its worker's, and their memory over time."""
    options = ["--input", folder / "stories.csv", "--data", folder / "data", "--seed", "1", "--json"]
    command = [sys.executable, "-m", "give_cli", "task", "run", "cowrite", "--system", "keywords", *options]
    start, cpu, memory = time.monotonic(), {}, []
    with (folder / "result.json").open("wb") as output:
        run = psutil.Popen(command, stdout=output)
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [run, *run.children()]
                memory.append(sum(each.memory_info().rss for each in family) / 1e6)
                cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
            time.sleep(0.25)
    if run.returncode:
        raise subprocess.CalledProcessError(run.returncode, command)
    result = json.loads((folder / "result.json").read_text())
    return result, time.monotonic() - start, sum(cpu.values()), memory


def main(stories):
    with TemporaryDirectory(prefix="give-cowrite-") as name:
        write_stories(Path(name, "stories.csv"), stories)
        result, seconds, cpu, memory = measure(Path(name))
    peaks = [max(memory[: len(memory) * quarter // 4]) for quarter in (1, 2, 3, 4)]
    rate = result["episodes"] / seconds
    print(f"{result['episodes']:,} stories in {seconds:.1f} s: {rate:.0f} a second")
    print(f"CPU, with the worker's: {1000 * cpu / stories:.1f} ms a story")
    print(f"Peak memory by each quarter's end, with the worker's: {', '.join(f'{p:.0f}' for p in peaks)} MB")
    targets = {
        "every story played": result["episodes"] == stories and not result["failures"],
        f"{TARGET} stories a second": rate >= TARGET,
        "bounded memory": peaks[-1] <= MOST_GROWTH * peaks[0],
    }
    missed = [target for target, met in targets.items() if not met]
    return f"Missed: {'; '.join(missed)}" if missed else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stories", type=int, default=52_665)
    sys.exit(main(**vars(parser.parse_args())))
