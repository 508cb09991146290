"""The test bench of the automatic tasks."""

import msgspec
from msgspec import Raw, Struct

from give._bench import Bench, S
from give_core.seats import CLOCK
from give_plugins.registry import rules_of
from give_schemas.base import FORMAT_VERSION, Command, Event, tag_of
from give_schemas.episode import Note, Noted, Record, Started, SystemRef, Tick, Woken


class Trial(Bench[S]):
    """One episode of an automatic task. Entering it with `async with` plays it to its end.

    It raises the system's exception, or `TimeoutError` if an answer takes more than `timeout` real seconds.
    """

    def __init__(self, system: type[S], config: Struct, *, seed: int = 0, timeout: float = 30) -> None:
        super().__init__(system, seed, timeout)
        self._rules = rules_of(system.task)
        self._state = self._rules.task.start(config, seed)
        self.events: list[Event] = []
        """All that happened, with the gold answers and the marks."""
        self.shown: list[Event] = []
        """What the system was told."""
        self.log: list[Record] = []
        """The same as `events`, as the platform would store it."""
        self._untold: list[Event] = []
        who = SystemRef(system.__name__, system.version, "test")
        data = Raw(msgspec.json.encode(config))
        self._record(Started(task=system.task, config=data, seed=seed, platform_version="", system=who))

    def _view(self) -> Struct | None:
        return self._rules.task.view(self._state, "system")

    async def _open(self) -> None:
        self._step(Tick())
        while self.outcome is None:
            if not self._untold:
                if self._wake_at is None:
                    raise TimeoutError(f"{self._system.__name__} left a question unanswered")
                self.now = max(self.now, self._wake_at)
                self._tell(Woken("system"))
            untold, self._untold = self._untold, []
            for event in untold:
                self._tell(event)
            await self._settle()

    def _apply(self, raw: Raw) -> None:
        command = self._rules.command("system", bytes(raw).decode())
        if isinstance(command, Note):
            self.notes.append(command)
            self._record(Noted(command.text, command.data))
        else:
            self._step(command)

    def _step(self, command: Command) -> None:
        self._state, events = self._rules.task.step(
            self._state, CLOCK if isinstance(command, Tick) else "system", command, self.now
        )
        for event in events:
            self._record(event)
            self.events.append(event)
            if (shown := self._rules.shown(event, "system")) is not None:
                self.shown.append(shown)
                self._untold.append(shown)

    def _record(self, event: Event) -> None:
        data = Raw(msgspec.json.encode(event))
        self.log.append(Record("test", len(self.log) + 1, tag_of(event), self.now, 0, data, FORMAT_VERSION))


async def play(system: type[S], config: Struct, *, seed: int = 0, timeout: float = 30) -> Trial[S]:
    """Play one episode of an automatic task to its end."""
    async with Trial(system, config, seed=seed, timeout=timeout) as trial:
        return trial
