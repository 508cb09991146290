"""What the embedded and the deployed adapters must both do."""

from contextlib import ExitStack

import pytest

from give_runtime.settings import Settings
from give_store.context import open_context
from tests.integration.contracts.helpers import deployed
from tests.support.servers import fresh_namespace


@pytest.fixture(scope="module", params=["embedded", "deployed"])
def settings(request, tmp_path_factory):
    """One installation for a whole module, so its tests use ids of their own."""
    with ExitStack() as stack:
        if request.param == "embedded":
            yield Settings(data=tmp_path_factory.mktemp("contracts"))
        else:
            servers = request.getfixturevalue("servers")
            yield deployed(servers, stack.enter_context(fresh_namespace(servers)))


@pytest.fixture
async def context(settings):
    async with open_context(settings) as context:
        yield context
        await context.live.release("me")
