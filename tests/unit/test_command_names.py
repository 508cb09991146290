import pytest

from give_cli.main import main


def test_a_mistyped_command_is_refused_with_the_nearest_one(monkeypatch):
    monkeypatch.setattr("sys.argv", ["give", "simulat", "--games", "3"])
    with pytest.raises(SystemExit, match=r"no command 'simulat'\. Did you mean simulate\?"):
        main()
