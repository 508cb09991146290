"""CSV that is safe in a spreadsheet, and files that appear together or not at all."""

import csv
import io
from decimal import Decimal
from pathlib import Path

import pytest

from give_analysis.export.columns import Column, Table
from give_analysis.export.formats import CUT, EXCEL_CELL, CsvWriter
from give_analysis.export.staging import staged
from give_analysis.payments import Payment, as_list
from give_analysis.people import Person
from give_schemas.errors import UserError


def through_csv(text):
    file = io.BytesIO()
    writer = CsvWriter(file, Table("t", (Column("a", "text", ""), Column("b", "number", ""))))
    writer.write([{"a": text, "b": -3, "unlisted": "secret"}])
    header, (cell, number) = csv.reader(io.StringIO(file.getvalue().decode(), newline=""))
    assert (header, number) == (["\ufeffa", "b"], "-3.0")
    return cell, list(writer.warnings())


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "- left", "@SUM(A1)", "\tx", " =1", "'=1", "＝1"])
def test_a_formula_stays_text(text):
    assert through_csv(text) == ("'" + text, [])


@pytest.mark.parametrize("text", ["a;¦=1+1", 'a;¦"=1', "a\n¦ +SUM(A1)", "a;¦-cmd|x", "a;¦'=1;¦@A(1)"])
def test_a_formula_stays_text_where_semicolons_and_lines_begin_cells(text):
    assert through_csv(text.replace("¦", "")) == (text.replace("¦", "'"), [])


def test_no_payment_list_holds_a_formula_or_an_extra_payee():
    payments = []
    for id in ("=1+1", "@A1", "-1", "a,9\nb", "plain"):
        person = Person("p", 1, 0.0, "", "completed", 60.0)
        person.recruit_id = id
        payments.append(Payment(person, True, "completed", Decimal(1)))
    assert (as_list(payments, "approve"), as_list(payments, "bonus")) == ("plain\n", "plain,1\n")
    _, *rows = csv.reader(io.StringIO(as_list(payments, "csv"), newline=""))
    assert [row[0] for row in rows] == ["'=1+1", "'@A1", "-1", "a,9\nb", "plain"]


@pytest.mark.parametrize(
    "text", ["ok ;-)", "a\n- b\n- c", "-5", "-1.5e-07", "'tis", 'a "b", c', "é\n右\r\n", "a=b"]
)
def test_other_text_is_unchanged(text):
    assert through_csv(text) == (text, [])


def test_a_cell_that_excel_cannot_hold_is_cut_with_a_warning():
    cell, [warning] = through_csv("🙂" * 20_000)
    assert cell == "🙂" * ((EXCEL_CELL - len(CUT)) // 2) + CUT
    assert "t.csv: 1 of its cells" in warning


def write(folder, *names):
    with staged(folder) as create:
        for name in names:
            create(name).write(b"new")


def test_a_file_that_cannot_be_replaced_puts_the_others_back(tmp_path, monkeypatch):
    for name in "ac":
        (tmp_path / name).write_text("old")
    replace = Path.replace

    def locked(path, target):
        if path.name == "c":
            raise PermissionError(13, "In use")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(UserError, match="In use"):
        write(tmp_path, "a", "b", "c")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old", "c": "old"}


def test_what_is_in_the_way_is_named_and_kept(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "mine").write_text("mine")
    with pytest.raises(UserError, match="a is a folder"):
        write(tmp_path, "a")
    with pytest.raises(UserError, match="mine is a file"):
        write(tmp_path / "a" / "mine", "b")
    assert (tmp_path / "a" / "mine").read_text() == "mine"
