"""Builds the manual's site, which the console serves."""

import hashlib
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
STAMP = ROOT / "services/console/give_console/manual/.sources"
REQUIREMENTS = ["zensical>=0.1.6,<0.2", "mkdocstrings-python>=1.16"]


def fingerprint() -> str:
    files = sorted(path for path in (ROOT / "docs").rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in (ROOT / "mkdocs.yml", *files))).hexdigest()


def up_to_date() -> bool:
    return STAMP.exists() and STAMP.read_text() == fingerprint()


def build() -> None:
    """Build the site. A broken link is an error."""
    command = [sys.executable, "-m", "zensical", "build", "--strict", "--clean"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"The manual could not be built:\n{result.stderr}{result.stdout}")
    STAMP.write_text(fingerprint())


if __name__ == "__main__":
    build()
