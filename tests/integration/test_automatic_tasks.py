"""`give task run`, with each system in another process."""

import asyncio
import json
import os
import signal
import sys
from collections import Counter
from contextlib import asynccontextmanager, closing
from subprocess import PIPE

import pytest
from sqlalchemy import select

from give_cli.task.run import Options, run_task
from give_cli.task.spool import Spool
from give_core.inputs import Item
from give_runs.resuming import claim
from give_runtime.settings import Settings
from give_schemas.episode import Limits
from give_schemas.errors import UserError
from give_store import systems, tables
from give_store.context import open_context
from give_store.database import open_database
from give_tasks.cowrite.inputs import CowriteInputs
from give_tasks.entailment.inputs import EntailmentInputs
from give_tasks.language.inputs import LanguageInputs
from tests.support.dialport import http, stub_server
from tests.support.json_schema import validator
from tests.support.platform import ROOT, until
from tests.support.task_sessions import play
from tests.support.throwaway import free_port

SYSTEMS = ROOT / "tests/support/examinees.py"
TAPPED = {"keywords": "cowrite", "overlap": "entailment", "associative": "language"}


def write_pairs(path, labels):
    pair = '<pair id="{0}" entailment="{1}"><t>Ann has {0} cats.</t><h>Ann has cats.</h></pair>'
    path.write_text(f"<corpus>{''.join(pair.format(*each) for each in enumerate(labels, 1))}</corpus>")
    return path


@asynccontextmanager
async def python(*arguments, **options):
    process = await asyncio.create_subprocess_exec(sys.executable, *map(str, arguments), **options)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


@pytest.fixture(scope="module")
async def tapped(deployed):
    """Plays a run with a queue worker, and returns its result with all that the worker got, by episode."""
    for name, task in TAPPED.items():
        await systems.register(deployed.db, f"tapped-{name}", task)
    wire = deployed.folder / "wire.jsonl"

    async def run(plugin, name, **options):
        result = await play(deployed.settings, plugin, f"tapped-{name}", **options)
        assert result.finished and not result.failures
        await until(lambda: wire.read_text().endswith("\n"))
        batches = [json.loads(line) for line in wire.read_text().split("\n")[:-1]]
        messages = [message for batch in batches for message in batch["messages"]]
        told = {
            row.material: [each for each in messages if each.get("episode") == row.id]
            for row in await deployed.rows("episodes", run=result.run)
        }
        for each in (message for episode in told.values() for message in episode):
            if each["type"] == "happened":
                validator(f"{plugin.task}-event").validate(each["event"])
            elif each.get("view"):
                validator(f"{plugin.task}-view").validate(each["view"])
        return result, told

    with wire.open("wb") as output:
        command = ("-m", "tests.support.tapped_workers", *TAPPED)
        async with python(*command, env=deployed.env, cwd=ROOT, stdout=output):
            async with open_context(deployed.settings) as context:

                async def present():
                    return (
                        sum(each.system.startswith("tapped-") for each in await context.live.workers()) == 3
                    )

                await until(present)
            yield run


async def test_a_queue_worker_is_told_the_same_whatever_the_gold_labels(tapped, tmp_path):
    def seen(told):
        """Without the time, the episode's id, and the last event, which may still be on its way."""
        return {id: [each.get("seed") or each.get("event") for each in told[id][:2]] for id in told}

    key, other_key = ["YES", "YES", "NO", "UNKNOWN"], ["UNKNOWN", "NO", "YES", "NO"]
    one, told = await tapped(EntailmentInputs(), "overlap", input=write_pairs(tmp_path / "a.xml", key))
    other, too = await tapped(EntailmentInputs(), "overlap", input=write_pairs(tmp_path / "b.xml", other_key))

    assert (one.episodes, one.measures["accuracy"], other.measures["accuracy"]) == (4, 0.5, 0.25)
    assert seen(told) == seen(too) and "Ann has 4 cats." in str(seen(told))
    assert not any(label in str([told, too]) for label in key)


async def test_a_queue_worker_is_told_only_the_keywords_of_a_missing_sentence(tapped, tmp_path):
    sentences = [" ".join(f"w{line}x{slot}" for slot in range(6)) + "." for line in range(5)]
    (file := tmp_path / "stories.jsonl").write_text(json.dumps({"sentences": sentences}))
    result, told = await tapped(CowriteInputs(rounds=3), "keywords", input=file)

    (messages,) = told.values()
    prompts = [each["event"] for each in messages if each.get("event", {}).get("type") == "prompted"]
    gap = len(messages[0]["view"]["before"])
    revealed = {word for word in sentences[gap][:-1].split() if word in str(messages)}
    assert result.episodes == 1 and len(prompts) == 3
    assert revealed == set(prompts[-1]["keywords"]) and len(revealed) == 2


async def test_a_queue_worker_is_told_no_expected_answer_and_scores_as_it_does_embedded(tapped, tmp_path):
    plugin = LanguageInputs(steps=120)
    (result, told), alone = await asyncio.gather(
        tapped(plugin, "associative", limit=1), play(Settings(data=tmp_path), plugin, "associative", limit=1)
    )

    events = [each["event"] for each in told["lesson-1"] if "event" in each]
    fields = {"type", "step", "picture", "phrases", "points", "possible", "outcome"}
    assert sum(event["type"] == "presented" for event in events) == 120
    assert {field for event in events for field in event} <= fields
    assert result.measures == alone.measures and result.measures["share"] > 0


@pytest.mark.slow
async def test_failures_are_the_systems_own_and_servers_and_late_workers_play_too(tmp_path):
    settings, port = Settings(data=tmp_path), free_port()
    pairs = write_pairs(tmp_path / "pairs.xml", ["YES"] * 5 + ["UNKNOWN"])
    async with open_database(settings) as db:
        await systems.register(db, "late", "entailment")
        await systems.register(db, "erratic", "cowrite")  # A run may use the name for another task.
        token = await systems.issue_token(db, "late")
    late = ("worker", "majority", "--name", "late", "--url", f"http://127.0.0.1:{port}", f"--token={token}")
    answers = {"/good": http({"type": "decide", "decision": "UNKNOWN"}), "/bad": http({"decision": "YES"})}
    async with stub_server(answers) as server, python("-m", "give_cli", *late):
        add = ("system", "add", "good", "--url", f"{server.url}/good", "--task", "entailment")
        async with python("-m", "give_cli", *add, "--data", tmp_path) as adding:
            assert await adding.wait() == 0
        names = (f"{SYSTEMS}:Erratic", "good", f"bad={server.url}/bad", "late")
        options = {"input": pairs, "patience": 3, "port": port, "concurrency": 6}
        result = await play(settings, EntailmentInputs(), *names, **options)

    scores = {
        name: (each.failed, round(6 * each.measures["accuracy"])) for name, each in result.systems.items()
    }
    assert result.finished and result.episodes == 24
    assert scores == {"erratic": (4, 1), "good": (0, 1), "bad": (6, 0), "late": (0, 5)}
    for cause in (
        "LookupError: no idea",
        "not 'MAYBE'",
        "within 3 s",
        "exited with status 3",
        "is no answer",
    ):
        assert cause in " ".join(each.cause for each in result.failures)
    posted = [json.loads(body) for path, _, body in server.requests if path == "/good" and body]
    assert {each["event"]["id"] for each in posted if each["event"]["type"] == "posed"} == set("123456")


@pytest.fixture(params=["embedded", "deployed"])
def installation(request, tmp_path):
    """Its settings, and the variables that choose it."""
    if request.param == "embedded":
        return Settings(data=tmp_path), {}
    deployed = request.getfixturevalue("deployed")
    return deployed.settings, deployed.env


@pytest.mark.slow
async def test_a_resumed_run_loses_nothing_and_repeats_nothing(installation, tmp_path, monkeypatch):
    settings, env = installation
    pairs = write_pairs(tmp_path / "pairs.xml", ["YES", "NO", "UNKNOWN"] * 4)
    monkeypatch.setenv("COUNTED", str(tmp_path))
    options = ("--system", f"{SYSTEMS}:Counted", "--input", pairs, "--seed", 3, "--concurrency", 2, "--json")
    command = ("-m", "give_cli", "task", "run", "entailment", *options, "--resume", "--data", settings.data)

    def asked():
        return Counter(map(int, (tmp_path / "asked").read_text().split()))

    def episodes(**equal):
        return db.rows(select(tables.episodes).filter_by(system="counted", **equal))

    async def interrupt(after, stop):
        """Two pairs are then in progress."""
        (tmp_path / "gate").write_text(str(after))
        async with python(*command, env=os.environ | env, stdout=PIPE) as process:
            await until(lambda: count(episodes(outcome="completed", complete=True), after))
            await until(lambda: len(asked()) == after + 2)
            with pytest.raises(UserError, match="still going on in another process"):
                async with claim(db, settings, (await episodes())[0].run):
                    pass
            process.send_signal(stop)
            return (await process.communicate())[0], process.returncode

    async def resume():
        (tmp_path / "gate").write_text("12")
        return await play(settings, EntailmentInputs(), f"{SYSTEMS}:Counted", input=pairs, resume=True)

    async with open_database(settings) as db:
        if not settings.deployed:
            output, status = await interrupt(3, signal.SIGINT)
            assert (status, json.loads(output)["episodes"], json.loads(output)["finished"]) == (130, 3, False)
        await interrupt(7, signal.SIGKILL)
        if settings.deployed:  # The platform sees the worker go, and blames the system.
            await until(lambda: count(episodes(outcome="system_failed", complete=True), 2))
            with monkeypatch.context() as changed, pytest.raises(UserError, match="from version 1 to 2"):
                changed.setenv("COUNTED_VERSION", "2")
                await resume()
        result = await resume()
        rows = await episodes()

    assert result.finished and not result.failures and result.measures["accuracy"] == pytest.approx(1 / 3)
    assert sorted((int(row.material), row.run, row.outcome) for row in rows) == [
        (number, result.run, "completed") for number in range(1, 13)
    ]
    assert asked() == Counter([*range(1, 13), 8, 9, *[4, 5] * (not settings.deployed)])


async def count(rows, expected):
    return len(await rows) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"limit": 0}, "--limit must be from 1"),
        ({"patience": float("nan")}, "--patience must be from 1"),
        ({"input": ROOT / "no-such.xml"}, "no-such.xml"),
        ({"system": ["ftp://example.org"]}, "must begin with http"),
    ],
)
def test_bad_options_are_refused_before_anything_is_made(tmp_path, options, message):
    with pytest.raises(UserError, match=message):
        run_task(EntailmentInputs(), Options(data=tmp_path / "data", **options))
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("ids", "message"),
    [("", "has no items"), ("aba", "item 3 has the id 'a' again"), ("a\0", "not printable")],
)
def test_items_that_could_not_be_resumed_are_refused(ids, message):
    with closing(Spool()) as spool, pytest.raises(UserError, match=message):
        spool.fill((Item(id, Limits()) for id in ids), "items.csv")
