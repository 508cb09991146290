import pytest

from give_plugins.registry import TASKS
from tests.support.table import Chatter


@pytest.fixture(autouse=True)
def chatter(monkeypatch):
    monkeypatch.setitem(TASKS, "chatter", Chatter)
