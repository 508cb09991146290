"""One set of servers for a whole test run, however many processes the run has.

The first process to ask starts a keeper. The keeper holds the servers until the run's folder or its
main process is gone, so they are cleaned up even when pytest is killed.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path

import psutil
from filelock import FileLock

from tests.support.servers import Servers, exit_on_signals, provide
from tests.support.throwaway import Unavailable


def acquire(folder: Path, owner: int, named: dict[str, str]) -> Servers:
    """The servers of the run that has this folder and whose main process is `owner`."""
    result, log = folder / "servers.json", folder / "keeper.log"
    with FileLock(folder / "lock"):
        if not result.exists():
            with log.open("wb") as output:
                keeper = subprocess.Popen(
                    [sys.executable, "-m", __name__, str(folder), str(owner)],
                    cwd=Path(__file__).parents[2],
                    env=os.environ | named,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )
            (folder / "pid").write_text(str(keeper.pid))
            while not result.exists():
                if keeper.poll() is not None:
                    raise RuntimeError(f"The servers' keeper failed:\n{log.read_text()}")
                time.sleep(0.05)
    answer = json.loads(result.read_text())
    if "unavailable" in answer:
        raise Unavailable(answer["unavailable"])
    return Servers(**answer)


def release(folder: Path) -> None:
    """End the run, and wait until its servers are gone."""
    try:
        keepers = [psutil.Process(int((folder / "pid").read_text()))]
    except (FileNotFoundError, psutil.NoSuchProcess):
        keepers = []
    shutil.rmtree(folder, ignore_errors=True)
    psutil.wait_procs(keepers, timeout=60)


def _keep(folder: Path, owner: psutil.Process) -> None:
    def answer_and_wait(answer: dict[str, str]) -> None:
        draft = folder / "draft.json"
        draft.write_text(json.dumps(answer))
        draft.rename(folder / "servers.json")
        while folder.exists() and owner.is_running() and owner.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)

    exit_on_signals()
    try:
        with provide(os.environ) as servers:
            answer_and_wait(asdict(servers))
    except Unavailable as error:
        answer_and_wait({"unavailable": str(error)})
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _keep(Path(sys.argv[1]), psutil.Process(int(sys.argv[2])))
