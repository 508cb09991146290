"""Systems that do what a test asks of them."""

import asyncio
import os
import time
from pathlib import Path

from give import NlgSystem


class Echo(NlgSystem):
    """Counts turns, and breaks on H."""

    turns = 0

    async def handle_move_turn_action(self, direction):
        self.turns += 1
        await self.send(f"{direction} {self.turns}")

    async def handle_did_not_understand(self):
        raise LookupError("no other words")


class Blocker(Echo):
    """On H, blocks for as long as the file `gate` exists."""

    gate = Path()

    async def handle_did_not_understand(self):
        while self.gate.exists():
            time.sleep(0.05)  # noqa: ASYNC251
        await self.send("free")


class Unsound(NlgSystem):
    """Each game has one fault or none, by its seed."""

    async def connection_established(self):
        match self.random.randrange(4):
            case 0:
                raise LookupError("no words")
            case 1:
                await asyncio.Future()
            case 2:
                while True:
                    await self.sleep(1e-30)
        await self.send("Zorble the quux.")


class Fatal(NlgSystem):
    """Takes its process with it, always in the same game."""

    async def connection_established(self):
        fuse, own = Path(os.environ["FUSE"]), str(self.random.random())
        if fuse.read_text() in ("", own):  # noqa: ASYNC240
            fuse.write_text(own)  # noqa: ASYNC240
            os._exit(3)


class Slow(NlgSystem):
    async def connection_established(self):
        await asyncio.sleep(0.3)
        await self.send("Turn left.")
