"""A run file goes into the log as a system, and comes out again."""

import asyncio

import pytest

from give_cli.main import app
from give_runtime.settings import Settings
from give_schemas.entailment import Response, Run
from give_schemas.errors import UserError
from give_store.database import open_database
from give_store.tables import episodes
from give_tasks.entailment.files import sample_pairs, write_run
from give_tasks.entailment.inputs import EntailmentInputs
from tests.support.task_sessions import play


async def test_a_played_run_file_is_written_out_as_it_was(tmp_path, monkeypatch):
    for server in ("AMQP", "REDIS", "DATABASE"):
        monkeypatch.delenv(f"GIVE_{server}_URL", raising=False)
    settings = Settings(data=tmp_path / "data")
    responses = {pair.id: Response(pair.gold, f" pair\t{pair.id}\n") for pair in sample_pairs().pairs}
    (original := tmp_path / "Team1").write_bytes(write_run(Run("Team1", True, responses)))

    def write(name, *options):
        line = ["rte", "write", str(tmp_path / name), "--data", str(settings.data), *options]
        return asyncio.to_thread(app, line, result_action="return_value")

    result = await play(settings, EntailmentInputs(), f"@{original}")
    monkeypatch.setattr("signal.signal", lambda *_: None)  # The command runs in a thread here.
    await write("Copy")

    assert result.systems["Team1"].measures["accuracy"] == 1
    assert (tmp_path / "Copy").read_bytes() == original.read_bytes()
    with pytest.raises(UserError, match="exists already"):
        await write("Team1")
    with pytest.raises(UserError, match="with --system: Team1"):
        await write("Other", "--system", "other")
    async with open_database(settings) as db, db.write() as connection:
        await connection.execute(episodes.update().filter_by(material="3").values(outcome="system_failed"))
    with pytest.raises(UserError, match=r"23 of the 24 .* it failed on 1"):
        await write("Other")
