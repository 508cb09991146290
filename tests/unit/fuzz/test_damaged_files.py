"""Whatever a file holds, a reader gives a result or a `UserError` that names the file.

FUZZ_CASES sets how many damaged copies of each sample are tried.
"""

import os
import re
from random import Random

import msgspec
import pytest

from give import UserError
from tests.unit.fuzz.readers import READERS

CASES = int(os.environ.get("FUZZ_CASES", 200))
PIECES = [
    *("NaN", ".nan", "1e999", "-Infinity", "-1", "0", "1.5", "9" * 5_000, "٣", "²", "null", "true", "~"),
    *("\0", "\\0", "\\u0000", "\\ud800", '"\\udfff"', "\ud800", "&#0;", "&#xD800;", "\ufeff", "\uffff"),
    *("\x85", "\u2028", "\xa0", "\x1b", "\x0c", "\r", "\n", "\t", " ", "", "“", "”", "😀", "İ", "x" * 3_000),
    *("[]", "{}", "[[1]]", '{"a": {}}', "[" * 25 + "]" * 25, "&a [*a]", "*a", "!!binary ", "? ", "---\n"),
    *"\"',;:|#<>[]{}&%\\-",
]
each_reader = pytest.mark.parametrize("reader", READERS.values(), ids=READERS)


def damaged(text, random):
    """Words and values are replaced or repeated more often than bytes, so that the deeper checks are met."""
    parts = re.findall(random.choice([r"\w+|\W", r'"[^"]*"|[\w.]+|\W', r".*\n"]), text)
    for _ in range(random.choice([1, 1, 1, 2, 4])):
        words = [at for at, part in enumerate(parts) if len(part) > 1 or part.isalnum()]
        at = random.choice(words) if words and random.random() < 0.7 else random.randrange(len(parts))
        piece = random.choice(random.choice([PIECES, PIECES, parts]))
        parts[at] = random.choice([piece, piece, piece + parts[at], parts[at] + piece])
    data = "".join(parts).encode(random.choice(["utf-8"] * 9 + ["utf-16"]), "surrogatepass")
    at = random.randrange(len(data) + 1)
    return random.choice([data] * 18 + [data[:at], data[:at] + random.randbytes(2) + data[at:]])


@each_reader
def test_a_damaged_file_is_read_or_refused_by_name(reader, tmp_path):
    path, outcomes = tmp_path / reader.file, set()
    for seed in range(CASES):
        path.write_bytes(data := damaged(reader.sample, Random(seed)))
        try:
            msgspec.json.encode(reader.read(path))  # What is read can be stored and sent.
            outcomes.add("read")
        except UserError as error:
            assert str(path) in str(error) and len(str(error).encode()) < 1_000, data
            outcomes.add("refused")
        except Exception as error:
            raise AssertionError(f"seed {seed}: {data[:2_000]!r}") from error
    assert outcomes == {"read", "refused"}


@each_reader
def test_every_usual_encoding_and_line_ending_reads_alike(reader, tmp_path):
    path = tmp_path / reader.file
    path.write_bytes(reader.sample.encode())
    expected = reader.read(path)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        for ending in ("\n", "\r\n", "\r"):
            path.write_bytes(reader.sample.replace("\n", ending).encode(encoding))
            assert reader.read(path) == expected, (encoding, ending)


@pytest.mark.parametrize("name", [name for name in READERS if "CSV" in name])
def test_semicolons_read_like_commas(name, tmp_path):
    reader, path = READERS[name], tmp_path / READERS[name].file
    path.write_bytes(reader.sample.encode())
    expected = reader.read(path)
    for first_line in ("", "sep=;\n"):
        path.write_bytes((first_line + reader.sample.replace(",", ";")).encode())
        assert reader.read(path) == expected


@each_reader
def test_a_missing_file_a_folder_and_an_empty_file_are_refused(reader, tmp_path):
    path = tmp_path / reader.file
    with pytest.raises(UserError, match=r"(?i)no such file"):
        reader.read(path)
    path.mkdir()
    with pytest.raises(UserError, match=r"folder|directory"):
        reader.read(path)
    path.rmdir()
    path.touch()
    with pytest.raises(UserError, match=r"empty|no (floor plan|pairs|items|stories)"):
        reader.read(path)
