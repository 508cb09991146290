"""What every form of a report must show: an interim look, open answers and an interaction's scale."""

import pytest
from rich.console import Console

from give_analysis.report import page, terminal
from give_analysis.report.build import make_report, study_report
from give_analysis.report.model import Request
from give_analysis.scope import Scope
from give_runtime.settings import Settings
from give_store import studies
from give_store.database import open_database
from tests.support.dialog_study import dialog_study, take_part
from tests.support.studies import blocks, build_study


@pytest.fixture
async def db(tmp_path):
    async with open_database(Settings(data=tmp_path)) as db:
        yield db


def printed(report):
    console = Console(width=200)
    with console.capture() as captured:
        terminal.print_report(report, console)
    return captured.get()


async def test_a_running_study_is_called_interim_in_every_form_until_it_is_closed(db):
    await studies.apply(db, dialog_study("running", analysis={"sample_size": 2}))
    await take_part(db, "running", {"ada": 4, "bob": 2}, "A")
    report = await study_report(db, "running")
    forms = {
        name: data.decode() for name, data in page.paper_files(report) if name.endswith((".tex", ".svg"))
    }
    forms |= {"terminal": printed(report), "json": str(report.as_json()["cautions"])}
    assert {"methods.tex", "primary.svg", "results.tex"} <= forms.keys()
    assert [name for name, text in forms.items() if "interim" not in text.lower()] == []

    await take_part(db, "running", {"ada": 4, "bob": 2}, "A")
    assert "will have been an interim look" in (await study_report(db, "running")).cautions[0]
    await studies.set_status(db, "running", "closed")
    assert "interim" not in " ".join((await study_report(db, "running")).cautions).replace(
        "1 interim look", ""
    )


async def test_open_answers_from_before_and_after_the_task_are_listed_and_counted(db):
    form = {"id": "you", "title": "You", "items": [{"id": "why", "kind": "text", "text": "Why join?"}]}
    await studies.apply(db, dialog_study("asked", before=[form]))
    await take_part(db, "asked", {"ada": 4, "bob": 2}, "A", why="Curious")
    report = await study_report(db, "asked")
    listed = {each.id: [comment.text for comment in each.comments] for each in report.other_answers}
    assert listed == {"dialog-preference.why": ["Curious"], "you.why": ["Curious"]}
    assert blocks(report)["comments-2"].rows == [["Curious"]]
    assert "Why join?" in printed(report)


async def test_an_interaction_names_its_scale(db):
    await build_study(db, "hunted", games=60, scripts=3, events=False, worlds=("classic", "gallery"))
    for measure, scale in (("success", "odds ratio"), ("seconds", "probability of superiority")):
        report = await make_report(db, Scope("hunted"), Request(measure=measure))
        assert report.breakdowns[0].interaction_scale == scale
        assert f"No interaction means the same {scale} in every group" in blocks(report)["breakdown-1"].note
