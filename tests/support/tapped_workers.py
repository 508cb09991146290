"""Serves baselines over RabbitMQ as `tapped-NAME`, and prints every batch that reaches them."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

from give._worker.amqp import QueueLink
from give._worker.link import Connection
from give._worker.worker import Worker
from give.worker import load_system


class TappedLink(QueueLink):
    @asynccontextmanager
    async def connect(self, system, worker):
        async with super().connect(system, worker) as connection:

            def listen(receive):
                return connection.listen(lambda data: print(data.decode(), flush=True) or receive(data))

            yield Connection(connection.send, listen)


async def serve(name):
    link = TappedLink(os.environ["GIVE_AMQP_URL"], os.environ["GIVE_NAMESPACE"])
    await Worker(load_system(name), f"tapped-{name}", link, capacity=50).run()


async def main():
    await asyncio.gather(*map(serve, sys.argv[1:]))


if __name__ == "__main__":
    asyncio.run(main())
