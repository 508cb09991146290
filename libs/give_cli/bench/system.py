"""The system that the benchmark serves: one instruction for each action."""

from give import Direction, NlgSystem


class Answerer(NlgSystem):
    """Each text begins with the number of actions so far, which tells the player what it answers."""

    def __init__(self) -> None:
        self._actions = 0

    async def connection_established(self) -> None:
        await self.send("0. Welcome! I will help you to find the trophy.")

    async def handle_move_turn_action(self, direction: Direction) -> None:
        self._actions += 1
        await self.send(f"{self._actions}. You went {direction}. Now look for the blue button by the door.")
