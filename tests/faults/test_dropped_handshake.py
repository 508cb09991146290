import asyncio

import pytest

from give._worker.amqp import QueueLink


@pytest.mark.parametrize("error", [StopAsyncIteration, asyncio.CancelledError])
async def test_a_worker_tries_again_when_the_broker_hangs_up_during_the_handshake(error, monkeypatch):
    """aiormq raises these if the connection ends at the wrong moment, which no server can hit at will."""

    async def connect(*_, **__):
        raise error

    monkeypatch.setattr("aio_pika.connect", connect)
    with pytest.raises(ConnectionError):
        async with QueueLink("amqp://127.0.0.1/", "give").connect("system", "worker"):
            pass
