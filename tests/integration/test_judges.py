"""Model judges and imported ratings, from the commands to the report and the export."""

import asyncio
import json
from random import Random

import pytest

from give_analysis.export import export
from give_analysis.report.build import study_report
from give_analysis.report.page import to_html
from give_analysis.scope import Scope
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store import studies
from give_store.database import open_database
from give_studies import lifecycle
from give_studies.studyfile import read_study_text
from give_tasks.rating import commands, studyitems
from give_tasks.rating.judges.llm import LlmJudge
from give_tasks.rating.judges.run import Judging
from tests.integration.test_export import read
from tests.support.dialport import http
from tests.support.llm import model_server

WMT = """system\tseg_id\trater\tsource\ttarget\tcategory\tseverity
one\t1\tr1\tA "cat".\t<v>Ein</v> "Katze" 🙂.\tFluency/Grammar\tMajor
one\t1\tr1\tA "cat".\tEin "Katze" 🙂<v>.</v>\tFluency/Punctuation\tMinor
two\t1\tr2\tA "<v>cat</v>".\tEine.\tAccuracy/Omission\tMajor
one\t2\tr2\tYes.\tJa.\tNo-error\tNo-error
two\t2\tr1\tYes.\t<v>Jo</v>.\tStyle/Awkward\tMinor
"""


@pytest.fixture
async def db(tmp_path, monkeypatch):
    monkeypatch.setattr("give._llm.client.FIRST_BACK_OFF", 0.001)
    monkeypatch.setattr(commands, "with_database", lambda _, work: wait(work(database)))
    loop = asyncio.get_running_loop()

    def wait(work):
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    async with open_database(Settings(data=tmp_path)) as database:
        yield database


async def apply(db, folder, table, question, id="s", **rating):
    (folder / "items.tsv").write_text(table)
    rating = {"items": "items.tsv", "questions": [{"id": "q", "text": "How good?", **question}], **rating}
    file = {"id": id, "title": "T", "task": "rating", "rating": rating}
    await lifecycle.save(db, read_study_text(json.dumps(file), "s", folder))
    return await studies.load(db, id)


def judging(db, study, server):
    return Judging(db, study, "llm", LlmJudge(server.client())).run(4, None, lambda *_: None)


async def test_a_file_in_wmts_form_gives_items_scores_and_spans(db, tmp_path):
    columns = {"id": "seg_id", "system": "system", "source": "source", "outputs": ["target"]}
    await apply(db, tmp_path, WMT, {"kind": "mqm"}, columns=columns)
    for _ in range(2):
        await asyncio.to_thread(commands.import_ratings, "s", tmp_path / "items.tsv")
    report = await study_report(db, "s")
    [found] = report.details["questions"]
    assert {name: group.mean.value for name, group in found.groups.items()} == {"one": 2.55, "two": 3}
    assert "4 ratings that were collected elsewhere" in to_html(report)
    await export(db, Scope("s"), "jsonl", tmp_path / "out")
    assert len(read(tmp_path / "out/ratings.jsonl")) == 4
    spans = {
        (row["start"], row["end"], row["text"], row["in_source"])
        for row in read(tmp_path / "out/spans.jsonl")
    }
    assert spans == {(0, 3, "Ein", False), (13, 14, ".", False), (3, 6, "", True), (0, 2, "Jo", False)}
    (tmp_path / "bad.tsv").write_text(WMT.replace("two\t2", "three\t2"))
    with pytest.raises(UserError, match="row 6: the study has no item '2' of 'three'"):
        await asyncio.to_thread(commands.import_ratings, "s", tmp_path / "bad.tsv")


async def test_pairs_are_asked_in_both_orders_and_a_run_resumes_and_is_cached(db, tmp_path):
    table = "a\tb\tsystem_a\tsystem_b\n" + "".join(f"x{n}\tlong y{n}\tone\ttwo\n" for n in range(6))
    study = await apply(db, tmp_path, table, {"kind": "ab"})

    def first(item):
        return "I cannot say." if "x0" in item else '{"q": "A"}'

    async with model_server(lambda item: http({}, 500) if "x1" in item else first(item)) as server:
        tally = await judging(db, study, server)
        assert (tally.asked, tally.failed, tally.unreadable, tally.prompt_tokens) == (10, 2, 2, 700)
        server.answer = first
        tally = await judging(db, study, server)
        assert (tally.resumed, tally.asked) == (10, 2)
        assert (await judging(db, await apply(db, tmp_path, table, {"kind": "ab"}, "t"), server)).cached == 12
        assert not any(b"two" in body for *_, body in server.requests)
    for id in "st":
        details = (await study_report(db, id)).details
        [trust] = details["judges"]
        assert (trust.first_shown.value, trust.consistent, trust.missing) == (1, 0, 2)
        assert details["questions"][0].ratings == 0
    await export(db, Scope("s"), "jsonl", tmp_path / "out")
    rows = read(tmp_path / "out/ratings.jsonl")
    assert {(row["rater_kind"], row["counted"], row["judge_version"][:5]) for row in rows} == {
        ("model", False, "tiny+")
    }


async def test_a_biased_judge_sharpens_peoples_estimate_and_never_joins_them(db, tmp_path):
    random = Random(0)
    truth = {f"t{n}": random.randint(1, 3) for n in range(150)}
    table = "id\ttext\n" + "".join(f"{id}\t{id} {'!' * point}\n" for id, point in truth.items())
    study = await apply(
        db, tmp_path, table, {"kind": "likert"}, sample_size=40, columns={"id": "id", "outputs": ["text"]}
    )
    pool = await studyitems.pool(db, study.file.rating)
    rated = [pool.name(id) for id in pool.ids]
    rows = (
        f"{id},r{(n + k) % 8},{truth[id] + (random.random() < 0.1)}\n"
        for n, id in enumerate(rated)
        for k in (0, 1)
    )
    (tmp_path / "people.csv").write_text("item,rater,score\n" + "".join(rows))
    await asyncio.to_thread(commands.import_ratings, "s", tmp_path / "people.csv")
    before = (await study_report(db, "s")).details
    (tmp_path / "kind.py").write_text(
        "from give.judges import Judge\nclass Kind(Judge):\n"
        "    async def rate(self, sheet):\n        return {'q': 2 + sheet.card.contents[0].count('!')}\n"
    )
    await asyncio.to_thread(commands.judge, "s", f"{tmp_path}/kind.py:Kind")
    report = await study_report(db, "s")
    assert all(report.details[part] == before[part] for part in ("questions", "agreement", "coverage"))
    [trust] = report.details["judges"]
    [estimate], mean = trust.estimates, sum(truth.values()) / 150
    assert (len(rated), estimate.judge) == (40, pytest.approx(mean + 2))
    assert estimate.combined.mean.low < mean + 0.1 < estimate.combined.mean.high
    assert estimate.combined.gain > 2
    assert trust.with_people[""].alpha.value < 0.2 < 0.7 < trust.among_people[""].alpha.value
    (tmp_path / "report.html").write_text(page := to_html(report))
    assert "Can I trust this judge?" in page
