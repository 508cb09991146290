"""A system that blocks its worker loses only the episode in which it does so."""

import asyncio
import signal
from subprocess import PIPE

import httpx
import msgspec
import pytest
import structlog

from give_cli.runs import workers
from give_logger.store import Storable, mark_complete, store
from give_logger.summaries import Summaries
from give_nlg_gateway import workers as gateway
from give_runs import resuming, runner
from give_runtime.settings import Settings
from give_schemas.episode import Ended, Started, SystemRef
from give_store import erasure
from give_store.database import open_database
from give_store.episodes import record_episodes
from give_tasks.entailment.inputs import EntailmentInputs
from tests.integration.test_automatic_tasks import SYSTEMS, python, write_pairs
from tests.support.platform import until
from tests.support.player import HELP, game
from tests.support.task_sessions import play
from tests.support.throwaway import free_port


@pytest.mark.slow
async def test_a_loop_costs_one_pair_whether_the_gateway_or_the_patience_ends_it(tmp_path, monkeypatch):
    monkeypatch.setattr(gateway, "SILENCE_SECONDS", 2)
    monkeypatch.setattr(gateway, "GRACE_SECONDS", 3.5)
    monkeypatch.setattr(workers, "FROZEN_SECONDS", 2)
    monkeypatch.setattr(runner, "MISSED_SECONDS", 5)
    pairs = write_pairs(tmp_path / "pairs.xml", ["YES"] * 5)
    async with open_database(settings := Settings(data=tmp_path)):
        pass  # Alembic can migrate only one database at a time in one process.
    results = await asyncio.gather(
        *(
            play(
                settings,
                EntailmentInputs(),
                f"{name}={SYSTEMS}:Looping",
                input=pairs,
                concurrency=4,
                patience=seconds,
            )
            for name, seconds in {"patient": 60, "impatient": 1.5}.items()
        )
    )
    for result in results:
        assert result.finished and [each.count for each in result.failures] == [1]
        assert result.measures["accuracy"] == pytest.approx(4 / 5)


async def end(db, endings):
    """Store an episode of the run `r` for each id, with the time and the cause of its failure."""
    for id, (wall, detail) in endings.items():
        who = SystemRef("mine", "1", "worker")
        started = Started(
            task="entailment",
            config=msgspec.Raw(b"{}"),
            seed=0,
            platform_version="",
            system=who,
            material=id,
            run="r",
        )
        async with db.write() as connection:
            await record_episodes(connection, {id: started})
        events = {"started": started, "ended": Ended("system_failed", detail)}
        await store(
            db,
            [
                Storable(id, seq, type, 0, wall, msgspec.Raw(msgspec.json.encode(event)), 1)
                for seq, (type, event) in enumerate(events.items(), 1)
            ],
        )
    return await mark_complete(db)


async def test_resuming_replays_the_episodes_that_one_silence_ended_together(tmp_path):
    silent = "The worker was silent for 15 s."
    async with open_database(Settings(data=tmp_path)) as db:
        await end(
            db, {"a": (10, silent), "b": (10.1, silent), "raised": (10, "LookupError"), "alone": (30, silent)}
        )
        await resuming.discard_interrupted(db, "r")
        assert [page async for page in resuming.played(db, "r", "mine")] == [["alone", "raised"]]


async def test_only_an_episode_that_still_exists_is_reported_as_unsummarised(tmp_path):
    async with open_database(Settings(data=tmp_path)) as db:
        summaries = Summaries(db)
        summaries.expect(await end(db, {"discarded": (0, ""), "damaged": (0, "")}))
        await erasure.discard(db, ["discarded"])
        with structlog.testing.capture_logs() as logged:
            await summaries.make_some()
    assert [each["episode"] for each in logged] == ["damaged"]


async def test_a_blocked_worker_exits_on_a_second_sigterm(embedded, tmp_path):
    gate, file = tmp_path / "gate", tmp_path / "mine.py"
    gate.touch()
    file.write_text(f"from tests.support.systems import *\nclass Mine(Blocker):\n gate = Path({str(gate)!r})")
    worker = await embedded.worker(f"{file}:Mine", name="stuck")
    await embedded.study("stuck", ["stuck"])
    async with game(embedded, "stuck") as socket:
        await socket.do(HELP)
        await until(lambda: "has held up" in worker.output)
        worker.popen.send_signal(signal.SIGTERM)
        await until(lambda: "Another signal" in worker.output)
        worker.popen.send_signal(signal.SIGTERM)
        await until(lambda: worker.popen.poll() is not None)
    assert worker.popen.returncode == 130 and "does not return" in worker.output


async def test_a_blocked_dialport_worker_exits_on_a_second_sigterm(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "import give, sys, time\nclass Mine(give.DialogSystem):\n async def opening(self):\n"
        "  time.sleep(0.6)\n  print('blocking', file=sys.stderr)\n  time.sleep(600)"
    )
    port, request = free_port(), {"sessionID": "a", "timeStamp": "now"}
    command = ("-m", "give_cli", "worker", f"{file}:Mine", "--dialport", port)
    async with (
        python(*command, stderr=PIPE) as worker,
        httpx.AsyncClient(trust_env=False) as http,
        asyncio.timeout(60),
    ):
        await worker.stderr.readuntil(b"Serving")
        asking = asyncio.create_task(http.post(f"http://127.0.0.1:{port}/init", json=request, timeout=None))
        for said in (b"blocking", b"Another signal"):
            await worker.stderr.readuntil(said)
            worker.send_signal(signal.SIGTERM)
        assert await worker.wait() == 130
        await asyncio.gather(asking, return_exceptions=True)
