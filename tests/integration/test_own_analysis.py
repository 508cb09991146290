"""The paired report, `give.results`, measures of one's own and `give study power`, on one made-up study."""

import json
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from give.results import measure, open_export, open_study
from give_analysis.custom import read_measures
from give_analysis.dataset import load_dataset
from give_analysis.export import export
from give_analysis.export.columns import Column, Table
from give_analysis.export.formats import CsvWriter
from give_analysis.frames import read_table
from give_analysis.planning import observed_basis, plan_sample
from give_analysis.report.build import make_report
from give_analysis.report.model import Request
from give_analysis.scope import Scope
from give_cli.power import power
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store.database import open_database
from tests.manual.pages import DOCS, read
from tests.support.crossover import build_crossover

EXAMPLES = Path(__file__).parents[2] / "examples" / "analysis"
SCOPE = Scope("crossover")


@measure(kind="binary")
def reached_the_end(episode):
    return episode.outcome == "won"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("crossover")


@pytest.fixture(scope="module")
async def db(data):
    async with open_database(Settings(data=data)) as db:
        await build_crossover(db, people=12, events=False)
        yield db


@pytest.fixture(scope="module")
async def report(db):
    return await make_report(db, SCOPE, Request(by=("briefing",)), measures=[reached_the_end])


def test_the_report_is_paired_and_shows_the_order_and_the_factor(report):
    assert "mixed model" in report.primary.test_method and "position, briefing" in report.primary.test_method
    assert sum(estimate.n for estimate in report.primary.estimates.values()) == 22
    order = report.effects["position"].measures["success"].estimates
    assert {name: estimate.n for name, estimate in order.items()} == {"Game 1": 12, "Game 2": 10}
    assert report.effects["factor_briefing"].levels == ["long", "short"]
    assert [each.id for each in report.breakdowns][:2] == ["factor_briefing", "position"]
    assert "the place in the order" in report.headline[-1]
    assert "paired shares" in report.sample_sizes[0].method


def test_a_measure_of_ones_own_gets_the_tests_of_a_built_in_one(report):
    own, built_in = report.measures["reached_the_end"], report.measures["success"]
    assert (own.estimates, own.pairs) == (built_in.estimates, built_in.pairs)


@pytest.mark.parametrize(
    ("kind", "body", "message"),
    [
        ("count", "1 / 0", r"failed on the episode .*ZeroDivisionError.*line 4"),
        ("binary", "2", "gives True or False"),
        ("continuous", "'3'", "gives a finite number"),
        ("proportion", "(3, 2)", "pair of whole numbers"),
    ],
)
async def test_a_faulty_measure_is_named(db, tmp_path, kind, body, message):
    file = tmp_path / "own.py"
    file.write_text(f"from give.results import *\n@measure(kind={kind!r})\ndef own(e):\n    return {body}\n")
    with pytest.raises(UserError, match=message):
        await make_report(db, SCOPE, measures=read_measures(file))


async def test_a_study_and_its_exports_give_the_same_frames_and_the_reports_figures(
    db, data, report, tmp_path, monkeypatch
):
    monkeypatch.setattr(Settings, "from_environment", lambda data: Settings(data=data))
    study = open_study("crossover", data=data, measures=[reached_the_end])
    for format in ("csv", "jsonl"):
        await export(db, SCOPE, format, tmp_path, measures=[reached_the_end])
        results = open_export(tmp_path)
        for table in ("episodes", "observations"):
            pd.testing.assert_frame_equal(results[table], study[table])
    pair = report.primary.pairs[0]
    assert study.pairs().loc[0, ["difference", "low", "p"]].tolist() == pytest.approx(
        [pair.difference.value, pair.difference.low, pair.p]
    )
    assert study.estimates().value.to_dict() == {k: e.value for k, e in report.primary.estimates.items()}
    assert study.pairs(by="position").p[0] == pytest.approx(
        report.effects["position"].measures["success"].pairs[0].p
    )


def test_text_comes_back_from_csv_as_it_was_written(tmp_path):
    texts = ["=1+1", "'=1", "'plain", "NA", "null", "007", "-3", "a;=b", "a;'=b", "x\n@f(1)", "Übung"]
    with (tmp_path / "t.csv").open("wb") as file:
        CsvWriter(file, Table("t", (Column("text", "text", ""),))).write([{"text": text} for text in texts])
    assert read_table(tmp_path / "t.csv", {"text": "text"}).text.tolist() == texts


async def test_a_pilot_gives_the_design_and_the_correlation_to_plan_from(db):
    basis = observed_basis(await load_dataset(db, SCOPE))
    assert (basis.systems, basis.each, basis.measure) == (2, 2, "success")
    assert basis.correlation is not None
    (size,) = plan_sample(basis, [0.2], drop_out=0.5).sizes
    assert size.recruit == 2 * size.people == 2 * size.per_system


def test_stated_rates_need_no_data(capsys):
    power(rates=(0.5, 0.75), power=0.9, json=True)
    # R's power.prop.test gives 76.7 a group, which Fleiss's continuity correction makes 84.5.
    assert json.loads(capsys.readouterr().out)["sizes"][0]["per_system"] == 85
    with pytest.raises(UserError, match="no effect"):
        power(rates=(0.5, 0.75), correlation=0.3)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
@pytest.mark.parametrize("id", ["success", "seconds"])
async def test_the_r_script_reproduces_the_headline(tmp_path, id):
    async with open_database(Settings(data=tmp_path)) as db:
        await build_crossover(db, people=90, events=False)
        result = (await make_report(db, SCOPE)).measures[id]
        await export(db, SCOPE, "csv", tmp_path / "out")
    lines = subprocess.check_output(["Rscript", EXAMPLES / "headline.R", tmp_path / "out", id], text=True)  # noqa: ASYNC221
    rows = [line.split() for line in lines.splitlines()]
    assert [float(row[2]) for row in rows[3:5]] == pytest.approx(
        [e.value for e in result.estimates.values()], 1e-4
    )
    gap, p = result.pairs[0].difference, result.pairs[0].p
    assert list(map(float, rows[-1][2:6])) == pytest.approx([gap.value, gap.low, gap.high, p], 2e-3)


def test_the_manuals_samples_run(db, data, monkeypatch, capsys):
    monkeypatch.setattr(Settings, "from_environment", lambda _: Settings(data=data))
    for block in read(DOCS / "how-to/own-analysis.md").samples("python"):
        exec(block.text.replace("my-study", "crossover"), {})
    assert "p_holm" in capsys.readouterr().out


@pytest.mark.slow
def test_the_notebook_runs_and_agrees_with_the_report():
    """Its own cells compare its figures with the report's."""
    cells, names = json.loads((EXAMPLES / "headline.ipynb").read_text())["cells"], {}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        assert cell["outputs"]
        exec("".join(cell["source"]), names)
    assert names["p"] == pytest.approx(names["success"]["pairs"][0]["p"], rel=1e-3)
