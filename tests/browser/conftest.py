import pytest

from tests.support.chromium import open_browser


@pytest.fixture
async def browser():
    """A Chromium for one test: Playwright's objects belong to the event loop that made them."""
    async with open_browser() as chromium:
        yield chromium
