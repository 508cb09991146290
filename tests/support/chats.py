"""Dialog studies of one system, and chats of one turn."""

import msgspec

from tests.support.player import Player


async def open_study(platform, id, system):
    await platform.study(id, [system], task="dialog", worlds=[], between=[], dialog={"min_turns": 0})


async def talk(platform, study, command):
    """Say one thing, finish if that is answered, and return the episode's log as text."""
    player = Player(platform.url)
    episode = await player.arrive(study)
    async with player.enter() as socket:
        if not socket.snapshot["view"]["lines"]:
            await socket.event("replied")
        await socket.post({"type": "say", **command})
        while not (socket.events("ended") or any(each["turn"] for each in socket.events("replied"))):
            await socket.frame("update")
        if not socket.events("ended"):
            await socket.post({"type": "finish"})
        outcome = (await socket.event("ended"))["outcome"]
    return outcome, msgspec.json.encode(await platform.log(episode)).decode()


def logged(platform, *words):
    lines = platform.services["all"].output.splitlines()
    return any(all(word in line for word in words) for line in lines)
