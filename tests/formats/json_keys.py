"""The keys that each command prints with `--json`, found by running it on the data of 0.1.0."""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from give_analysis import prolific_payments
from give_cli.main import app
from tests.formats import releases
from tests.support.prolific import TOKEN, mock_prolific
from tests.support.throwaway import free_port
from tests.support.wheel import ROOT

LINES = """
task list
task new riddle --out riddle
world check classic
world plan classic
simulate --system landmark --world annex.world --games 1
simulate --scenarios {examples}/bookings/scenarios.yaml --trials 1 --system {examples}/bookings/desk.py:Desk
task run cowrite --limit 1 --rounds 2
task run language --limit 1 --lesson demo
task run dialog --input {examples}/bookings/scenarios.yaml --limit 1 --trials 1 --system reflective
task run entailment --input pairs.tsv
rte write Run1
rte check Run1 --pairs pairs.tsv
rte score Run1 --gold pairs.tsv
bench --games 1 --seconds 1
study check hunt.yaml
study rehearse rating.yaml --participants 2
study power --rates 0.5 0.7
study apply paid.yaml --draft
study pilot paid
study launch paid
study list
study show hunt
study prolific token paid
study prolific draft paid --reward 1 --minutes 5 --places 2 --description Test
study prolific publish paid --agree 2.67
study prolific status paid --submissions
study prolific pay paid --list approve --agree 0
study prolific settle paid PAYMENT paid
study prolific pause paid
study pause paid
study close paid
study paid hunt paid.csv --list approve
study approve hunt script-1 --reason Fine
study reject hunt script-1 --reason Careless
study exclude hunt script-1 --reason Careless
study undecide hunt script-1
study judge rating tests.formats.people:Kind --name kind
study import-ratings rating ratings.csv --name earlier
study remove-ratings rating earlier
report --study hunt
export --study hunt --out results
study erase hunt script-3
system add mine
system check {server}
system list
system revoke mine
account add ann
account link ann
account work organiser
account transfer organiser ann
account disable organiser
account remove organiser
account remove-challenge shield
account list
dead-letters list
dead-letters replay
""".strip().splitlines()
FILES = {
    "pairs.tsv": "text\thypothesis\tlabel\nCats purr.\tCats purr.\tYES\nCats purr.\tIt rains.\tUNKNOWN\n",
    "paid.yaml": "{id: paid, title: P, systems: [a], worlds: [maze], recruitment: {platform: prolific}}",
    "paid.csv": "script-0\n",
    "ratings.csv": "item,rater,score\ni1,r1,3\n",
}


def paths(value, prefix=""):
    """Every key with its parents, as in `systems.landmark.games`. A list's items share one path."""
    if isinstance(value, dict):
        return {
            path for key, part in value.items() for path in (prefix + key, *paths(part, f"{prefix}{key}."))
        }
    return {path for part in value for path in paths(part, prefix)} if isinstance(value, list) else set()


def run(line, **names):
    with redirect_stdout(out := io.StringIO()), suppress(SystemExit):
        app([*shlex.split(line.format(**names)), "--json"])
    return sorted(paths(json.loads(out.getvalue())))


def collect():
    """Run the commands in a process of its own, since commands change signals, logging and event loops."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIVE_")}
    done = subprocess.run([sys.executable, "-m", __name__], cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout)


def main():
    port = free_port()
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(shutil.copytree(releases.RELEASES[0], folder, dirs_exist_ok=True)),
        pytest.MonkeyPatch.context() as patch,
        mock_prolific(patch),
        subprocess.Popen(
            [sys.executable, ROOT / "examples/dialport/server.py", str(port)], stdout=subprocess.DEVNULL
        ) as server,
    ):
        patch.setenv("GIVE_PUBLIC_URL", "https://give.example")
        patch.setattr(sys, "stdin", io.StringIO(TOKEN))
        patch.setattr(prolific_payments, "settle", AsyncMock())  # The command prints only its own verdict.
        (data := Path(".give")).mkdir()
        releases.unpack_database(releases.RELEASES[0], data)
        for name, text in FILES.items():
            Path(name).write_text(text)
        names = {"examples": ROOT / "examples", "server": f"http://127.0.0.1:{port}"}
        try:
            found = {line: run(line, **names) for line in LINES}
        finally:
            server.terminate()
    print(json.dumps(found))


if __name__ == "__main__":
    main()
