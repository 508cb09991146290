"""A trained follower as an ordinary simulated player."""

from abc import abstractmethod
from random import Random
from typing import Any, cast

from give_tasks.hunt.players import encoding
from give_tasks.hunt.players.encoding import ACTIONS, FIRST_PRESS
from give_tasks.hunt.players.player import Decision, Deed, Player
from give_tasks.hunt.players.view import View


class PolicyPlayer(Player):
    """Plays by a policy for `give/Hunt-v0`. Write `act`. Set `frame_size` to observe pixels."""

    max_steps = 1_200
    """Then it quits."""

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._since: list[int] = []
        self._steps = 0

    @abstractmethod
    def act(self, observation: dict[str, Any], info: dict[str, Any]) -> int:
        """Choose an action, from what the environment would have returned."""

    async def decide(self, view: View) -> Decision:
        self._steps += 1
        if self._steps > self.max_steps:
            return Decision("quit")
        self._since = [] if view.unread else self._since[-encoding.MOST_ACTIONS :]
        observation = {
            "instruction": encoding.words(view.instruction).copy(),
            "actions": encoding.recent(self._since),
        }
        if self.frame_size:
            observation["pixels"] = view.pixels
        else:
            observation["objects"] = encoding.objects(view.things, view.tile, view.facing)
            observation["floor"] = encoding.floor(view.floor, view.tile, view.facing)
        self._since.append(action := int(self.act(observation, {"instruction": view.instruction})))
        if action < FIRST_PRESS:
            return Decision(cast(Deed, ACTIONS[action]))
        button = encoding.in_reach(view.things, view.tile, view.facing)[action - FIRST_PRESS :][:1]
        return Decision("press", button=button[0].id) if button else Decision("wait")
