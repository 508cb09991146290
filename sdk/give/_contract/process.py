"""Plays scripts again in a new process, as another replica of the world service would."""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

import msgspec

from give._contract.checks import ContractError
from give._contract.playing import Script, transcript
from give_plugins.registry import registered, task_spec
from give_schemas.errors import UserError

TIMEOUT_SECONDS = 600


def transcripts_elsewhere(scripts: Sequence[Script]) -> list[list[str]]:
    """Return each script's transcript, made by a process with another hash seed."""
    task = scripts[0].task
    try:
        given = pickle.dumps((task_spec(task), scripts))
    except (pickle.PicklingError, AttributeError) as error:
        raise UserError(f"no other process can import the task {task}: pass other_process=False") from error
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    done = subprocess.run(
        [sys.executable, "-c", f"from {__name__} import main; main()"],
        input=given,
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
        timeout=TIMEOUT_SECONDS,
        check=False,
    )
    if done.returncode:
        output = done.stderr.decode(errors="replace")[-2_000:]
        raise ContractError(f"the task {task} failed in another process:\n{output}")
    return msgspec.json.decode(done.stdout, type=list[list[str]])


def main() -> None:
    with redirect_stdout(sys.stderr):  # The rules may print.
        spec, scripts = pickle.load(sys.stdin.buffer)
        with registered(spec):
            transcripts = [transcript(script) for script in scripts]
    sys.stdout.buffer.write(msgspec.json.encode(transcripts))
