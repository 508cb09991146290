import asyncio
from contextlib import suppress

import pytest

from give_runtime.loops import repeat


@pytest.mark.parametrize("then", [None, ConnectionError])
async def test_a_loop_stops_even_if_a_library_loses_the_cancellation(then):
    begun = asyncio.Event()

    async def careless():
        begun.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Future()
        if then:
            raise then

    task = asyncio.create_task(repeat("work", 0, careless))
    await begun.wait()
    task.cancel()
    await asyncio.wait([task], timeout=10)
    assert task.cancelled()
