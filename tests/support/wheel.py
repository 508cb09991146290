"""The platform as its users get it: a wheel, installed in an environment of its own."""

import os
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class InstalledWheel:
    wheel: Path
    programs: Path
    """The environment's `bin` folder. It has no development tools, and cannot import the checkout."""

    @property
    def give(self) -> Path:
        return self.programs / "give"

    @property
    def python(self) -> Path:
        return self.programs / "python"

    def env(self) -> dict[str, str]:
        """Variables for running these programs, with nothing else on PATH: no Node.js, no other `give`."""
        kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        return kept | {"PATH": str(self.programs), "VIRTUAL_ENV": str(self.programs.parent)}


def install(folder: Path) -> InstalledWheel:
    """Build and install in `folder`, unless another process of this run has done so."""
    venv, done = folder / "venv", folder / "done"
    with FileLock(folder.with_suffix(".lock")):
        if not done.exists():
            # By way of the source archive, which tests that too and leaves the checkout's pages alone.
            uv("build", "--no-build-isolation", "--python", sys.executable, "--out-dir", folder, ROOT)
            uv("venv", "--clear", "--python", sys.executable, venv)
            pins = ("--constraints", ROOT / "constraints.txt")
            command = ("pip", "install", "--python", venv, *pins, *folder.glob("*.whl"))
            try:
                # Installing the development tools has usually left every dependency in uv's cache.
                uv(*command, "--offline")
            except RuntimeError:
                uv(*command)
            _share_bytecode(venv)
            done.touch()
    [wheel] = folder.glob("*.whl")
    return InstalledWheel(wheel, venv / "bin")


def _share_bytecode(venv: Path) -> None:
    """Spares every process compiling the same libraries again. Python ignores a file that is out of date."""
    ours, [theirs] = Path(sysconfig.get_path("purelib")), venv.glob("lib/*/site-packages")
    for compiled in ours.rglob("__pycache__/*.pyc"):
        copy = theirs / compiled.relative_to(ours)
        if copy.parent.parent.is_dir():
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(compiled, copy)


def uv(*arguments: object) -> None:
    words = [str(argument) for argument in arguments]
    result = subprocess.run([sys.executable, "-m", "uv", *words], capture_output=True, text=True)
    if result.returncode:
        raise RuntimeError(f"`uv {' '.join(words)}` failed:\n{result.stdout}{result.stderr}")
