"""A DialPort server on loopback that misbehaves to order."""

import asyncio
import inspect
import json
from contextlib import asynccontextmanager, suppress


def http(body=b"", status=200, **headers):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    lines = [f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items()]
    return f"HTTP/1.1 {status} X\r\n{''.join(lines)}Content-Length: {len(body)}\r\n\r\n".encode() + body


def endless(chunk, pause=0):
    async def answer(writer):
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        while not writer.is_closing():
            writer.write(chunk)
            await writer.drain()
            await asyncio.sleep(pause)

    return answer


class Stub:
    """`answers` maps a path to raw bytes, or to an async function of the writer. Other paths are 404."""

    def __init__(self, answers):
        self.answers = {"/init": http({"sys": "Hi"}), "/next": http({"sys": "Yes"})} | answers
        self.requests = []
        self.url = None

    def bodies(self, path):
        return [json.loads(body) for target, _, body in self.requests if target == path]

    async def handle(self, reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
            path = first.split()[1]
            self.requests.append(
                (path, headers, await reader.readexactly(int(headers.get("content-length", 0))))
            )
            answer = self.answers.get(path, http(b"<h1>Not Found</h1>", 404))
            await answer(writer) if inspect.iscoroutinefunction(answer) else writer.write(answer)
        writer.close()


@asynccontextmanager
async def stub_server(answers=None, listener=None):
    stub = Stub(answers or {})
    place = {"sock": listener.dup()} if listener else {"host": "127.0.0.1", "port": 0}
    async with await asyncio.start_server(stub.handle, **place) as server:
        stub.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield stub
