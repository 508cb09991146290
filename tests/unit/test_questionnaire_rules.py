import base64

import pytest

from give_files.yamlfile import LineError
from give_studies.questions import questions_of
from give_studies.studyfile import read_study_text

PNG = b"\x89PNG\r\n\x1a\n"
STUDY = """
id: s
title: S
systems: [stepwise]
worlds: [classic]
consent: "{consent}"
before:
  - id: who
    title: Who
    {page}
    items:
      - {{id: adult, kind: single, text: Adult, choices: [Yes, No], {item}}}
      - {{id: age, kind: slider, text: Age}}
      - {{id: note, kind: text, text: Note}}
      - {{id: order, kind: ranking, text: Order, choices: [x, y]}}
      - {{id: grid, kind: matrix, text: Grid, better: higher, rows: [{{id: a, text: A, better: lower}}]}}
"""


def read(page="", item="", consent="", folder=None):
    return read_study_text(STUDY.format(page=page, item=item, consent=consent), "s.yaml", folder)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ({"page": "screen_out: {item: adlut, any_of: [No]}"}, "line 10.*no.* question 'adlut'"),
        ({"page": "screen_out: [{item: adult, any_of: [Never]}]"}, "'Never' is not among"),
        ({"page": "screen_out: {item: adult}"}, "say which answers"),
        ({"page": "screen_out: {item: adult, at_most: 1}"}, "test a choice with"),
        ({"page": "screen_out: {item: age, at_least: 101}"}, "from 0 to 100"),
        ({"page": "screen_out: {item: note, any_of: [x]}"}, "can test only"),
        ({"page": "screen_out: {factor: tone, any_of: [x]}"}, "no factor 'tone'"),
        ({"page": "show_if: {item: adult, any_of: [Yes]}"}, "only on the answers of earlier pages"),
        ({"page": "quiz: {retries: 1}"}, "its right answers"),
        ({"item": "show_if: {item: grid.a, at_least: 2}"}, "line 12.*only on those above"),
        ({"item": "keep_last: 1"}, "no effect without"),
        ({"consent": "![map](https://x.example/a.png)"}, "nothing from other hosts"),
        ({"consent": "![map](map.png)"}, "line 6.*not among the study's images"),
    ],
)
def test_what_cannot_work_is_refused_with_its_line(written, said):
    with pytest.raises(LineError, match=said):
        read(**written)


def test_an_image_beside_the_file_is_copied_into_the_study(tmp_path):
    (tmp_path / "a map.png").write_bytes(PNG)
    (tmp_path / "notes.png").write_text("no image")
    images = read(consent="![map](<a map.png>) `![code](none.png)`", folder=tmp_path).file.images
    assert images == {"a map.png": f"data:image/png;base64,{base64.b64encode(PNG).decode()}"}
    with pytest.raises(LineError, match="is not a PNG"):
        read(consent="![notes](notes.png)", folder=tmp_path)


def test_rows_and_ranks_become_measures():
    found = {question.id: question for question in questions_of({1: read()}).values()}
    assert [(each.kind, each.better) for each in found["who.grid.a"].measures()] == [("ordinal", "lower")]
    assert dict(found["who.order"].values(["y", "x"])) == {"who.order=x": 2, "who.order=y": 1}
