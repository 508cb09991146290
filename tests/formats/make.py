"""`make fixtures`: record this version in tests/fixtures. docs/how-to/development.md says when."""

import argparse
import asyncio
import gzip
import json
import os
import shutil
import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from give_runtime.settings import Settings
from give_runtime.tokens import Tokens
from give_store import studies, tables
from give_store.database import open_database
from give_store.erasure import WITHDRAWAL_SECRET
from give_studies.studyfile import read_study
from tests.formats import json_keys, people, releases
from tests.formats.surface import ROOT, describe
from tests.support.platform import run_platform, until

PLAYED = ("guided", "hunt", "dialog", "rating", "crossover", "errors")
RUNS = {
    "free": "simulate --system landmark --world {world} --games 2 --movement free --talk --arrows",
    "cowrite": "task run cowrite --system keywords --limit 2 --rounds 3",
    "entailment": "task run entailment --system overlap majority --limit 4",
    "language": "task run language --system associative --limit 1 --steps 120",
    "pictures": "task run language --system random --limit 1 --form pictures --lesson demo",
}
DISARM = """
UPDATE episodes SET player = 'scripted' WHERE player = 'person';
UPDATE events SET data = replace(data, '"player":"person"', '"player":"scripted"') WHERE type = 'started';
DELETE FROM summaries;
UPDATE secrets SET value = 'not a secret';
UPDATE accounts SET disabled = 1;
UPDATE credentials SET digest = 'void-' || rowid;
UPDATE system_tokens SET digest = 'void-' || rowid;
UPDATE team_invitations SET digest = 'void-' || rowid;
"""
"""Marks the scripts as such, and leaves nothing that lets anybody in. Reports make new summaries."""


async def fill(release, work):
    """Returns the scopes that have results, by name."""
    scopes = {name: {"study": name} for name in (*PLAYED, "cup")}
    async with run_platform(work) as platform:
        for system in ("landmark", "stepwise", "reflective", "wordgame"):
            await platform.worker(system)
        for name in PLAYED:
            await studies.apply(platform.db, read_study(release / f"{name}.yaml"))
        await people.hunt(platform, release)
        await people.guided(platform, release)
        await people.dialog(platform)
        await people.rating(platform)
        await people.crossover(platform, release)
        await people.errors(platform)
        await people.challenges(platform, release)

        async def stored():
            return not await platform.rows("episodes", complete=False)

        await until(stored)
        scopes["qualifying"] = {"run": (await platform.rows("team_runs"))[0].run}
    async with open_database(platform.settings) as platform.db:
        for name, command in RUNS.items():
            words = [word.format(world=release / "annex.world") for word in command.split()]
            scopes[name] = {"run": (await platform.give(*words, "--seed", 1))["run"]}
        await studies.save(platform.db, read_study(release / "endpoints.yaml"))
    return scopes


async def record(release, work, scopes):
    async with open_database(Settings(data=work / "data")) as db:
        logs = await releases.read_episodes(db)
        person = (await db.rows(tables.participations.select()))[0].id
        found = {
            "scopes": scopes,
            "files": releases.read_files(release),
            "views": {id: releases.last_views(log) for id, log in logs.items()},
            "as_people": releases.summaries_as_people(logs),
            "reports": {name: await releases.report_values(db, scope) for name, scope in scopes.items()},
            "withdrawal": Tokens(await db.secret(WITHDRAWAL_SECRET)).issue(person),
            "pilot_key": await studies.link_key(db, "hunt", "pilot"),
            "password": people.PASSWORD,
        }
        with zipfile.ZipFile(release / "exports.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
            for name, format in (*((name, "jsonl") for name in scopes), ("hunt", "csv"), ("hunt", "parquet")):
                files = await releases.export_files(db, scopes[name], format, work / name / format)
                for file, content in files.items():
                    archive.writestr(f"{name}-{format}/{file}", content)
    (release / "recorded.json.gz").write_bytes(gzip.compress(json.dumps(found).encode(), mtime=0))


def pack_database(release, work):
    with closing(sqlite3.connect(work / "data/give.db")) as db:
        db.execute("VACUUM INTO ?", (str(work / "packed.db"),))
    content = (work / "packed.db").read_bytes()
    for path in (work, ROOT, sys.prefix):
        assert f"{path}/".encode() not in content, f"the database mentions {path}"
    (release / "give.db.gz").write_bytes(gzip.compress(content, mtime=0))


def write_lines(path, surface):
    lines = (f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in surface.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8", newline="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="record an unreleased version again")
    release = releases.FIXTURES / version("give-platform")
    if not parser.parse_args().replace and (release / "surface.json").exists():
        sys.exit(
            f"{release.name} is recorded already. Raise the version; if it is unreleased, use --replace."
        )
    for name in [name for name in os.environ if name.startswith("GIVE_")]:
        del os.environ[name]
    if not release.exists():
        made = shutil.ignore_patterns("*.gz", "*.zip", "*.json")
        shutil.copytree(releases.RELEASES[-1], release, ignore=made)
    surface = asyncio.run(describe())
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        scopes = asyncio.run(fill(release, work))
        with closing(sqlite3.connect(work / "data/give.db")) as db:
            db.executescript(DISARM)
        asyncio.run(record(release, work, scopes))
        pack_database(release, work)
    write_lines(release / "json-keys.json", json_keys.collect())
    write_lines(release / "surface.json", surface)
    print(f"Recorded {release.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
