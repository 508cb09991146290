import json

import pytest

from give_schemas.errors import UserError
from give_schemas.questionnaire import Likert, OpenEnded, Preference, SingleChoice
from give_schemas.rating import Output, RatingItem, Turn
from give_schemas.study import RatingSettings
from give_tasks.rating.items import check_items, read_items, sample_items

ROWS = [{"id": "007", "text": "Café, please", "system": "x"}, {"id": 8, "text": "Two\nlines", "gold": "1|2"}]
ITEMS = (
    RatingItem("007", (Output("Café, please", "x"),)),
    RatingItem("8", (Output("Two\nlines"),), gold={"": ("1", "2")}),
)
CSV = 'id,text,system,gold\n007,"Café, please",x,\n8,"Two\nlines",,1|2\n'
DIALOG = (Turn("User", "Hi"), Turn("Computer", "Hello"))
SCALE = Likert(id="q", text="Good?")


@pytest.mark.parametrize(
    "data",
    [
        CSV.encode(),
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.encode("cp1252"),
        CSV.encode("utf-16"),
        'My items\n\nID; Text ;System;Gold;\n007;Café, please;x\n;;;\n8;"Two\nlines";;1|2\n\n'.encode(),
        json.dumps(ROWS, indent=1).encode(),
        json.dumps({"items": ROWS}).encode(),
        "\n\n".join(map(json.dumps, ROWS)).encode(),
    ],
)
def test_every_way_of_saving_gives_the_same_items(data):
    assert read_items(data, "items") == ITEMS


@pytest.mark.parametrize(
    "dialog",
    [
        [{"speaker": "usr", "text": "Hi"}, {"speaker": "Secret-7B", "text": "Hello"}],
        [
            {"role": "system", "content": "You are Secret-7B."},
            {"role": "user", "content": [{"type": "text", "text": "Hi"}]},
            {"role": "assistant", "content": "Hello"},
        ],
        [{"from": "human", "value": "Hi"}, {"from": "gpt", "value": "Hello"}],
        [{"user": "Hi", "sys": "Hello"}],
        [["user", "Hi"], ["bot", "Hello"]],
        ["Hi", "Hello"],
        "User: Hi\nSystem: Hello",
    ],
)
def test_dialogs_of_any_shape_get_speakers_that_name_no_system(dialog):
    [item] = read_items(json.dumps([{"model": "secret-7b", "dialog": dialog}]).encode(), "a.json")
    assert item.outputs == (Output(DIALOG, "secret-7b"),)


def test_rows_with_a_speaker_are_joined_into_dialogs():
    data = b"id,dialog_id,speaker,text,system\n1,d,user,Hi,\n2,e,user,Bye,\n3,d,system,Hello,x\n"
    assert read_items(data, "a.csv") == (
        RatingItem("d", (Output(DIALOG, "x"),)),
        RatingItem("e", (Output((Turn("User", "Bye"),)),)),
    )


@pytest.mark.parametrize(
    "data",
    [
        b"prompt,A,B,System A,System B\nWhy?,one,two,x,y\n",
        b"context,text1,text2,model1,model2\nWhy?,one,two,x,y\n",
        b'{"context": "Why?", "alternatives": {"x": "one", "y": "two"}}',
    ],
)
def test_alternatives_come_from_columns_or_an_object(data):
    assert read_items(data, "a") == (RatingItem("1", (Output("one", "x"), Output("two", "y")), "Why?"),)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"id,text\n", "has no items"),
        (b"id,words\n1,a\n", "row 1: the header needs a column `text`"),
        (b"id,text\n1,a\n2,\n", "row 3: the item has no `text`"),
        (b'id,text\n1,"a\nb"\n1,c\n', r"row 3 \(line 4\): the id '1' is already used \(row 2\)"),
        (b"id,system,text\n1,a,x\n1,b,y\n", "For a row for each system, set `system` in `rating.columns`"),
        (b"id,text\n1,a,b\n", "row 2: there are 3 cells, but 2 columns"),
        (b'id,text\n1,"a\n2,b\n', "row 2: a quotation mark is not closed"),
        (b"a,b\nx,\n", "row 2: alternative B has no `text`"),
        (b'{"text": "a"}\n{"text": }\n', "line 2, column 10: this is not JSON"),
        (b'[{"text": "a"}, {"dialog": [{"who": "x"}]}]', "item 2: turn 1 of the dialog needs"),
        (b'[{"text": "\\ud800"}]', "item 1: a text has half of a character"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(b"text\n" + b"x" * 50_000, "row 2: the item has 50,0", id="long"),
        (b'{"dialog": [{"role": "user", "content": null}]}', "turn 1 of the dialog is not a text"),
        (b"PK\x03\x04", "workbook"),
    ],
)
def test_a_bad_file_names_the_row_and_the_cause(data, message):
    with pytest.raises(UserError, match=f"^bad.*{message}"):
        read_items(data, "bad")


@pytest.mark.parametrize(
    ("data", "questions", "message"),
    [
        (b"text,gold\na,\nb,9\n", [SCALE], "item '2': the gold answer '9' does not fit"),
        (b"text,gold_other\na,\nb,1\n", [SCALE], "'other', which is not a question"),
        (b"text,gold\na,\nb,1\n", [SCALE, Likert(id="r", text="R")], "does not name its question"),
        (b"text,gold\na,\nb,z\n", [SingleChoice(id="q", text="Q", choices=("x", "y"))], r"offers \(x, y\)"),
        (b"text,gold\na,1\n", [SCALE], "nothing is left to rate"),
        (b"text\na\n", [Preference(id="q", text="Q")], "has no alternatives"),
        (b"a,b\nx,y\n", [SCALE], "no question is of the kind `ab`"),
        (b"text\na\n", [SCALE, SCALE], "there twice"),
    ],
)
def test_questions_that_do_not_suit_the_items_are_refused(data, questions, message):
    with pytest.raises(UserError, match=message):
        check_items(read_items(data, "a.csv"), RatingSettings(items="a.csv", questions=tuple(questions)))


@pytest.mark.parametrize(
    ("question", "gold"),
    [
        (Likert(id="a", text="Q", better="higher"), 1),
        (Preference(id="b", text="Q"), 1),
        (OpenEnded(id="c", text="Q"), 0),
    ],
)
def test_the_sample_suits_any_question(question, gold):
    items = sample_items([question])
    check_items(items, RatingSettings(items="sample", questions=(question,)))
    assert (len(items), sum(bool(item.gold) for item in items)) == (12 + gold, gold)
