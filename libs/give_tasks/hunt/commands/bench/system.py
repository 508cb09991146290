"""The systems that the benchmark serves: one instruction for each action."""

from give import Direction, NlgSystem, Orientation, Position

WELCOME = "0. Welcome! I will help you to find the trophy."


class Answerer(NlgSystem):
    """Each text begins with the number of actions so far, which tells the player what it answers."""

    def __init__(self) -> None:
        self._actions = 0

    async def connection_established(self) -> None:
        await self.send(WELCOME)

    async def handle_move_turn_action(self, direction: Direction) -> None:
        self._actions += 1
        await self.send(f"{self._actions}. You went {direction}. Now look for the blue button by the door.")


class PoseAnswerer(NlgSystem):
    """For free movement. It gets every exact pose, and answers one a second."""

    answer_every = 5

    def __init__(self) -> None:
        self._poses = 0

    async def connection_established(self) -> None:
        await self.send(WELCOME)

    async def handle_pose(self, position: Position, orientation: Orientation) -> None:
        self._poses += 1
        answers, rest = divmod(self._poses, self.answer_every)
        if not rest:
            await self.send(f"{answers}. You face {orientation}. Now look for the blue button by the door.")


class EveryPoseAnswerer(PoseAnswerer):
    answer_every = 1
