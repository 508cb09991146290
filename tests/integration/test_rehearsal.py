import json
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from sqlalchemy import select

from give_agents.reflective import Reflective
from give_agents.wordgame import Wordgame
from give_analysis.report.page import to_html
from give_cli.rehearsal.findings import rehearse
from give_cli.rehearsal.run import rehearsed
from give_schemas.errors import UserError
from give_schemas.rehearsal import RehearsalOptions
from give_store import tables
from give_studies.catalogue import template_files
from give_studies.studyfile import read_study, read_study_text

EXAMPLE = Path(__file__).parents[2] / "examples/german-study.yaml"
CHAT = """
id: chat
title: Chat
task: dialog
systems: [wordgame, {name: ours, url: "http://127.0.0.1:9/"}]
before:
  - id: entry
    title: About you
    items:
      - {id: adult, kind: single, text: "Are you an adult?", choices: [Yes, No]}
      - {id: check, kind: likert, text: Choose Agree., expected: [Agree]}
    screen_out: {item: adult, any_of: [No]}
quality: {max_failed_checks: 0}
recruitment: {platform: prolific, hourly_rate: 12, screen_out_payment: 0.25}
"""


def study(text):
    return read_study_text(text, "study.yaml")


async def test_a_rehearsal_shows_exits_orders_and_cost_and_marks_its_report(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIVE_DATABASE_URL", "not read")
    found, report = await rehearse(study(CHAT), RehearsalOptions(5, drop_out=0, screen_out=0.2))
    assert found.exits == {"completed": 4, "screened_out": 1}
    assert found.orders == {"ours,wordgame": 2, "wordgame,ours": 2}
    assert found.stand_ins == {"ours": "wordgame"}
    assert 1 < found.minutes.median < 15
    assert found.cost.total == pytest.approx(4 * round(found.minutes.median / 5, 2) + 0.25)
    assert (report.mark, report.games) == ("Simulated players, not people.", 8)
    assert list(tmp_path.iterdir()) == []


async def test_a_system_that_the_study_lacks_is_refused():
    with pytest.raises(UserError, match="no system 'other'"):
        await rehearse(study(CHAT), RehearsalOptions(), {"other": object})


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dialog-ab", "rating"])
async def test_a_seed_gives_the_same_rehearsal(name):
    async def run(seed):
        options = RehearsalOptions(8, seed, drop_out=0.25)
        return msgspec.structs.replace(
            (await rehearse(study(template_files()[name].text), options))[0], seed=0
        )

    first = await run(1)
    assert first.exits["unfinished"] == 2
    assert first == await run(1) != await run(2)


@pytest.mark.slow
async def test_those_who_drop_out_give_up_their_places():
    text = template_files()["dialog-ab"].text

    systems = {"wordgame": Wordgame, "reflective": Reflective}
    async with rehearsed(study(text), systems, RehearsalOptions(10, drop_out=1)) as (db, _):
        assert {row.status for row in await db.rows(select(tables.assignments))} == {"dropped"}


@pytest.mark.slow
async def test_the_example_gives_balanced_orders_and_the_paired_report():
    found, report = await rehearse(read_study(EXAMPLE), RehearsalOptions(18, drop_out=0))
    assert found.exits == {"completed": 16, "screened_out": 2}
    assert found.orders == {"landmark,stepwise": 8, "stepwise,landmark": 8}
    page = to_html(report)
    assert "Simulated players, not people." in page
    assert "order" in " ".join(report.methods)


@pytest.mark.slow
def test_the_command_prints_one_object_and_names_a_bad_option(tmp_path):
    (tmp_path / "chat.yaml").write_text(CHAT)

    def give(*options):
        command = [sys.executable, "-m", "give_cli", "study", "rehearse", "chat.yaml", "--json", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert json.loads(give("--participants", "2", "--drop-out", "0").stdout)["exits"] == {"completed": 2}
    refused = give("--drop-out", "10")
    assert refused.returncode
    assert "--drop-out: expected a number <= 1" in refused.stderr
