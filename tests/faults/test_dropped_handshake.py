import asyncio

import pytest

from give._worker.amqp import QueueLink
from tests.faults.relay import Relay
from tests.support.throwaway import free_port


async def test_a_worker_may_try_again_when_the_broker_behind_a_proxy_is_down():
    async def hang_up(reader, writer):
        await reader.read(8)
        writer.close()

    async with await asyncio.start_server(hang_up, "127.0.0.1", 0) as server:
        for port in (server.sockets[0].getsockname()[1], free_port()):
            async with Relay(port) as relay:
                with pytest.raises(ConnectionError):
                    async with QueueLink(f"amqp://127.0.0.1:{relay.port}/", "give").connect(
                        "system", "worker"
                    ):
                        pass
