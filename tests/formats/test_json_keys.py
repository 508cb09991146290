"""Every command keeps the keys that a release printed with `--json`."""

import json

from tests.formats import json_keys
from tests.formats.releases import FIXTURES
from tests.manual import cli


def test_no_recorded_key_is_gone():
    today, files = json_keys.collect(), list(FIXTURES.glob("*/json-keys.json"))
    assert files
    for file in files:
        gone = {line: set(keys) - set(today[line]) for line, keys in json.loads(file.read_text()).items()}
        assert {line: keys for line, keys in gone.items() if keys} == {}


def test_every_command_that_prints_json_is_run():
    """`give task run` is one command for all tasks."""
    commands = [name for name, options in cli.commands() if any("--json" in each.names for each in options)]
    names = {"task run" if " task run " in name else name.removeprefix("give ") for name in commands}
    assert {name for name in names if not any(line.startswith(name) for line in json_keys.LINES)} == set()
