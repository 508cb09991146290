"""Every reader of tables takes quotation marks as the file's writer meant them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from give_files.tables import read_rows
from give_schemas.errors import UserError
from give_tasks.cowrite.stories import read_stories
from give_tasks.entailment.files import read_pairs
from give_tasks.rating.items import read_items

STORY = ['"It was late.', "Nobody came.", 'So we left."', "The end."]


def read_as(reader, header, rows, tmp_path):
    data = header + "".join(f"{row}\n" for row in rows)
    if reader == "items":
        return [item.outputs[0].content for item in read_items(data.encode(), "a.tsv")]
    if reader == "pairs":
        return [pair.text for pair in read_pairs(data.encode(), "a.tsv").pairs]
    (tmp_path / "a.tsv").write_text(data)
    return [story.sentences[0] for story in read_stories(tmp_path / "a.tsv")]


@pytest.mark.parametrize(
    "texts", [STORY, ['"Stop," she said.', '"Yes."'], ['He said "no".', '"Yes."'], ['"Never closed', "Two"]]
)
@pytest.mark.parametrize(
    ("reader", "header", "row"),
    [
        ("items", "id\ttext\n", "{0}\t{1}"),
        ("items", "text\tsystem\n", "{1}\ts{0}"),
        ("pairs", "id\ttext\thypothesis\n", "{0}\t{1}\tSo it is."),
        ("stories", "id\tsentence1\tsentence2\n", "{0}\t{1}\tSo it is."),
    ],
)
def test_a_plain_tsv_has_no_quoting(reader, header, row, texts, tmp_path):
    rows = [row.format(number, text) for number, text in enumerate(texts, 1)]
    assert read_as(reader, header, rows, tmp_path) == texts


@given(st.lists(st.text('ab ",;\n', min_size=1), min_size=1, max_size=6), st.sampled_from([0, 1]))
def test_a_spreadsheets_tsv_is_quoted(texts, quoting):
    file = io.StringIO()
    csv.writer(file, "excel-tab", quoting=quoting, lineterminator="\n").writerows(
        [("id", "text"), *enumerate(texts)]
    )
    assert [row.value["text"] for row in read_rows(file.getvalue(), "a.tsv", bool)] == texts


@pytest.mark.parametrize(
    ("name", "data", "texts"),
    [
        ("a.tsv", 'id\ttext\n1\t"def f():\n\treturn 1"\n', ["def f():\n\treturn 1"]),
        ("a.tsv", "text\nWell, yes.\n", ["Well, yes."]),
        ("a.csv", 'id,text\n1,"Stop," she said.\n2,"a, ""b"""\n', ['"Stop," she said.', 'a, "b"']),
        ("a.csv", 'text;system\n"Stop," she said.;x\n', ['"Stop," she said.']),
    ],
)
def test_cells_keep_their_text(name, data, texts):
    assert [item.outputs[0].content for item in read_items(data.encode(), name)] == texts


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.tsv", "text\n" + "\n".join(STORY), "line 2: this may be one quoted cell"),
        ("a.tsv", 'id\ttext\n1\t"a\nb"\n2\t"cut off', "line 4: a quotation mark is not closed.*line 2"),
        ("a.csv", 'id,text\n1,"He said "hi" there"\n', 'row 2: .*is written ""'),
    ],
)
def test_quoting_that_has_two_readings_is_refused(name, data, message):
    with pytest.raises(UserError, match=message):
        read_items(data.encode(), name)
