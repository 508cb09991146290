"""A loopback TCP relay that can fall silent, as a network does when a cable is pulled."""

import asyncio
from contextlib import suppress


class Relay:
    """While it is cut, nothing passes and nothing closes. What was under way arrives late."""

    def __init__(self, target):
        self._target = target
        self._whole = asyncio.Event()
        self._whole.set()
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._tasks:
            task.cancel()

    def cut(self):
        self._whole.clear()

    def mend(self):
        self._whole.set()

    def _accept(self, reader, writer):
        task = asyncio.create_task(self._serve(reader, writer))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _serve(self, reader, writer):
        try:
            await self._whole.wait()
            with suppress(OSError):
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
                await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))
        finally:
            writer.close()

    async def _pump(self, reader, writer):
        try:
            with suppress(OSError, RuntimeError):  # uvloop raises the second for a closed transport.
                while data := await reader.read(1 << 18):
                    await self._whole.wait()
                    writer.write(data)
                    await writer.drain()
            await self._whole.wait()
        finally:
            writer.close()
