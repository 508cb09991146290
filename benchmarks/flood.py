"""Times one system's answers while another system's worker sends as fast as it can.

python -m benchmarks.flood [--queue]

It starts a platform of its own on loopback: embedded, or with --queue on throwaway servers. Each flood stops
after 14 s, 200,000 batches or 256 MiB. The time runs from a player's turn to the instruction that answers it.
"""

import argparse
import asyncio
import json
import multiprocessing
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

from give.worker import QueueLink, WebSocketLink
from give_store import systems
from tests.support.platform import run_platform
from tests.support.player import Player
from tests.support.servers import provide

SECONDS, MAX_BATCHES, MAX_BYTES = 14, 200_000, 256 << 20
ACT = {"type": "act", "episode": "none", "n": 1, "command": {"type": "instruct", "text": "Again."}}
FLOODS = {
    "empty batches": [],
    "many messages": [ACT] * 2_000,
    "large messages": [ACT | {"command": {"type": "note", "text": "x" * 500_000}}],
}


async def flood(link, system, messages):
    """Returns how many batches were sent, and whether the worker was told that it sends too much."""
    routes, refusals, sent = asyncio.Queue(), [], 0

    def hear(data):
        if b'"welcome"' in data:
            routes.put_nowait(json.loads(data)["messages"][0]["route"])
        refusals.extend([True] * (b"too much" in data))

    def batch(n, body):
        return b'{"session":"s","n":%d,"worker":"w","messages":%b}' % (n, body)

    hello = {"type": "hello", "worker": "w", "system": system, "task": "hunt", "version": "1", "capacity": 0}
    body = json.dumps(messages).encode()
    with suppress(OSError):  # Time is up, or the gateway has closed the socket.
        async with asyncio.timeout(SECONDS), link.connect(system, "w") as line:
            listening = asyncio.gather(line.listen(hear), return_exceptions=True)
            await line.send("hello", batch(1, json.dumps([hello]).encode()))
            route = await routes.get()
            while sent < MAX_BATCHES and sent * len(body) < MAX_BYTES:
                await line.send(route, batch(sent + 2, body))
                sent += 1
                await asyncio.sleep(0)
            await listening
    return sent, bool(refusals)


def flood_apart(kind, address, system, messages):
    return asyncio.run(flood(kind(*address), system, messages))


async def answer_times(socket):
    times, end = [], time.monotonic() + SECONDS
    while time.monotonic() < end:
        count, began = len(socket.events("instructed")) + 1, time.perf_counter()
        await socket.play([{"type": "turn", "direction": "left"}])
        await socket.event("instructed", count)
        times.append(1_000 * (time.perf_counter() - began))
        await asyncio.sleep(0.1)
    return f"{statistics.median(times):9.1f} {statistics.quantiles(times, n=20)[-1]:7.1f} {max(times):7.1f}"


async def measure(folder, servers, pool):
    async with run_platform(folder, servers, "flood" if servers else None) as platform:
        tokens = {}
        for name in (f"loud-{number}" for number in range(len(FLOODS))):
            await systems.register(platform.db, name, "hunt")
            tokens[name] = await systems.issue_token(platform.db, name)
        await platform.worker("tests.support.systems:Echo")
        await platform.study("echo", ["echo"])
        player = Player(platform.url)
        await player.arrive("echo")
        async with player.enter() as socket:
            print("flood           median ms  p95 ms  max ms  batches sent  refused")
            print(f"{'none':15} {await answer_times(socket)}")
            for (label, messages), (name, token) in zip(FLOODS.items(), tokens.items(), strict=True):
                way = (
                    (QueueLink, (servers.amqp_url, "flood"))
                    if servers
                    else (WebSocketLink, (platform.gateway_url, token))
                )
                flooding = asyncio.wrap_future(pool.submit(flood_apart, *way, name, messages))
                times, (sent, refused) = await asyncio.gather(answer_times(socket), flooding)
                print(f"{label:15} {times} {sent:13,}  {'yes' if refused else 'no'}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queue", action="store_true", help="flood over RabbitMQ, not the WebSocket")
    queue = parser.parse_args().queue
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = stack.enter_context(provide({})) if queue else None
        pool = stack.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
        pool.submit(int).result()
        asyncio.run(measure(folder, servers, pool))
