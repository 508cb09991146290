import pytest

from give_core.seats import Seat
from give_plugins.registry import registered
from give_plugins.spec import TaskSpec
from tests.support.table import Chatter


@pytest.fixture(autouse=True)
def chatter():
    with registered(
        TaskSpec(name="chatter", seats=(Seat("participant"), Seat("system", "system")), rules=Chatter)
    ):
        yield
