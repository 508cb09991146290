"""The hunt's player in a rehearsal."""

from collections.abc import Sequence

from give.tasks import StandIn
from give_agents.players import Noisy
from give_core.engine import Engine
from give_schemas.base import Command, Event, Role
from give_schemas.hunt import PlayerView
from give_tasks.hunt.players.driver import Driver


class NoisyPlayer(StandIn):
    """The simulated player `noisy`, which reads the instructions, errs, and sometimes gives up."""

    def __init__(self, engine: Engine, seat: Role, seed: int) -> None:
        super().__init__(engine, seat, seed)
        view = engine.view(seat)
        assert isinstance(view, PlayerView)
        self._driver = Driver(Noisy, view, seed=seed)
        self.wake_at = self._driver.wake_at

    def observe(self, event: Event) -> None:
        self._driver.observe(event, self.engine.now)
        self.wake_at = self._driver.wake_at

    async def act(self) -> Sequence[Command]:
        commands = await self._driver.wake(self.engine.now)
        self.wake_at = self._driver.wake_at
        return commands
