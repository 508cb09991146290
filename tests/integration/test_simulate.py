"""`give simulate`, alone and beside a running platform, on both forms."""

import asyncio
import json
import signal
import sys
from dataclasses import replace

import psutil
import pytest
from sqlalchemy import select

from give_cli.runs.workers import name_systems
from give_runtime.live.redis import RedisStore
from give_runtime.settings import Settings
from give_schemas.episode import Limits
from give_schemas.errors import UserError
from give_schemas.hunt import HuntOptions
from give_store import runs, tables
from give_store.database import open_database
from give_store.episodes import read_log
from give_tasks.hunt.commands.simulate import simulate
from give_tasks.hunt.commands.simulate.simulation import Simulation, load_worlds
from give_tasks.hunt.players.loading import load_player
from tests.support.platform import ROOT, until
from tests.support.player import Player

SYSTEMS = ROOT / "tests/support/systems.py"
PLAIN = Simulation(
    systems={},
    worlds=load_worlds(["classic"]),
    player="noisy",
    player_class=load_player("noisy")[1],
    games=3,
    seed=7,
    clock="simulated",
    limits=Limits(15, 30),
    concurrency=None,
    threads=False,
)


async def play(settings, **changes):
    simulation = replace(PLAIN, _unparsed={}, **changes)
    await simulation.play(settings)
    return simulation.summary


async def logs(settings, run):
    """By the game's seed, without the first event, which holds ids."""
    found = {}
    async with open_database(settings) as db:
        for episode in await db.rows(select(tables.episodes).filter_by(run=run)):
            first, *rest = await read_log(db, episode.id)
            started = json.loads(bytes(first.data))
            assert episode.complete and (started["player"], started["run"]) == ("noisy", run)
            found[started["seed"]] = [(r.seq, r.at, r.cause, json.loads(bytes(r.data))) for r in rest]
    return found


async def test_a_seed_gives_the_same_logs_on_either_form_at_any_concurrency(tmp_path, deployed, namespace):
    alone = Settings(data=tmp_path)
    no_services = replace(deployed.settings, namespace=namespace)
    async with open_database(alone), open_database(no_services):
        pass  # Alembic can migrate only one database at a time in one process.
    ways = [
        (alone, {"systems": {"stepwise": "stepwise"}, "concurrency": 1}),
        (no_services, {"systems": {"stepwise": "stepwise"}}),
        (deployed.settings, {"systems": {"stepwise": None}}),
    ]
    summaries = await asyncio.gather(*(play(settings, **changes) for settings, changes in ways))
    first, *others = [await logs(way[0], each.run) for way, each in zip(ways, summaries, strict=True)]
    assert others == [first, first]
    assert len({str(log) for log in first.values()}) == 3
    assert all("moved" in str(log) for log in first.values())


async def test_a_seed_fixes_the_poses_of_free_movement(tmp_path):
    settings, options = Settings(data=tmp_path), HuntOptions("free", arrows=True)
    systems = {"one": "landmark", "other": "landmark"}
    summary = await play(settings, systems=systems, options=options, games=1)
    async with open_database(settings) as db:
        episodes = await db.rows(select(tables.episodes).filter_by(run=summary.run))
        one, other = [[(r.at, bytes(r.data)) for r in (await read_log(db, e.id))[1:]] for e in episodes]
    assert one == other
    assert sum(b'"walked"' in data for _, data in one) > 10
    assert summary.options == options


async def test_a_faulty_system_loses_only_its_own_games(tmp_path, monkeypatch):
    (fuse := tmp_path / "fuse").touch()
    monkeypatch.setenv("FUSE", str(fuse))
    settings, named = (
        Settings(data=tmp_path),
        name_systems([f"{SYSTEMS}:Unsound", f"{SYSTEMS}:Fatal"], "hunt"),
    )
    summary = await play(settings, systems=named, games=8, limits=Limits(8, 2), concurrency=6)
    assert summary.finished and summary.games == 16
    assert {(each.system, each.cause) for each in summary.failures} == {
        ("unsound", "LookupError: no words"),
        ("unsound", "The system did not answer within 2 s."),
        ("unsound", "The system asked to be woken more than 1,000 times within a second."),
        ("fatal", "The worker exited with status 3."),
    }
    assert summary.systems["fatal"].outcomes == {"system_failed": 1, "timed_out": 7}
    async with open_database(settings) as db:
        notes = json.loads((await db.row(select(tables.runs))).notes)
    sound = summary.systems["unsound"].outcomes["timed_out"]
    assert notes["unparsed"] == [{"system": "unsound", "text": "Zorble the quux.", "count": sound}]


async def test_a_slow_system_is_late_only_on_the_real_clock(tmp_path):
    settings, named = Settings(data=tmp_path), {"slow": f"{SYSTEMS}:Slow"}

    async def first_instruction(clock):
        summary = await play(settings, systems=named, games=1, clock=clock, limits=Limits(2, 30))
        (log,) = (await logs(settings, summary.run)).values()
        assert any(event["type"] == "displayed" for *_, event in log)
        return next(at for _, at, _, event in log if event["type"] == "instructed")

    simulated, real = await asyncio.gather(first_instruction("simulated"), first_instruction("real"))
    assert simulated == 0 and real >= 0.3


async def test_a_run_keeps_apart_from_a_live_study_and_stops_cleanly(platform):
    await platform.study("beside", ["beside"])
    options = ("--system", "beside=landmark", "--world", "tutorial", "--games", "9999", "--concurrency", "2")
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "give_cli", "simulate", *options, "--json", "--data", platform.settings.data),
        env=platform.env,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        await until(lambda: platform.rows("episodes", system="beside", outcome="won"))
        (worker,) = psutil.Process(process.pid).children()
        person = Player(platform.url)
        await person.join("beside")
        assert (await person.reply())["page"] == "waiting"
        if platform.settings.deployed:
            live = RedisStore(platform.settings.redis_url, platform.settings.namespace)
            assert [each.capacity for each in await live.workers() if each.system == "beside"] == [0]
            assert len(set((await live.owners()).values())) == 1
            await live.close()
        swept = select(tables.episodes).where(runs.unattended()).filter_by(system="beside")
        assert not await platform.db.rows(swept)
    finally:
        process.send_signal(signal.SIGINT)
        output, _ = await process.communicate()
    summary, games = json.loads(output), await platform.rows("episodes", system="beside")
    assert process.returncode == 130 and not summary["finished"] and not worker.is_running()
    assert all(game.complete and game.player == "careful" for game in games)
    assert summary["won"] == sum(game.outcome == "won" for game in games) > 0
    assert "system_failed" not in summary["outcomes"]
    assert len(await platform.db.rows(swept)) == len(games)


async def test_a_system_that_cannot_be_imported_fails_with_the_cause(tmp_path, capfd):
    (file := tmp_path / "broken.py").write_text("import os\nimport no_such_thing\n")
    with pytest.raises(UserError, match="could not be started"):
        await play(Settings(data=tmp_path), systems={"broken": f"{file}:Broken"})
    assert "broken.py:2: ModuleNotFoundError" in capfd.readouterr().err


async def test_a_class_for_another_task_is_refused_and_leaves_its_name_free(tmp_path, capfd):
    (file := tmp_path / "chat.py").write_text("import give\nclass Chat(give.DialogSystem):\n    pass\n")
    with pytest.raises(UserError, match="could not be started"):
        await play(settings := Settings(data=tmp_path), systems={"chat": f"{file}:Chat"})
    assert "Chat is a system for the task dialog, not hunt" in capfd.readouterr().err
    async with open_database(settings) as db:
        assert not await db.rows(select(tables.systems))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 0}, "--games must be from 1"),
        ({"seconds": float("nan")}, "--seconds must be from 1"),
        ({"player": "person"}, "there is no player 'person'"),
        ({"system": ["a.py:Mine", "b.py:Mine"]}, "two systems are called mine"),
        ({"system": ["mine.py"]}, "name the system's class too"),
        ({"world": ["classic", "classic"]}, "both called classic"),
    ],
)
def test_bad_options_are_refused_before_anything_is_made(tmp_path, options, message):
    with pytest.raises(UserError, match=message):
        simulate(data=tmp_path / "data", **options)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    "options", [HuntOptions(), HuntOptions("free", arrows=True, talk=True)], ids=["grid", "free"]
)
async def test_the_pool_of_processes_gives_the_logs_that_the_services_give(options, tmp_path, monkeypatch):
    monkeypatch.setattr("give_tasks.hunt.commands.simulate.simulation.FEWEST_FOR_POOL", 1)
    settings, asked = Settings(data=tmp_path), {"systems": {"landmark": "landmark"}, "options": options}
    usual, pooled = [await play(settings, player_spec=spec, **asked) for spec in ("", "noisy")]
    assert await logs(settings, pooled.run) == await logs(settings, usual.run)
    assert pooled.systems == usual.systems
    async with open_database(settings) as db:
        assert {row.worker for row in await db.rows(select(tables.episodes).filter_by(run=pooled.run))} == {
            "run-pool"
        }


async def test_a_system_that_fails_in_the_pool_is_judged_by_the_services(tmp_path, monkeypatch):
    monkeypatch.setattr("give_tasks.hunt.commands.simulate.simulation.FEWEST_FOR_POOL", 1)
    (tmp_path / "bad.py").write_text(
        "from give import NlgSystem\nclass Bad(NlgSystem):\n"
        "    async def connection_established(self):\n        raise LookupError('no words')\n"
    )
    systems = name_systems(["stepwise", f"{tmp_path}/bad.py:Bad"], "hunt")
    summary = await play(Settings(data=tmp_path), systems=systems, player_spec="noisy")
    assert [(each.system, each.cause, each.count) for each in summary.failures] == [
        ("bad", "LookupError: no words", 3)
    ]
    assert summary.systems["stepwise"].games == 3
