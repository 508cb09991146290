"""Break a throwaway platform while games are in progress, and check that nothing is lost."""

import argparse
import json
import sys
import tempfile
import time
from fnmatch import fnmatch
from pathlib import Path
from random import Random

import uvloop

from tests.faults.faults import FAULTS
from tests.faults.report import as_text, judge, passed
from tests.faults.run import fault_run
from tests.support.servers import exit_on_signals
from tests.support.throwaway import Unavailable


async def _run(folder, names, seed, games):
    began = time.monotonic()
    async with fault_run(folder, names, seed, games) as run:
        return {"seed": seed, "seconds": round(time.monotonic() - began)} | await judge(run)


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.faults", description=__doc__, epilog=f"Faults: {', '.join(FAULTS)}."
    )
    parser.add_argument("--seed", type=int, default=1, help="decides the order, the victims and the players")
    parser.add_argument("--games", type=int, default=200, help="games in progress, from 2 to 2,000")
    parser.add_argument(
        "--only", nargs="+", default=["*"], metavar="FAULT", help="names, or such as 'kill-*'"
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    options = parser.parse_args()
    if not 2 <= options.games <= 2_000:
        parser.error("--games must be from 2 to 2,000")
    for pattern in options.only:
        if not any(fnmatch(name, pattern) for name in FAULTS):
            parser.error(f"no fault is called {pattern}. There are: {', '.join(FAULTS)}")
    names = [name for name in FAULTS if any(fnmatch(name, pattern) for pattern in options.only)]
    Random(options.seed).shuffle(names)
    exit_on_signals()
    folder = Path(tempfile.mkdtemp(prefix="give-faults-"))
    print(f"The processes' logs and the report are kept in {folder}.", file=sys.stderr)
    try:
        report = uvloop.run(_run(folder, names, options.seed, options.games))
    except Unavailable as error:
        return f"Cannot run: {error}"
    (folder / "report.json").write_text(text := json.dumps(report, indent=1))
    print(text if options.json else as_text(report))
    return int(not passed(report))


sys.exit(main())
