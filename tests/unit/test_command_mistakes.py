import pytest

from give_cli.main import main
from give_schemas.errors import UserError
from give_service.harness import listen


def test_a_mistyped_command_is_refused_with_the_nearest_one(monkeypatch):
    monkeypatch.setattr("sys.argv", ["give", "simulat", "--games", "3"])
    with pytest.raises(SystemExit, match=r"no command 'simulat'\. Did you mean simulate\?"):
        main()


def test_a_port_in_use_is_named():
    with listen("127.0.0.1", 0) as taken, pytest.raises(UserError, match=r"port \d+: it is in use\. Choose"):
        listen(*taken.getsockname())
