"""A chat through a worker, on both forms of the platform."""

import json

from give_analysis.summaries import summarise
from give_plugins.registry import replay
from tests.support.player import Player

PARROT = """
from give import DialogSystem

class Parrot(DialogSystem):
    async def respond(self, text, confidence):
        if text == "hang":
            await self.sleep(1000)
        return "long " * 100_000 if text == "long" else f"{text} {confidence}"
"""
BARE = {"task": "dialog", "worlds": [], "between": []}


async def test_a_chat_resumes_is_measured_and_ends_when_the_system_hangs(platform, tmp_path):
    (tmp_path / "parrot.py").write_text(PARROT)
    await platform.worker(f"{tmp_path}/parrot.py:Parrot", name="secret-parrot")
    await platform.study("dialog-chat", ["secret-parrot"], **BARE, dialog={"min_turns": 2})
    player = Player(platform.url)
    episode = await player.arrive("dialog-chat")
    spoken = {"type": "do", "n": 100, "key": 1, "command": {"type": "say", "text": "hi", "confidence": 0.75}}
    async with player.enter() as socket:
        await socket.event("replied")
        assert (await socket.do({"type": "finish"}))["code"] == "too_early"
        await socket.send(spoken)
        assert (await socket.event("replied", 2))["text"] == "hi 0.75"
    async with player.enter() as socket:
        assert [line["text"] for line in socket.snapshot["view"]["lines"]] == ["", "hi", "hi 0.75"]
        await socket.send(spoken)
        socket.n = spoken["n"]
        assert await socket.do({"type": "say", "text": "long"}) is None
        assert (await socket.event("replied"))["text"].endswith("long…")
        await socket.post({"type": "finish"})
        assert await socket.event("ended") == {"type": "ended", "outcome": "completed"}
    assert "parrot" not in json.dumps([player.page, socket.snapshot, socket.shown]).lower()

    log = await platform.log(episode)
    assert replay(log).progress.turns == 2
    summary = summarise(log)
    assert summary.parts == {"spoken": (1, 2), "empty_replies": (0, 2)}
    assert [summary.values[id] for id in ("turns", "participant_words", "confidence")] == [2, 1, 0.75]
    assert summary.values["response_seconds"] > 0

    await platform.study("dialog-hang", ["secret-parrot"], **BARE, dialog={"reply_seconds": 2})
    player = Player(platform.url)
    await player.arrive("dialog-hang")
    async with player.enter() as socket:
        await socket.event("replied")
        await socket.post({"type": "say", "text": "hang"})
        assert (await socket.event("ended"))["outcome"] == "system_failed"
