"""The SDK is small, and works in an environment that has neither the platform nor Node.js."""

import subprocess
import sys

import pytest

from tests.support.wheel import ROOT, InstalledWheel, uv

PLAY = """
import asyncio, importlib.util
from give import NlgSystem
from give.testing import Bench
from reference_game.systems import Rows

assert not importlib.util.find_spec("give_cli")
bench = Bench("reference", {"director": Rows, "matcher": Rows}, {"repetitions": 1})
asyncio.run(bench.run())
print(bench.outcome)
"""


@pytest.mark.slow
def test_the_sdk_is_small_plays_a_plug_in_and_has_the_worker(tmp_path):
    venv = tmp_path / "venv"
    for source in ("sdk", "examples/reference-game"):
        uv(
            "build",
            "--wheel",
            "--no-build-isolation",
            "--python",
            sys.executable,
            "-o",
            tmp_path,
            ROOT / source,
        )
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, "--constraints", ROOT / "constraints.txt", *tmp_path.glob("*.whl"))
    assert sum(file.lstat().st_size for file in venv.rglob("*")) < 15e6
    sdk = InstalledWheel(next(tmp_path.glob("give_sdk*.whl")), venv / "bin")

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=sdk.env(), capture_output=True, text=True)
        return done.stdout + done.stderr

    assert run(sdk.python, "-c", PLAY) == "completed\n"
    assert "--token" in run(sdk.give, "worker", "--help")
    assert "install give-platform" in run(sdk.give, "serve", "all")
