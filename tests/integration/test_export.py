"""What an export holds, in each format and from each database."""

import asyncio
import csv
import json
import os
import sys

import pyarrow.parquet as pq
import pytest
from msgspec.structs import astuple

from give_analysis.export import export, reading
from give_analysis.scope import Scope
from give_runtime.settings import Settings
from give_schemas.episode import Ended
from give_schemas.hunt import Instruct, Pressed
from give_store import studies, tables
from give_store.database import open_database
from give_store.episodes import read_log
from give_studies.studyfile import read_study
from tests.support.hunts import LEFT, Play
from tests.support.stored import store_episode

TEXT = '=Drück "den" Knopf,\r\n右 \0 🙂'
STUDY = """
id: pilot
title: Pilot
systems: [mine]
worlds: [classic]
tutorial: false
before: []
after:
  - id: rating
    title: Rating
    items:
      - {id: clear, kind: likert, text: It was clear.}
      - {id: mood, kind: slider, text: Mood, min: -5, max: 5}
      - {id: used, kind: multiple, text: Used, choices: [keys, mouse]}
      - {id: remarks, kind: text, text: Remarks}
"""
ANSWERS = {"clear": 4, "mood": -2.5, "used": ["keys", "mouse"], "remarks": TEXT}


async def fill(db, folder):
    (folder / "study.yaml").write_text(STUDY)
    await studies.apply(db, read_study(folder / "study.yaml"))
    won, quit = Play(), Play()
    won.do(Instruct(TEXT))
    won.now = 12.5
    won.do(*won.plan())
    quit.do(LEFT)
    quit.log.append((Ended("cancelled"), 3.0))
    pilot = {"study": "pilot", "study_version": 1}
    await store_episode(db, "e1", won.config, won.log, participation="p1", **pilot)
    await store_episode(db, "e2", quit.config, quit.log, participation="p2", **pilot)
    await store_episode(db, "e3", quit.config, quit.log[:-1], participation="p3", **pilot)
    await store_episode(db, "e4", quit.config, quit.log, participation="p1", purpose="tutorial", **pilot)
    await store_episode(db, "e5", won.config, won.log, run="r1", player="careful")
    people = [
        {"id": f"p{n}", "created_at": 1.8e9, "step": step, "step_at": 1.8e9, **pilot}
        for n, step in enumerate([3, 2, 1, 0], 1)
    ]
    answers = [
        {"participation": "p1", "step": 2, "questionnaire": "rating", "episode": "e1", "created_at": 1.8e9}
        | {"item": item, "position": position, "value": json.dumps(value)}
        for position, (item, value) in enumerate(ANSWERS.items())
    ]
    async with db.write() as connection:
        await connection.execute(tables.participations.insert(), people)
        await connection.execute(tables.answers.insert(), answers)
    return won


@pytest.fixture(params=["sqlite", "postgresql"])
async def db(request, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "EVENTS_AT_ONCE", 50)
    monkeypatch.setattr("give_analysis.stored.PAGE", 2)
    settings = Settings(data=tmp_path)
    if request.param == "postgresql":
        url, namespace = request.getfixturevalue("servers").database_url, request.getfixturevalue("namespace")
        settings = Settings(database_url=url, namespace=namespace)
    async with open_database(settings) as database:
        yield database


def read(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in path.read_bytes().splitlines()]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def pick(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


async def test_a_study_comes_out_whole_in_every_format(db, tmp_path):
    game, out = await fill(db, tmp_path), tmp_path / "out"
    log = [record for n in range(1, 5) for record in await read_log(db, f"e{n}")]
    steps = sum(getattr(event, "direction", "") in ("forward", "backward") for event, _ in game.log)
    for format in ("jsonl", "parquet", "csv"):
        done = await export(db, Scope("pilot"), format, out)
        assert done.rows == {
            "episodes": 4,
            "events": len(log),
            "answers": 4,
            "participations": 4,
            "corpus": 4,
            "observations": len(read(out / f"observations.{format}")),
        }
        files = {table: read(out / f"{table}.{format}") for table in done.rows}
        columns = [(table, name) for table, rows in files.items() for name in rows[0]]
        assert pick(read(out / "dictionary.csv"), "table", "column") == columns
        assert len(set(columns)) == len(columns)
        episodes, events, answers, people, corpus, _ = files.values()
        assert pick(people, "reached") == [("final",), ("after",), ("episode",), ("introduction",)]
        if format == "csv":
            assert pick(episodes[:2], "counted", "success", "seconds") == [
                ("TRUE", "1", "12.5"),
                ("TRUE", "0", ""),
            ]
            assert events[1]["text"] == answers[3]["text"] == "'" + TEXT.replace("\0", "\ufffd")
            assert pick(answers[1:2], "number", "value") == [("-2.5", "-2.5")]
            continue
        assert pick(episodes, "outcome", "left_out", "simulated", "success", "steps", "duration") == [
            ("won", None, False, 1, steps, 12.5),
            ("cancelled", None, False, 0, None, 3),
            (None, "running", False, None, None, None),
            ("cancelled", "tutorial", False, None, None, None),
        ]
        assert pick(events, "episode", "seq", "type", "at") == [(r.episode, r.seq, r.type, r.at) for r in log]
        verbatim = [bytes(record.data).decode() for record in log]
        assert [row["data"] for row in events] == (
            verbatim if format == "parquet" else [*map(json.loads, verbatim)]
        )
        assert events[1]["text"] == TEXT
        assert ("e1", TEXT) in pick(corpus, "episode", "text")
        presses = [(e.button, *astuple(e.situation.pose)) for e, _ in game.log if isinstance(e, Pressed)]
        assert pick([row for row in events if row["button"]], "button", "x", "y", "heading") == presses
        assert pick(answers, "question", "condition", "number", "text") == [
            ("rating.clear", "mine", 4, "Agree"),
            ("rating.mood", "mine", -2.5, None),
            ("rating.used", "mine", None, "keys | mouse"),
            ("rating.remarks", "mine", None, TEXT),
        ]

    done = await export(db, Scope(run="r1"), "parquet", out)
    assert done.simulated
    assert pick(read(out / "episodes.parquet"), "episode", "simulated", "player") == [("e5", True, "careful")]
    assert set(pick(read(out / "events.parquet"), "episode", "simulated")) == {("e5", True)}
    assert read(out / "answers.parquet") == read(out / "participations.parquet") == []


async def test_the_command_exports_the_latest_run_and_an_interruption_changes_nothing(tmp_path):
    out = tmp_path / "out"
    async with open_database(Settings(data=tmp_path)) as db:
        await fill(db, tmp_path)
        process = await asyncio.create_subprocess_exec(
            *(
                sys.executable,
                "-m",
                "give_cli",
                "export",
                "--format=jsonl",
                "--out=out",
                "--data=.",
                "--json",
            ),
            cwd=tmp_path,
            env={key: value for key, value in os.environ.items() if not key.startswith("GIVE_")},
            stdout=asyncio.subprocess.PIPE,
        )
        printed = json.loads((await process.communicate())[0])
        assert (printed["scope"]["run"], printed["rows"]["episodes"]) == ("r1", 1)
        before = {path.name: path.read_bytes() for path in out.iterdir()}
        assert len(before) == 8

        for format in ("jsonl", "parquet"):
            task = asyncio.create_task(
                export(
                    db, Scope("pilot"), format, out, lambda events: events and asyncio.current_task().cancel()
                )
            )
            with pytest.raises(asyncio.CancelledError):
                await task
            assert {path.name: path.read_bytes() for path in out.iterdir()} == before
