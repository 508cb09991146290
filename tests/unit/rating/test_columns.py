"""Items from named columns, in any format, with their media."""

import zipfile
from collections import Counter
from io import BytesIO

import av
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from give_schemas.errors import UserError
from give_schemas.rating import BestWorst, Markdown, Output, Panel
from give_schemas.study import ItemColumns, ShownColumn
from give_studies.studyfile import read_study_text
from give_tasks.rating.items import read_file
from give_tasks.rating.items.media import MediaFiles
from tests.support.media import SECRET, film, picture, sound

WIDE = [["No", "Src", "one", "two", "Topic", "Note"], [7, "Hallo", "Hello", "Hi", "chat", "x"]]
COLUMNS = ItemColumns(id="no", source="src", outputs=("one", "two"), keep=("Topic",))


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out := BytesIO())
    return out.getvalue()


def parquet(rows):
    pq.write_table(pa.Table.from_pylist(rows), out := BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        b"No;Src;one;two;Topic;Note\n7;Hallo;Hello;Hi;chat;x\n",
        b'{"No": 7, "Src": "Hallo", "one": "Hello", "two": "Hi", "Topic": "chat", "Note": "x"}\n',
        workbook([["Our outputs"], [], *WIDE, []]),
        parquet([dict(zip(*WIDE, strict=True))]),
    ],
    ids=["csv", "jsonl", "xlsx", "parquet"],
)
def test_every_format_and_shape_gives_the_same_items(data):
    long = b"no,src,topic,model,out\n7,Hallo,chat,one,Hello\n7,Hallo,chat,two,Hi\n"
    same = ItemColumns(id="no", source="src", system="model", outputs=("out",), keep=("Topic",))
    items, _, warnings = read_file(data, "items", COLUMNS)
    assert items == read_file(long, "long", same).items
    assert (items[1].id, items[1].group, items[1].kept) == ("7/two", "7", {"Topic": "chat"})
    assert (items[1].outputs, items[1].panels) == ((Output("Hi", "two"),), (Panel("Source", "Hallo"),))
    assert "neither shown nor kept: note." in warnings[0]


def test_without_named_columns_the_unused_ones_are_named_too():
    assert ": image, reference." in read_file(b"text,image,reference\na,b.png,c\n", "f").warnings[0]


def test_inputs_take_turns_through_the_combinations_of_many_systems():
    columns = ItemColumns(outputs=tuple("uvwxyz"), alternatives=4)
    data = b"u,v,w,x,y,z\n" + b"1,2,3,4,5,6\n" * 15
    items = read_file(data, "f", columns, [BestWorst(id="q", text="Q")]).items
    assert set(Counter(output.system for item in items for output in item.outputs).values()) == {10}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"no,src,one,topic\n1,a,b,c", "the header needs the columns no, one, src, topic, two"),
        (
            b"no,src,one,two,topic\n1,a,b,c,d\n1,a,x,c,d",
            "row 3: the id '1' already has another output of 'one'",
        ),
        (workbook(WIDE, WIDE), "all hold data"),
        (b"PAR1 broken", "not readable Parquet"),
    ],
    ids=range(4),
)
def test_a_fault_is_named(data, cause):
    with pytest.raises(UserError, match=cause):
        read_file(data, "f", COLUMNS)


@pytest.mark.parametrize(
    ("kind", "make", "ending"),
    [
        ("image", picture, "png"),
        ("image", lambda: picture(format="JPEG"), "jpg"),
        ("audio", sound, "flac"),
        ("audio", lambda: sound(format="mp3", codec="mp3"), "flac"),
        ("video", film, "mp4"),
        ("video", lambda: film("webm", "libvpx-vp9"), "webm"),
    ],
)
def test_media_lose_their_metadata_and_always_get_the_same_name(kind, make, ending):
    files, data = MediaFiles(), make()
    name = files.add(kind, data).name
    assert SECRET.encode() in data
    assert not any(word in files.files[name] for word in (SECRET.encode(), b"x264"))
    assert name == MediaFiles().add(kind, data).name
    assert name.endswith(ending)
    with av.open(BytesIO(files.files[name])) as stored:
        assert list(stored.decode())


@pytest.mark.parametrize(
    ("kind", "content", "cause"),
    [
        ("image", None, "no such file"),
        ("image", picture()[:150], "damaged"),
        ("audio", b"#EXTM3U\nother.wav\n", "will not play"),
        ("video", sound(), "holds no video"),
        ("video", film(codec="mpeg4"), "not every browser plays mpeg4"),
    ],
    ids=range(5),
)
def test_the_check_of_a_study_finds_a_file_that_will_not_play(kind, content, cause, tmp_path):
    (tmp_path / "items.csv").write_text("clip\na.bin\n")
    if content:
        (tmp_path / "a.bin").write_bytes(content)
    study = f"""
id: s
title: T
task: rating
rating:
  items: items.csv
  columns: {{outputs: [{{column: clip, format: {kind}}}]}}
  questions: [{{id: q, kind: mos, text: Q}}]
"""
    with pytest.raises(UserError, match=f"line 6.*row 2: the {kind} 'a.bin': .*{cause}"):
        read_study_text(study, "s", tmp_path)


def test_media_come_in_an_archive_or_in_parquet():
    shown = ShownColumn(column="photo", format="image")
    columns = ItemColumns(source=shown, outputs=(ShownColumn(column="caption", format="markdown"),))
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr("set/items.csv", "photo,caption\nimages\\a.png,*Teal*\n")
        archive.writestr("set/images/a.png", picture())
    found = read_file(packed.getvalue(), "set.zip", columns)
    assert found == read_file(parquet([{"photo": {"bytes": picture()}, "caption": "*Teal*"}]), "f", columns)
    assert (found.items[0].outputs[0].content, len(found.media)) == (Markdown("*Teal*"), 1)
