"""With a limit on the size of files, a command names what it cannot write, and destroys nothing."""

import os
import resource
import sqlite3
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import version

import pytest

from give_cli import report
from give_cli.task.run import Options, run_task
from give_cli.task.spool import open_spool
from give_core.inputs import Item
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store.database import naming_storage_failures, open_database
from give_store.runs import create_run
from give_tasks.entailment.inputs import EntailmentInputs
from give_tasks.entailment.rte import command as rte
from give_tasks.hunt.commands import world

GIVE = (sys.executable, "-B", "-m", "give_cli")


@pytest.fixture(autouse=True)
def no_bytecode(monkeypatch):
    """Under a limit, Python would cache a truncated module."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)


@contextmanager
def limited(size):
    """As `ulimit -f` does."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_report_and_a_run_file_are_written_whole_or_not_at_all(tmp_path, monkeypatch):
    def limit_writes(module):
        """The database must be read first, and SQLite needs files for that."""
        write = module.write_file

        def limited_write(*arguments, **options):
            with limited(10):
                write(*arguments, **options)

        monkeypatch.setattr(module, "write_file", limited_write)

    data, out = tmp_path / "data", tmp_path / "out"
    run_task(EntailmentInputs(), Options(data=data, limit=5))
    out.mkdir()
    (html := out / "report.html").write_text("the earlier report")
    limit_writes(report)
    limit_writes(rte)
    with pytest.raises(UserError, match=f"cannot write {html}: File too large"):
        report.report(html=html, data=data)
    with pytest.raises(UserError, match=f"cannot write {out / 'mine1'}: File too large"):
        rte.write(out / "mine1", data=data)
    assert list(out.iterdir()) == [html] and html.read_text() == "the earlier report"


def test_a_world_tool_keeps_the_earlier_file(tmp_path):
    (domain := tmp_path / "domain.pddl").write_text("earlier")
    with pytest.raises(UserError, match=f"cannot write {domain}: File too large"), limited(10):
        world.pddl("classic", out=tmp_path, force=True)
    assert list(tmp_path.iterdir()) == [domain] and domain.read_text() == "earlier"


async def test_a_database_that_cannot_grow_is_named(tmp_path):
    with pytest.raises(UserError, match=f"cannot write the database {tmp_path / 'give.db'}: "):
        async with open_database(Settings(data=tmp_path)) as db:
            with limited(1 << 20):
                await create_run(db, "hunt", "careful", 0, "x" * (2 << 20))


def test_a_spool_that_cannot_grow_is_named():
    with (
        pytest.raises(UserError, match="cannot write the run's temporary file"),
        limited(1 << 20),
        open_spool() as spool,
    ):
        spool.fill((Item(str(n), "x" * 10_000) for n in range(1_000)), "items")


def test_a_mistake_in_a_query_is_not_blamed_on_the_disk():
    with pytest.raises(sqlite3.OperationalError), naming_storage_failures("it"):
        sqlite3.connect(":memory:").execute("SELECT * FROM nothing")


def test_output_that_cannot_be_written_is_one_line(tmp_path):
    with (tmp_path / "out").open("wb") as out, limited(10):
        done = subprocess.run(
            [*GIVE, "world", "check", "classic"], stdout=out, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr) == (1, "give: cannot write the output: File too large\n")


def test_no_module_is_cached_under_a_limit(tmp_path):
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    (tmp_path / "large.py").write_text(f"TEXT = {'x' * (2 << 20)!r}")
    with limited(1 << 20):
        subprocess.run([sys.executable, "-c", "import give_cli, large"], cwd=tmp_path, env=env, check=True)
    assert not (tmp_path / "__pycache__").exists()


def test_the_command_knows_its_version():
    assert subprocess.check_output([*GIVE, "--version"], text=True).strip() == version("give-platform")
