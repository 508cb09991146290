"""Systems that do what a test asks of them."""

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
