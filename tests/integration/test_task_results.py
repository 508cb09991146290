"""Reports, exports and the console's routes for automatic tasks, against figures worked out by hand."""

import csv

import pytest

from give_analysis.export import export
from give_analysis.report.build import make_report
from give_analysis.report.page import to_html
from give_analysis.scope import find_scope
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store.database import open_database
from tests.support.console import signed_in
from tests.support.routes import ROUTES, call
from tests.support.task_runs import decisions, lesson, store_run, story

KEY = "yyynnuuyyy"


@pytest.fixture
async def db(tmp_path):
    async with open_database(Settings(data=tmp_path)) as database:
        yield database


async def report_of(db, run, *beside):
    return await make_report(db, await find_scope(db, run=run, beside=beside))


async def exported(db, run, table, folder):
    done = await export(db, await find_scope(db, run=run), "csv", folder / "out")
    return list(csv.DictReader((folder / "out" / f"{table}.csv").read_text("utf-8-sig").splitlines())), done


async def test_two_runs_are_paired_on_the_items_that_they_share(db):
    first = await store_run(db, "entailment", {"good": decisions(KEY, "yyynnuuynn")})
    second = await store_run(db, "entailment", {"poor": decisions(KEY, "nn!yyyuy")})
    report = await report_of(db, first, second)
    accuracy = report.measures["accuracy"]
    assert {name: (e.value, e.n) for name, e in accuracy.estimates.items()} == {
        "good": (0.8, 10),
        "poor": (0.25, 8),
    }
    # On the eight shared pairs, `good` alone is right in six and `poor` alone in none.
    [pair] = accuracy.pairs
    assert (pair.difference.value, pair.p) == (pytest.approx(6 / 8), pytest.approx(2 / 2**6))
    assert report.headline[0] == "good is better than poor in accuracy."
    assert "Only some systems have answered 2 pairs" in " ".join(report.cautions)
    assert report.details["scores"]["poor"].confusion["YES"] == {"YES": 1, "NO": 2, "UNKNOWN": 0, "none": 1}
    by_task = report.breakdowns[0].groups
    assert (by_task["QA"]["good"].value, by_task["IE"]["good"].value) == (1, 0.6)
    page = to_html(report)
    assert "&lt;b&gt;Text&lt;/b&gt; 3." in page and "Oops" in page and "<b>Text" not in page


async def test_runs_that_cannot_be_pooled_or_compared_say_so(db):
    first, again = [await store_run(db, "entailment", {"mine": decisions("yn", "yy")}) for _ in range(2)]
    report = await report_of(db, first, again)
    assert {name: system.games for name, system in report.systems.items()} == {
        f"mine (run {run[:7]})": 2 for run in (first, again)
    }
    assert "no test can show a difference" in report.headline[0] and "at least 6" in report.headline[0]
    other_key = await store_run(db, "entailment", {"yours": decisions("uu", "yy")}, finished=False)
    report = await report_of(db, first, other_key)
    assert "no pair in common" in report.headline[0] and report.interim
    with pytest.raises(UserError, match="choose one task"):
        await report_of(db, first, await store_run(db, "cowrite", {"mine": [story("a")]}))


async def test_cowriting_is_grouped_by_keywords_and_accepts(db, tmp_path):
    run = await store_run(db, "cowrite", {"mine": [story("a"), story("b")]})
    report = await report_of(db, run)
    assert report.subtitle.endswith("2 episodes · 1 system · 2 stories")
    assert report.primary.estimates["mine"].value == 3 / 5
    by_keywords = report.details["progress_by_keywords"]["mine"]
    assert {n: (e.value, e.n) for n, e in by_keywords.items()} == {0: (1 / 3, 2), 1: (1, 2)}
    said = report.samples[0].transcript.turns[0].lines
    assert [(span.text, span.mark) for span in said[2].spans] == [
        ("Ann", "right"),
        ("went", None),
        ("out", None),
        ("again", "wrong"),
    ]
    assert said[3].spans[0].text == "Accepts: Ann. 1 word too many."
    rows, done = await exported(db, run, "rounds", tmp_path)
    assert sorted((r["material"], r["round"], r["new"], r["available"]) for r in rows)[:2] == [
        ("a", "1", "1", "3"),
        ("a", "2", "2", "2"),
    ]
    assert (done.rows["rounds"], done.rows["events"]) == (4, 12)


async def test_lessons_give_curves_and_a_gap_for_unseen_combinations(db, tmp_path):
    lessons = [lesson("one", [0] * 6 + [100, 50]), lesson("two", [0] * 5 + [100, 100, 0])]
    run = await store_run(db, "language", {"mine": lessons})
    report = await report_of(db, run)
    assert report.primary.estimates["mine"].value == (0.75 + 0.5) / 2
    curve = report.details["learning_curves"]["mine"]
    assert [point.value for point in curve.values()] == [0, 0, 0, 0, 0, 0.5, 1, 0.25]
    assert (curve[6].low, curve[6].high) == (0, 1)
    assert report.details["unseen"]["mine"]["difference"].value == -0.75
    assert "data:image/png;base64," in to_html(report)
    rows, _ = await exported(db, run, "questions", tmp_path)
    assert sum(int(row["points"]) for row in rows) == 350


async def test_only_administrators_page_through_a_run_and_its_gold_answers(platform):
    run = await store_run(platform.db, "entailment", {"paged": decisions(KEY, "yy!nnuuynn")}, finished=False)
    admin, researcher = await signed_in(platform, "runs-admin", True), await signed_in(platform, "runs-other")
    routes = [route for route in ROUTES if route[1].startswith("/api/runs")]
    assert len(routes) >= 8
    for method, path in routes:
        assert (await call(researcher, method, path, run=run)).status_code == 403, path

    [listed] = [
        each for each in (await admin.get("runs?task=entailment")).json()["runs"] if each["id"] == run
    ]
    assert (listed["status"], listed["planned"]) == ("stopped", 10)
    assert listed["outcomes"] == {"paged": {"completed": 9, "system_failed": 1}}
    page = (await admin.get(f"runs/{run}/episodes?offset=7&limit=3")).json()
    assert page["total"] == 10
    assert [(row["item"], row["result"]) for row in page["episodes"]] == [
        ("8", "Right: YES"),
        ("9", "Wrong: NO for YES"),
        ("10", "Wrong: NO for YES"),
    ]
    [failed] = (await admin.get(f"runs/{run}/episodes?outcome=system_failed")).json()["episodes"]
    transcript = (await admin.get(f"runs/{run}/episodes/{failed['id']}")).json()
    assert (transcript["item"], transcript["detail"], transcript["turns"]) == ("3", "Oops", [])
    for path in ("runs/none", f"runs/{run}/episodes/none", f"runs/{run}/report?beside=none"):
        assert (await admin.get(path)).status_code == 404, path
