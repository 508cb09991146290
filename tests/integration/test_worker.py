"""`give worker` and the SDK's transports against the real gateway."""

import asyncio
import signal
from contextlib import asynccontextmanager

import pytest

from give._worker.amqp import QueueLink
from give._worker.websocket import WebSocketLink
from give._worker.worker import Worker
from give_schemas.errors import UserError
from tests.support.platform import until
from tests.support.player import HELP, QUIT, answer_to_a_turn, game
from tests.support.systems import Echo


async def test_an_exception_ends_one_game_and_a_stopped_worker_finishes_the_other(platform):
    worker = await platform.worker("tests.support.systems:Echo")
    await platform.study("echo", ["echo"])
    async with game(platform, "echo") as broken, game(platform, "echo") as sound:
        await broken.do(HELP)
        assert (await broken.event("ended"))["outcome"] == "system_failed"
        assert 'raise LookupError("no other words")' in worker.output
        assert "no other words" not in str(broken.shown)
        assert await answer_to_a_turn(sound) == "left 1"
        worker.popen.send_signal(signal.SIGTERM)
        await until(lambda: "Finishing" in worker.output)
        assert await answer_to_a_turn(sound) == "left 2"
        await sound.do(QUIT)
    await until(lambda: worker.popen.poll() is not None)
    assert worker.popen.returncode == 0, worker.output


@pytest.mark.parametrize("threads", [False, True])
async def test_a_blocking_call_is_named_or_holds_up_only_its_own_thread(embedded, tmp_path, threads):
    gate, file, name = tmp_path / "gate", tmp_path / "mine.py", f"blocker-{threads:d}"
    gate.touch()
    file.write_text(f"from tests.support.systems import *\nclass Mine(Blocker):\n gate = Path({str(gate)!r})")
    worker = await embedded.worker(f"{file}:Mine", *["--threads"] * threads, name=name)
    await embedded.study(name, [name])
    async with game(embedded, name) as blocked, game(embedded, name) as other:
        await blocked.do(HELP)
        if threads:
            assert await answer_to_a_turn(other) == "left 1"
        else:
            await until(lambda: "handle_did_not_understand has held up" in worker.output)
            assert "tests/support/systems.py:" in worker.output
        gate.unlink()
        assert (await blocked.event("instructed"))["text"] == "free"
        worker.popen.send_signal(signal.SIGINT)
        await until(lambda: "Finishing" in worker.output)
        worker.popen.send_signal(signal.SIGINT)
        assert (await other.event("ended"))["outcome"] == "system_failed"
    await until(lambda: worker.popen.poll() is not None)
    assert worker.popen.returncode == 0, worker.output


class Flaky:
    """A link that loses its connection in place of the first batch that holds `doomed`."""

    def __init__(self, link, doomed):
        self.link, self.doomed, self.address, self.connections = link, doomed, link.address, 0

    @asynccontextmanager
    async def connect(self, system, worker):
        async def send(route, data):
            if self.doomed and self.doomed in data:
                self.doomed = None
                raise ConnectionError("cut")
            await connection.send(route, data)

        async with self.link.connect(system, worker) as connection:
            self.connections += 1
            yield connection._replace(send=send)


@pytest.mark.parametrize("transport", ["socket", "queue"])
async def test_a_msgpack_worker_carries_on_after_losing_its_connection(deployed, transport):
    name, settings = f"flaky-{transport}", deployed.settings
    token = (await deployed.give("system", "add", name))["token"]
    if transport == "socket":
        link = Flaky(WebSocketLink(deployed.gateway_url, token, "msgpack"), b"left 2")
    else:
        link = Flaky(QueueLink(settings.amqp_url, settings.namespace, "msgpack"), b"left 2")
    worker = Worker(Echo, name, link, capacity=1)
    running = asyncio.create_task(worker.run())
    try:
        await deployed.study(name, [name])
        async with game(deployed, name) as socket:
            assert [await answer_to_a_turn(socket) for _ in range(3)] == ["left 1", "left 2", "left 3"]
        assert link.connections > 1 and link.doomed is None
    finally:
        worker.leave()
        await running


async def test_a_wrong_token_is_a_clear_error(embedded):
    with pytest.raises(UserError, match="refused the token"):
        await Worker(Echo, "echo", WebSocketLink(embedded.gateway_url, "wrong"), capacity=1).run()
