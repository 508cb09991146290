"""The test bench of the automatic tasks."""

from msgspec import Struct

from give._bench import S, SystemBench


class Trial(SystemBench[S]):
    """One episode of an automatic task. Entering it with `async with` plays it to its end.

    It raises the system's exception, or `TimeoutError` if an answer takes more than `timeout` real seconds.
    """

    def __init__(self, system: type[S], config: Struct, *, seed: int = 0, timeout: float = 30) -> None:
        super().__init__(system, config, seed, timeout)
        self.shown = self.told["system"]
        """What the system was told."""

    async def _open(self) -> None:
        while self.outcome is None:
            if not await self._advance():
                raise TimeoutError(f"{self._system.__name__} left a question unanswered")


async def play(system: type[S], config: Struct, *, seed: int = 0, timeout: float = 30) -> Trial[S]:
    """Play one episode of an automatic task to its end."""
    async with Trial(system, config, seed=seed, timeout=timeout) as trial:
        return trial
