"""A file is replaced whole or not at all, and a failure names it."""

import os
import stat
from pathlib import Path

import pytest

from give_files.writing import replacing, write_file
from give_schemas.errors import UserError


def test_an_interrupted_write_leaves_the_earlier_file_and_nothing_else(tmp_path):
    write_file(path := tmp_path / "report.html", "früher")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_text("utf-8") == "früher" and list(tmp_path.iterdir()) == [path]


def test_a_link_and_the_permissions_are_kept(tmp_path):
    (real := tmp_path / "real").touch()
    real.chmod(0o640)
    (link := tmp_path / "link").symlink_to(real)
    write_file(link, b"new")
    assert link.is_symlink() and real.read_bytes() == b"new" and stat.S_IMODE(real.stat().st_mode) == 0o640


def test_a_private_file_is_private_even_if_the_earlier_one_was_not(tmp_path):
    (path := tmp_path / "secret").touch(0o644)
    write_file(path, "x", private=True)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, "through")
        assert reader.read() == b"through" and pipe.is_fifo()


def test_folders_are_made_only_when_asked_for(tmp_path):
    path = tmp_path / "a" / "b" / ("n" * 250)
    with pytest.raises(UserError, match=f"cannot write {path}: No such file"):
        write_file(path, "x")
    write_file(path, "x", parents=True)
    assert path.read_text() == "x"


@pytest.mark.parametrize("name", ["folder", "file/inside"])
def test_an_impossible_place_is_named(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path("folder").mkdir()
    Path("file").touch()
    with pytest.raises(UserError, match=f"cannot write {name}: "):
        write_file(name, "x", parents=True)
