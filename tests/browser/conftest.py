import pytest

from tests.support.chromium import open_browser


@pytest.fixture(scope="session")
async def chromium():
    async with open_browser() as running:
        yield running


@pytest.fixture
async def browser(chromium):
    """A Chromium with no page open. Tests share the program, but no cookies or storage."""
    yield chromium
    for context in chromium.contexts:
        await context.close()
