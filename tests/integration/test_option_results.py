"""Games under different options, and games of human givers, in the report and the export."""

import json

import pytest

from give_analysis.export import export
from give_analysis.report.build import build, load
from give_analysis.scope import Scope
from give_runtime.settings import Settings
from give_schemas.episode import SystemRef
from give_schemas.hunt import HuntOptions, Walk
from give_store import runs
from give_store.database import open_database
from give_store.episodes import new_id, record_episodes
from tests.support.scripts import WORLD, Script
from tests.support.studies import blocks, store_scripts


@pytest.fixture(scope="module")
async def db(tmp_path_factory):
    async with open_database(Settings(data=tmp_path_factory.mktemp("options"))) as db:
        yield db


def game(run, giver=None, **options):
    system = SystemRef("people" if giver else "guide", "1", "w1", giver)
    return Script(WORLD, id=new_id("e"), system=system, run=run, options=HuntOptions(**options)).say(0)


def won(script):
    return script.do(5, *script.play.plan())


async def exported(db, run, folder, table):
    done = await export(db, Scope(run=run), "jsonl", folder)
    return [json.loads(line) for line in (folder / done.files[table]).read_text().splitlines()]


async def test_games_under_different_options_are_never_pooled(db, tmp_path):
    run = await runs.create_run(db, "hunt", "person", 0, {})
    pointing = {"talk": True, "arrows": True, "highlights": True}
    scripts = [won(game(run, talk=True)), won(game(run, **pointing)), game(run, **pointing).end(3)]
    walked = game(run, talk=True, movement="free").do(1, Walk(90, ((1, 0),))).end(2)
    await store_scripts(db, [*scripts, walked, game(run, **pointing)])
    async with db.write() as connection:
        await record_episodes(connection, {new_id("e"): walked.started})
    report = build(*await load(db, Scope(run=run)))

    assert {name: (s.games, s.successes, s.left_out) for name, s in report.systems.items()} == {
        "guide": (1, 1, {}),
        "guide (pointing)": (2, 1, {"running": 1}),
        "guide (movement free)": (1, 0, {"running": 1}),
    }
    assert "Players could talk back. " in report.methods[0]
    assert "not on the grid in guide (movement free)." in report.methods[0]
    assert {id for id in blocks(report) if id.startswith("heat")} == {"heat-1", "heat-1-free"}
    assert blocks(report)["heat-1-free"].draw().axes
    rows = await exported(db, run, tmp_path, "episodes")
    assert {(r["condition"], r["movement"], r["talk"], r["arrows"], r["read_aloud"]) for r in rows} == {
        ("guide", "grid", True, False, False),
        ("guide (pointing)", "grid", True, True, False),
        ("guide (movement free)", "free", True, False, False),
    }


async def led_by(db, givers):
    """Each giver leads four games, and every second giver wins them all."""
    run = await runs.create_run(db, "hunt", "person", 0, {})
    scripts = [(n, game(run, f"g{n}")) for n in range(givers) for _ in range(4)]
    await store_scripts(db, [each.end(9) if n % 2 else won(each) for n, each in scripts])
    return run, build(*await load(db, Scope(run=run)))


async def test_games_that_share_a_giver_are_one_cluster(db):
    _, report = await led_by(db, 6)
    estimate = report.primary.estimates["people"]
    # Wilson's interval is 0.31 to 0.69 for 12 of 24 independent games, and 0.19 to 0.81 for 3 of 6.
    assert (estimate.value, estimate.n) == (0.5, 24)
    assert estimate.low < 0.19 and estimate.high > 0.81
    assert "typed by 6 human givers. Games that shared a giver" in report.methods[0]
    assert not any("giver" in caution for caution in report.cautions)


async def test_a_few_givers_get_a_caution_and_are_named_in_the_corpus(db, tmp_path):
    run, report = await led_by(db, 2)
    assert report.primary.estimates["people"].low == pytest.approx(0.2152, abs=1e-4)
    assert any("only 2 human givers" in caution for caution in report.cautions)
    assert blocks(report)["givers"].rows == [
        ("people", "g0", "4", "4", "5.0"),
        ("people", "g1", "4", "0", "–"),
    ]
    rows = await exported(db, run, tmp_path, "corpus")
    assert (
        sorted((row["giver"], bool(row["pressed"])) for row in rows)
        == [("g0", True)] * 4 + [("g1", False)] * 4
    )
