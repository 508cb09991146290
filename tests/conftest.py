"""Real servers for the tests that ask for them, and none for those that do not."""

import gc
import os
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from hypothesis import settings

from give_cli.main import GC_THRESHOLDS
from tests.support import left_out, wheel
from tests.support import shared_servers as keeper
from tests.support.composed import run_composed
from tests.support.platform import run_platform
from tests.support.servers import fresh_namespace
from tests.support.shared import Shared, in_order_of_need
from tests.support.throwaway import Unavailable

collect_ignore = ["models"]  # They have `make test-models`.
RUN = pytest.StashKey[dict]()

# Every property test tries the same examples in each run, however slow the machine is.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    gc.set_threshold(*GC_THRESHOLDS)
    if hasattr(config, "workerinput"):
        config.stash[RUN] = config.workerinput["give_run"]
        return
    # Left in the environment, these would turn every embedded test into a deployed one.
    named = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("GIVE_")}
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # On small matrices, more threads only spin.
    folder = tempfile.mkdtemp(prefix="give-tests-")
    config.stash[RUN] = {"folder": folder, "owner": os.getpid(), "named": named}
    config.add_cleanup(lambda: keeper.release(Path(folder)))


def pytest_collection_modifyitems(items):
    items[:] = in_order_of_need(items)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["give_run"] = node.config.stash[RUN]


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    result = yield
    left_out.summarise(terminalreporter)
    return result


@pytest.fixture(scope="session")
def servers(pytestconfig):
    """RabbitMQ, Redis and PostgreSQL, shared by the whole run: use a `namespace`, and never stop them."""
    run = pytestconfig.stash[RUN]
    try:
        found = keeper.acquire(Path(run["folder"]), run["owner"], run["named"])
    except Unavailable as error:
        left_out.leave_out(f"no set of servers ({error})")
    return found


@pytest.fixture
def namespace(servers):
    """A fresh GIVE_NAMESPACE, whose data is removed afterwards."""
    with fresh_namespace(servers) as name:
        yield name


@pytest.fixture(scope="session")
def installed_wheel(pytestconfig):
    """The wheel, built once a run and installed outside the checkout. Install nothing more beside it."""
    return wheel.install(Path(pytestconfig.stash[RUN]["folder"], "wheel"))


@pytest.fixture(scope="session")
async def shared_platforms(request):
    platforms = Shared(request.session.items)
    yield platforms
    await platforms.stop_needless()


@pytest.fixture(scope="module", autouse=True)
async def _no_idle_platforms(request, shared_platforms):
    await shared_platforms.stop_needless(request.path)


@pytest.fixture(scope="module")
async def embedded(tmp_path_factory, shared_platforms):
    """The embedded form with a `stepwise` worker. Files share it: use names of your own."""

    @asynccontextmanager
    async def start():
        async with run_platform(tmp_path_factory.mktemp("embedded")) as platform:
            await platform.worker("stepwise")
            yield platform

    return await shared_platforms.get("embedded", start)


@pytest.fixture(scope="module")
async def deployed(tmp_path_factory, servers, shared_platforms):
    """Like `embedded`, on real servers, with each service in its own process."""

    @asynccontextmanager
    async def start():
        with fresh_namespace(servers) as name:
            async with run_platform(tmp_path_factory.mktemp("deployed"), servers, name) as platform:
                await platform.worker("stepwise")
                yield platform

    return await shared_platforms.get("deployed", start)


@pytest.fixture(params=["embedded", "deployed"])
def platform(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
async def composed(tmp_path_factory, servers, installed_wheel):
    """What deploy/compose.yaml runs, behind Caddy."""
    with fresh_namespace(servers) as name:
        async with run_composed(tmp_path_factory.mktemp("composed"), installed_wheel, servers, name) as it:
            yield it
