"""What any release stored opens whole."""

import json
import sqlite3
from contextlib import closing

import msgspec
import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, select, text

from give_analysis.summaries import summarise
from give_console.passwords import Passwords
from give_plugins.registry import rules_of
from give_runtime.settings import Settings
from give_runtime.tokens import Tokens
from give_schemas import challenge, submissions
from give_schemas.entailment import PairSet
from give_schemas.episode import Started
from give_schemas.errors import UserError
from give_schemas.rating import RatingItem
from give_schemas.study import Analysis, Endpoint, Study
from give_store import studies, tables
from give_store.challenges import WorldNames
from give_store.database import MIGRATIONS, Database, open_database
from give_store.erasure import WITHDRAWAL_SECRET
from give_tasks.hunt.challenge.simulations import Notes
from give_tasks.rating import studyitems
from tests.formats import releases
from tests.formats.releases import RELEASES, lost, plain
from tests.integration.contracts.helpers import deployed

JSON_COLUMNS = {
    "study_versions.data": Study,
    "studies.plan": Analysis,
    "systems.endpoint": Endpoint,
    "uploads.data": list[RatingItem],
    "challenges.rules": challenge.Rules,
    "challenges.worlds": WorldNames,
    "challenges.ranking WHERE task = 'hunt'": challenge.Ranking,
    "challenges.ranking WHERE task = 'entailment'": submissions.Leaderboard,
    "runs.notes WHERE id IN (SELECT run FROM team_runs)": Notes,
    "test_sets.summary": submissions.TestSet,
    "test_sets.pairs": PairSet,
    "submissions.form": submissions.Submission,
    "submissions.faults": list[submissions.Fault],
}


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def recorded(release):
    return releases.recorded(release)


@pytest.fixture(scope="module")
def old_rows(release, tmp_path_factory):
    """Each table as the release left it, read without today's code."""
    engine = create_engine(f"sqlite:///{releases.unpack_database(release, tmp_path_factory.mktemp('old'))}")
    with engine.connect() as connection:
        (found := MetaData()).reflect(connection)
        rows = {name: connection.execute(table.select()).mappings() for name, table in found.tables.items()}
        rows = {name: [*map(dict, each)] for name, each in rows.items()}
    engine.dispose()
    return rows


@pytest.fixture(scope="module")
async def db(release, tmp_path_factory):
    file = releases.unpack_database(release, tmp_path_factory.mktemp("stored"))
    async with open_database(Settings(data=file.parent), create=False) as db:
        yield db


@pytest.fixture(scope="module")
async def logs(db):
    return await releases.read_episodes(db)


async def check_rows(db, old_rows):
    for name, old in old_rows.items():
        if old and name != "alembic_version":
            table = tables.metadata.tables[name]
            rows = await db.rows(select(*(table.c[column] for column in old[0])))
            assert {tuple(row.values()) for row in old} <= set(map(tuple, rows)), name


async def check_exports(db, release, folder, *names):
    scopes = releases.recorded(release)["scopes"]
    for name in names:
        scope, _, format = name.rpartition("-")
        old, new = (
            releases.recorded_export(release, name),
            await releases.export_files(db, scopes[scope], format, folder / name),
        )
        old, new = ({file: releases.read_table(file, data) for file, data in it.items()} for it in (old, new))
        del old["manifest.json"]["platform_version"]
        old_columns, columns = (
            {(row["table"], row["column"], row["type"]) for row in it.pop("dictionary.csv")}
            for it in (old, new)
        )
        assert old_columns <= columns
        assert old[f"events.{format}"] and lost(old, new, name) == []


async def test_every_row_outlives_the_migrations(db, old_rows):
    await check_rows(db, old_rows)


async def test_every_stored_document_decodes_whole(db):
    for place, kind in JSON_COLUMNS.items():
        column, _, condition = place.partition(" ")
        rows = await db.rows(text(f"SELECT {column} FROM {column.partition('.')[0]} {condition}"))
        documents = [data for (data,) in rows if data]
        assert documents, place
        for data in documents:
            assert lost(json.loads(data), plain(msgspec.json.decode(data, type=kind)), place) == []


def test_every_event_decodes_whole_and_every_episode_replays(logs, recorded):
    assert logs.keys() == recorded["views"].keys()
    for id, log in logs.items():
        started = msgspec.json.decode(log[0].data, type=Started)
        rules = rules_of(started.task)
        assert lost(json.loads(bytes(started.config)), plain(rules.config(bytes(started.config)))) == []
        for record in log:
            assert lost(json.loads(bytes(record.data)), plain(rules.event(record)), record.type) == []
        assert lost(recorded["views"][id], releases.last_views(log), id) == []


def test_every_summary_is_rebuilt_from_its_log(logs, old_rows, recorded):
    stored = {row["episode"]: json.loads(row["data"]) for row in old_rows["summaries"]}
    assert stored.keys() >= {row["id"] for row in old_rows["episodes"] if row["purpose"] == "evaluation"}
    for id, old in stored.items():
        assert lost(old, plain(summarise(logs[id])), id) == []
    assert lost(recorded["as_people"], releases.summaries_as_people(logs)) == []


CORRECTED = {
    # The rank test's error was too small where two systems' spreads differ.
    "0.1.0": {
        f"entailment.measures.response_seconds.pairs[0].{figure}"
        for figure in ("effect.low", "effect.high", "p", "p_holm")
    },
}
"""By release: the figures that it got wrong."""
ADDED = {"0.1.0": {"dialog.breakdowns"}}
"""By release: the lists that it left empty. A dialog study's report now shows the effect of order."""


async def test_reports_give_the_recorded_values(db, release, recorded):
    changed = []
    for name, scope in recorded["scopes"].items():
        changed += lost(recorded["reports"][name], await releases.report_values(db, scope), name)
    added = {each.partition(" was [], ")[0] for each in changed if " was [], " in each}
    wrong = {each.partition(" was ")[0] for each in changed} - added
    assert (wrong, added) == (CORRECTED.get(release.name, set()), ADDED.get(release.name, set())), changed


async def test_exports_hold_the_recorded_tables(db, release, recorded, tmp_path):
    names = (f"{name}-jsonl" for name in recorded["scopes"])
    await check_exports(db, release, tmp_path, *names, "hunt-csv", "hunt-parquet")


async def test_old_links_and_passwords_still_match(db, recorded, old_rows):
    holder = Tokens(await db.secret(WITHDRAWAL_SECRET)).holder(recorded["withdrawal"])
    assert holder in {row["id"] for row in old_rows["participations"]}
    assert await studies.link_key(db, "hunt", "pilot") == recorded["pilot_key"]
    [(stored,)] = await db.rows(select(tables.accounts.c.password).filter_by(name="member"))
    assert await Passwords().matches(recorded["password"], stored)


def test_study_and_world_files_mean_what_they_meant(release, recorded):
    assert lost(recorded["files"], releases.read_files(release)) == []


async def test_the_same_rows_open_on_postgresql(release, old_rows, servers, namespace, tmp_path):
    def fill(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, old_rows["alembic_version"][0]["version_num"])
        (found := MetaData()).reflect(connection)
        for name, rows in old_rows.items():
            if rows and name != "alembic_version":
                connection.execute(found.tables[name].insert(), rows)

    old = Database(settings := deployed(servers, namespace))
    async with old.write() as connection:
        await connection.exec_driver_sql(f'CREATE SCHEMA "{namespace}"')
        await connection.run_sync(fill)
    await old.close()
    async with open_database(settings) as db:
        await check_rows(db, old_rows)
        await check_exports(db, release, tmp_path, "hunt-jsonl")


def test_the_fixture_covers_every_task_and_holds_no_person_or_secret(old_rows):
    episodes = old_rows["episodes"]
    assert {row["task"] for row in episodes} >= {
        "hunt",
        "dialog",
        "rating",
        "cowrite",
        "entailment",
        "language",
    }
    assert {row["type"] for row in old_rows["events"]} >= {
        "walked",
        "said",
        "pointer_refused",
        "lesson_advanced",
    }
    assert "person" not in {row["player"] for row in episodes}
    assert {row["value"] for row in old_rows["secrets"]} == {"not a secret"}
    assert all(row["disabled"] for row in old_rows["accounts"])


async def test_a_later_database_is_refused(release, tmp_path):
    with closing(sqlite3.connect(releases.unpack_database(release, tmp_path))) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(UserError, match="written by a later version"):
        async with open_database(Settings(data=tmp_path)):
            pass


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"a": 1}, {}),
        ({"a": [1]}, {"a": [1, 2]}),
        ([{"a": 0.5}], [{"a": 0.51}]),
        ("1", 1),
        (1.8e9, 1.8e9 + 1),
    ],
)
def test_a_loss_is_noticed(old, new):
    assert lost(old, new) and not lost({"kept": old}, {"kept": old, "added": new})


async def test_ratings_that_were_given_out_count_for_the_items_content(db):
    pool = await studyitems.pool(db, (await studies.load(db, "rating")).file.rating)
    rows = await db.rows(select(tables.item_allocations).filter_by(study="rating"))
    assert rows
    assert [pool.name(row.fingerprint) for row in rows] == [row.item for row in rows]
