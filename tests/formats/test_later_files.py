"""A file from a later version is refused as such, whatever else is new in it."""

import pytest

from give_files import yamlfile
from give_schemas.base import STUDY_FORMAT, WORLD_FORMAT
from give_schemas.errors import UserError
from give_studies.studyfile import parse_study
from give_tasks.hunt import worldfile
from give_tasks.hunt.worlds import load_world

STUDY = "id: a\ntitle: A\n"


def test_a_later_study_is_refused_before_its_new_settings():
    with pytest.raises(UserError, match=r"a\.yaml, line 4: .*has format \d+, .*upgrade give-platform"):
        parse_study(f"teleport: true\n{STUDY}format: {STUDY_FORMAT + 1}", "a.yaml")


@pytest.mark.parametrize("value", ["0", "one", "1.5", "[1]", "9" * 5000])
def test_a_study_format_is_a_number_from_one(value):
    with pytest.raises(UserError, match="line 3: `format`"):
        parse_study(f"{STUDY}format: {value}")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            f"# New\nformat {WORLD_FORMAT + 1}\nteleporter t1",
            r"line 2: .*has format \d+, .*upgrade give-platform",
        ),
        ("format 0", "line 1: '0' is not a format's number"),
        ("world a\nformat 1", "line 2: .*must come before all others"),
    ],
)
def test_a_world_format_comes_first_and_is_known(text, complaint):
    with pytest.raises(UserError, match=complaint):
        worldfile.parse(text)


def test_written_files_name_their_format():
    assert yamlfile.dump(parse_study(STUDY)).startswith("format: 1\n")
    assert worldfile.format(load_world("classic")).startswith(f"format {WORLD_FORMAT}\n")
