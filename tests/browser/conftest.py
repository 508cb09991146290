import pytest

from tests.support.chromium import open_browser


@pytest.fixture
async def browser():
    """A Chromium for one test."""
    async with open_browser() as chromium:
        yield chromium
