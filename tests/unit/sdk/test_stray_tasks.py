"""A task that exits costs one episode, and a callback that never returns is named."""

import asyncio
import sys

import pytest

from give import EntailmentSystem, NlgSystem, _episode
from give.testing import EntailmentConfig, Game, Pair, play

PAIR = EntailmentConfig(Pair("1", "Cats purr.", "Dogs bark."))


async def leave():
    sys.exit(3)


async def leave_from_a_grandchild():
    await asyncio.create_task(leave())


@pytest.mark.parametrize(
    "start",
    [
        lambda: asyncio.create_task(leave()),
        lambda: asyncio.gather(leave()),
        lambda: asyncio.ensure_future(leave_from_a_grandchild()),
    ],
)
async def test_an_exit_in_a_systems_own_task_ends_only_its_game(start):
    class Leaver(NlgSystem):
        async def handle_did_not_understand(self):
            await start()

        async def handle_move_turn_action(self, direction):
            await self.send(await asyncio.create_task(asyncio.sleep(0, direction)))

    async with Game(Leaver, "classic") as broken, Game(Leaver, "classic") as sound:
        with pytest.raises(SystemExit):
            await broken.ask_for_help()
        await sound.left()
        assert (broken.outcome, sound.outcome, sound.instruction) == ("system_failed", None, "left")


@pytest.mark.parametrize(("seconds", "warnings"), [(9, 0), (1_000, 1)])
async def test_a_callback_that_keeps_events_waiting_is_named_once(caplog, seconds, warnings):
    class Sleeper(NlgSystem):
        async def connection_established(self):
            await self.sleep(seconds)

    async with Game(Sleeper, "classic") as game:
        await game.wait(40)
    assert caplog.text.count("connection_established has kept the other callbacks waiting") == warnings
    assert caplog.text.count(f"{__file__}:") == warnings


async def test_a_callback_that_outlasts_its_episode_is_named(caplog, monkeypatch):
    class Waiter(EntailmentSystem):
        async def decide(self, text, hypothesis):
            await asyncio.Event().wait()

    monkeypatch.setattr(_episode, "GRACE_SECONDS", 0.01)
    with pytest.raises(TimeoutError):
        await play(Waiter, PAIR, timeout=0.2)
    assert "decide had not returned when the episode ended" in caplog.text
