import pytest

from give_files.text import read_lines, read_text
from give_schemas.errors import UserError

TEXT = "about the café’s “back room”\nsecond line\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_the_same_however_it_was_saved(tmp_path, encoding, ending):
    (tmp_path / "notes").write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_text(tmp_path / "notes") == "".join(read_lines(tmp_path / "notes")) == TEXT


@pytest.mark.parametrize(
    ("text", "saved", "named"),
    [
        ("Привет\n", "cp1251", "cp1251"),
        ("こんにちは\n", "shift_jis", "Shift-JIS"),
        ("Привет\n", "utf-8-sig", "cp1251"),
        ("Привет\n", "utf-16", "cp1251"),
        ("„groß“\n", "cp1252", None),
        ("“Hello”, she said\n", "utf-16-le", None),
        ("“Hello”, she said\n", "utf-16-be", None),
        ("Привет\n", "utf-16-le", "utf-16-le"),
    ],
)
def test_a_named_encoding_is_used_unless_the_file_has_a_mark(tmp_path, text, saved, named):
    (path := tmp_path / "notes").write_bytes(text.encode(saved))
    assert read_text(path, encoding=named) == "".join(read_lines(path, named)) == text


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-16", "klingon", "rot13", "punycode", "a\0b"])
def test_a_file_that_cannot_be_decoded_names_the_option(tmp_path, encoding):
    (tmp_path / "notes").write_bytes("Hello。".encode("shift_jis"))
    with pytest.raises(UserError, match=r"notes.*the option `encoding`"):
        read_text(tmp_path / "notes", encoding=encoding)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"one\ntwo \x81", "notes, line 2: this is not readable text"),
        ("café\r\n".encode() + "café".encode("cp1252"), "notes, line 2: this is not readable text"),
        (TEXT.encode("utf-16")[:-1], "notes, line 2: this is not readable text"),
        (b"PK\x03\x04 an archive", "notes, line 1: this is not text"),
        (b"a" * 101, "notes: the file is larger than the limit of 100 bytes"),
    ],
)
def test_what_is_not_text_is_refused_with_its_line(tmp_path, data, message):
    (tmp_path / "notes").write_bytes(data)
    with pytest.raises(UserError, match=message):
        read_text(tmp_path / "notes", max_bytes=100)


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "no such file"), ("", "a folder"), ("x" * 300, "cannot be read"), ("a\0b", "file name")],
    ids=["absent", "folder", "long", "nul"],
)
def test_a_bad_path_is_explained(tmp_path, name, message):
    with pytest.raises(UserError, match=message):
        read_text(tmp_path / name)
