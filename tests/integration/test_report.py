import json
import re
import subprocess
import sys
from base64 import b64decode
from html.parser import HTMLParser
from io import StringIO
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest
from rich.console import Console

from give_analysis.export import export
from give_analysis.report import page
from give_analysis.report.blocks import Cell, Plot, Table
from give_analysis.report.build import build, load
from give_analysis.report.latex import MAX_LINES, escape, to_latex
from give_analysis.report.model import Request
from give_analysis.report.terminal import print_report
from give_analysis.scope import Scope
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store import runs
from give_store.database import open_database
from give_store.episodes import new_id
from give_tasks.hunt.analysis.report import MAX_SECONDS, MAX_WORLDS, heat_of
from give_tasks.hunt.generate import generate
from tests.support.scripts import Script
from tests.support.studies import blocks, build_study, store_scripts

ODD = r"_[red]<b>$\x{$ 5%&"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("report")


@pytest.fixture(scope="module")
async def db(folder):
    async with open_database(Settings(data=folder)) as db:
        yield db


@pytest.fixture(scope="module")
async def study(db):
    await build_study(db, "people", games=80, systems={"good": 0.9, "poor": 0.3}, events=False, scripts=3)
    return (await load(db, Scope("people")))[0]


async def simulated(db, outcomes, *, worlds=None, unparsed=(), finished=True):
    """A report on a run in which each system has these outcomes in each world."""
    run = await runs.create_run(db, "hunt", "careful", 7, {"clock": "simulated"})
    scripts = []
    for system, own in outcomes.items():
        for world in worlds or [generate(1, size=1, difficulty="easy")]:
            for number, outcome in enumerate(own):
                script = Script(world, id=new_id("e"), system=system, run=run, player="careful", seed=number)
                if outcome == "won":
                    script.do(5 + number, *script.play.plan())
                else:
                    script.end(100, outcome)
                scripts.append(script)
    await store_scripts(db, scripts)
    await runs.close_run(db, run, {"unparsed": list(unparsed)}, finished=finished)
    dataset, details = await load(db, Scope(run=run))
    return build(dataset, details), dataset


def printed(report, width=100):
    console = Console(file=StringIO(), width=width)
    print_report(report, console)
    return console.file.getvalue()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_command_prints_json_without_importing_matplotlib(study, folder):
    code = (
        "import sys; from pathlib import Path; from give_cli.report import report;"
        "report(study='people', data=Path(sys.argv[1]), json=True);"
        "report(study='people', data=Path(sys.argv[1]));"
        "assert 'matplotlib' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", code, folder], env={}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    first, table = done.stdout.split("\n", 1)
    for name, system in json.loads(first)["systems"].items():
        won = sum(game.outcome == "won" for game in study.games if game.condition == name)
        assert (system["games"], system["success_rate"]) == (40, won / 40)
    assert "Successful games only" in table
    assert "good is better than poor in task success." in table


def test_a_studys_page_has_every_part_and_loads_nothing(study):
    report = build(study, request=Request(by=("gaming",)))
    html = page.to_html(report)
    found = Page(html)
    assert not found.tags & {"script", "link", "iframe"}
    assert all(address.startswith(("#", "data:image/svg+xml")) for address in found.addresses)
    parts = (
        "results pairs success-by-time heat-1 ratings answers breakdown-1 flow confounds replays sample-sizes"
    )
    assert set(parts.split()) <= set(re.findall(r'id="(?:table|figure)-([^"]+)"', html))
    assert "Of 100 arrivals, 80 went on to be assigned a system." in found.text
    assert "simulated" not in found.text.lower()


def test_a_breakdown_keeps_the_order_of_the_choices_and_every_game(study):
    parts = build(study, request=Request(by=("gaming",))).breakdowns[0]
    assert list(parts.groups)[:3] == ["Never", "A few times a year", "Most months"]
    assert sum(e.n for group in parts.groups.values() for e in group.values()) == 80


def test_a_narrow_terminal_cuts_no_figure(study):
    report = build(study)
    text = printed(report, width=44)
    for estimate in report.primary.estimates.values():
        assert f"[{100 * estimate.low:.1f}, {100 * estimate.high:.1f}]" in text


def test_a_smaller_difference_needs_more_games(study):
    small, large = build(study, request=Request(differences=(0.05, 0.2))).sample_sizes
    assert small.per_system > 10 * large.per_system > 0


def test_another_primary_measure_leads_in_its_own_direction(study):
    report = build(study, request=Request(measure="instructions"))
    assert report.headline[0] == "good is better than poor in instructions."
    assert "not frozen in advance" in report.methods[1]
    assert "fixed at launch is success" in report.cautions[0]
    assert all(block.caption.endswith("Interim look.") for block in blocks(report).values())


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"request": Request(by=("shoe",))}, "Choose from world, age"),
        ({"request": Request(differences=(10,))}, "such as 0.1"),
        ({"request": Request(differences=(float("nan"),))}, "such as 0.1"),
        ({"request": Request(measure="joy")}, "Choose from success, seconds"),
    ],
)
def test_a_request_that_cannot_be_met_says_what_can(study, asked, message):
    with pytest.raises(UserError, match=message):
        build(study, **asked)


async def test_a_study_with_no_games_says_so(db):
    await build_study(db, "empty", games=0)
    report = build(*await load(db, Scope("empty")))
    assert json.loads(msgspec.json.encode(report.as_json()))["systems"]["good"]["success_rate"] is None
    assert "No game counts yet" in printed(report)
    assert "Games per system" in page.to_html(report)


async def test_all_success_is_no_proof_of_equality(db):
    report, _ = await simulated(db, {"a": ["won"] * 5, "b": ["won"] * 5})
    assert "show no difference" in report.headline[0]
    assert "does not show that systems are equally good" in report.headline[2]
    assert report.primary.estimates["a"].low == pytest.approx(0.5655, abs=1e-4)


async def test_one_system_gets_no_letters_and_no_tests(db):
    report, dataset = await simulated(db, {"a": ["won", "lost", "platform_failed"]}, finished=False)
    assert "nothing is compared" in report.headline[0]
    assert report.primary.estimates["a"].letters == ""
    assert "pairs" not in blocks(report)
    assert "Holm" not in " ".join(report.methods)
    assert "We left out 1 game in which the platform failed" in report.methods[0]
    assert report.interim
    heat = heat_of([game for game in dataset.games if game.outcome == "lost"])["a"]
    assert list(heat.seconds.values()) == [MAX_SECONDS]
    assert heat.lost == dict.fromkeys(heat.seconds, 1)


async def test_many_worlds_give_few_maps(db):
    worlds = [generate(seed, size=1, difficulty="easy") for seed in range(25)]
    report, _ = await simulated(db, {"a": ["lost"], "b": ["won"]}, worlds=worlds)
    found = blocks(report)
    assert sum(id.startswith("heat-") for id in found) == MAX_WORLDS
    assert len(found["breakdown-1"].rows) < len(report.breakdowns[0].groups) == 25
    assert report.headline[0] == "With simulated players, b is better than a in task success."


async def test_users_text_stays_text_and_simulation_is_marked_everywhere(db):
    unparsed = [{"system": ODD, "text": "<script>\x1b[2J[/oops]", "count": 3}]
    report, _ = await simulated(db, {ODD: ["won", "lost"]}, unparsed=unparsed)
    text = printed(report)
    assert ODD in text and "<script>�[2J[/oops]" in text and "\x1b" not in text
    found = Page(page.to_html(report))
    assert ODD in found.text and "script" not in found.tags
    images = {b64decode(address.partition(",")[2]) for address in found.addresses if address[0] != "#"}
    assert len(images) == sum(isinstance(block, Plot) for block in blocks(report).values())
    for image in images:
        words = " ".join(ElementTree.fromstring(image).itertext())
        assert ODD in words and "Simulated players, not people." in words
    assert all("Simulated players" in block.caption for block in blocks(report).values())


async def test_figures_and_tables_are_saved_singly(db):
    report, _ = await simulated(db, {"a": ["lost"]})
    files = dict(page.paper_files(report))
    assert files["primary.pdf"].startswith(b"%PDF") and b"/Type3" not in files["primary.pdf"]
    assert b"\\toprule" in files["results.tex"]
    assert b"seed 7" in files["methods.tex"]


def test_latex_takes_no_text_for_a_command():
    assert escape(r"\x{$5}_%&#~^--") == (
        r"\textbackslash{}x\{\$5\}\_\%\&\#\textasciitilde{}\textasciicircum{}-{}-"
    )
    table = to_latex(
        Table("t", "Caption.", ["a", "b"], [["[x]\n\ny", Cell("1", "[0, 2]")]] * (MAX_LINES // 2 + 1))
    )
    assert "\n{[}x{]}  y & " in table
    assert table.count(r"\begin{table*}") == 2


async def test_a_dataset_on_disk_gives_the_same_report_and_export(db, study, tmp_path, monkeypatch):
    def lines(file):
        return sorted(Path(file).read_bytes().splitlines())

    async def results(name):
        dataset, _ = await load(db, study.scope)
        report = build(dataset, request=Request(measure="seconds"))
        files = (await export(db, study.scope, "csv", tmp_path / name)).files
        tables = {table: lines(file) for table, file in files.items()}
        return (
            dataset.games[0] is dataset.games[0],
            report.measures,
            report.breakdowns,
            report.replays,
            tables,
        )

    in_memory, *expected = await results("memory")
    monkeypatch.setattr("give_analysis.shelf.IN_MEMORY", 5)
    monkeypatch.setattr("give_analysis.stored.PAGE", 7)
    monkeypatch.setattr("give_analysis.observations._VALUES_AT_ONCE", 11)
    still_in_memory, *found = await results("disk")
    assert (in_memory, still_in_memory) == (True, False)
    assert found == expected
