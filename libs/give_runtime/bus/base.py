"""What a bus does."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable

LogHandler = Callable[[list[bytes]], Awaitable[None]]


class Bus(ABC):
    rest_seconds = 0.0
    """The longest pause between two messages to one destination, which lets a list gather under load."""

    @abstractmethod
    async def listen(self, inbox: str, receive: Callable[[bytes], None]) -> None:
        """Hand each message for `inbox` to `receive` from now on."""

    @abstractmethod
    async def send(self, inbox: str, body: bytes) -> None:
        """Best effort: a message for an inbox that nobody listens to is lost."""

    @abstractmethod
    async def log(self, body: bytes, partition: int = 0) -> None:
        """Queue a message for the logger. It has been accepted when this returns."""

    @abstractmethod
    async def consume_log(self, store: LogHandler, dead_letter: LogHandler) -> None:
        """For ever, hand all waiting log messages to `store`, and let them go once it returns.

        Those that have been delivered too often go to `dead_letter` instead.
        """

    async def depths(self) -> dict[str, int]:
        """How many messages wait in the `log` queue and in the `dead` one, where a broker holds them."""
        return {}

    async def has_logger(self) -> bool:
        """Whether another process is consuming the log."""
        return False

    @abstractmethod
    async def close(self) -> None: ...
