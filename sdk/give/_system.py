"""What the systems of every task have in common."""

import asyncio
import inspect
from collections.abc import Awaitable, Coroutine
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from msgspec import Raw

from give._mistakes import warn_of_mistakes
from give._version import hash_source
from give_schemas.base import MAX_TEXT_CHARS, Event, Outcome
from give_schemas.episode import Note
from give_schemas.errors import UserError

if TYPE_CHECKING:
    from give._episode import Episode

T = TypeVar("T")


class _SourceHash:
    def __get__(self, instance: object, owner: type) -> str:
        return hash_source(owner)


class _Language:
    """Unlike a property, it gives way to a system's own attribute of the same name."""

    def __get__(self, instance: "System | None", owner: type) -> str:
        episode = getattr(instance, "_give_episode", None)
        return str(episode.language) if episode else "en"


class System:
    """The base of each task's system class. An instance serves one episode.

    Everything offered here already works in `__init__`, which takes no arguments and need not call this
    class's own.
    """

    task: ClassVar[str]
    version: ClassVar[str] = _SourceHash()  # type: ignore[assignment]
    """Stored with every episode. Unless set, a hash of the class's source and of your modules it imports."""
    language: str = _Language()  # type: ignore[assignment]
    """The language of the episode's study, as a BCP 47 tag such as `de` or `pt-BR`. Outside a study, `en`."""

    # A task's class fills in the underscored members. Their prefix keeps clear of authors' own names.
    _give_callbacks: ClassVar[tuple[str, ...]] = ("connection_established", "connection_disconnected")
    _give_events: ClassVar[tuple[type[Event], ...]] = ()
    _give_episode: "Episode"

    def _give_begin(self, view: Raw) -> None:
        """Take in the view with which the episode begins."""

    def _give_establish(self) -> Awaitable[None]:
        """Call the callbacks with which the episode begins."""
        return self.connection_established()

    def _give_handle(self, event: Event) -> Awaitable[None] | None:
        """Take in one of `_give_events`, and call its callback if it has one."""
        raise NotImplementedError

    def _give_outdates(self, event: Event, earlier: Event | None) -> bool:
        """Whether a slow system can do without the event that waits just before this one."""
        return False

    @classmethod
    def prepare(cls) -> None:
        """A worker calls this once, before it takes any episode. It may block: load a model here."""

    async def connection_established(self) -> None:
        """The episode has begun. This is always the first callback."""

    async def connection_disconnected(self) -> None:
        """The episode is over, and `outcome` says how. This is always the last callback."""

    @property
    def episode_id(self) -> str:
        """The id under which the platform logs this episode."""
        return self._give_episode.id

    @property
    def outcome(self) -> Outcome | None:
        """How the episode ended, or None while it runs."""
        return self._give_episode.outcome

    @property
    def now(self) -> float:
        """Seconds since the episode began, on its own clock, which may be simulated."""
        return self._give_episode.now

    @property
    def random(self) -> Random:
        """Random numbers that are the same whenever the episode's seed is."""
        return self._give_episode.random

    async def sleep(self, seconds: float) -> None:
        """Wait on the episode's clock. In a callback this holds up later callbacks: see `spawn`."""
        await self._give_episode.sleep(seconds)

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Run a coroutine beside the callbacks. It ends with the episode, and its exception ends that."""
        return self._give_episode.spawn(work)

    def note(self, text: object, /, **data: object) -> None:
        """Put a remark in the episode's log. No participant sees it."""
        self._give_episode.act(Note(str(text)[:MAX_TEXT_CHARS] or "-", data))


def check_system(system: type[System]) -> None:
    """Raise `UserError` for a mistake that would otherwise show only in the middle of an episode."""
    name = system.__name__
    if not hasattr(system, "task"):
        raise UserError(f"{name} must derive from the class of a task, such as give.NlgSystem")
    for callback in system._give_callbacks:
        method = getattr(system, callback)
        original = inspect.unwrap(method)
        if not (inspect.iscoroutinefunction(method) or inspect.iscoroutinefunction(original)):
            raise UserError(f"{_place(method)}{name}.{callback} must be written `async def {callback}(...)`")
        declared = next(vars(base)[callback] for base in reversed(system.__mro__) if callback in vars(base))
        expected = list(inspect.signature(declared).parameters)
        if inspect.isfunction(inspect.getattr_static(system, callback)) and not _accepts(method, expected):
            raise UserError(f"{_place(method)}{name}.{callback} must take ({', '.join(expected)})")
    if not inspect.ismethod(system.prepare) or inspect.iscoroutinefunction(system.prepare):
        raise UserError(f"{_place(system.prepare)}{name}.prepare must be a @classmethod, and not async")
    if not _accepts(system.__init__, ["self"]):
        raise UserError(f"{_place(system.__init__)}{name}.__init__ must work without arguments")
    if not isinstance(system.version, str) or not 0 < len(system.version) <= 200:
        raise UserError(f"{name}.version must be a string of 1 to 200 characters, not {system.version!r}")
    warn_of_mistakes(system, system._give_callbacks)  # type: ignore[arg-type]  # A class is hashable.


def _accepts(function: Any, arguments: list[str]) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind(*arguments)
    except TypeError:
        return False
    return True


def _place(function: Any) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}: " if code else ""
