"""What a task package declares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any, NamedTuple, TypeVar

from give_core.seats import Seat
from give_schemas.errors import UserError

T = TypeVar("T")

Reference = str | type
"""A class, or `module:Class`, which is imported only by the process that needs it."""


class TaskError(UserError):
    """A task is not installed, or a part of it cannot be loaded."""


class CliCommand(NamedTuple):
    """A subcommand that a task adds to `give`."""

    target: str
    """`module:name` of a function or of a cyclopts `App`."""
    help: str


@dataclass(frozen=True, kw_only=True, eq=False)
class TaskSpec:
    """Everything about one task. A package names it in the entry-point group `give.tasks`.

    Only `name`, `seats` and `rules` are required. A part that is left out has a default that suits any task.
    """

    name: str
    seats: Sequence[Seat]
    rules: Reference
    """A `Task`."""
    title: str = ""
    """The task's name for people. By default `name`."""
    description: str = ""
    """One sentence that says what happens in an episode."""
    system: Reference | None = None
    """The class from which this task's systems derive."""
    summariser: Reference | None = None
    """A `Summariser`, which takes the measures from an episode's log."""
    design: Reference | None = None
    """A `Design`, which reads a study's settings and plans each person's episodes."""
    inputs: Reference | None = None
    """An `Inputs`, which gives `give task run` its items and options."""
    report: Reference | None = None
    """A `TaskReport`, with the task's own words and sections."""
    export: Reference | None = None
    """A `TaskExport`, with the task's own tables and columns."""
    transcriber: Reference | None = None
    """A `Transcriber`, which makes an episode readable."""
    baselines: Mapping[str, str] = field(default_factory=dict)
    """Systems that come with the task, as `module:Class` by name. The first is the default."""
    players: Mapping[str, str] = field(default_factory=dict)
    """Simulated players, as `module:Class` by name."""
    stand_in: Reference | None = None
    """A `StandIn`, which holds a person's seat in a rehearsal."""
    training: Reference | None = None
    """A `Training`, which gives the PettingZoo environment its configs and observations."""
    environments: Mapping[str, str] = field(default_factory=dict)
    """Gymnasium environments of the task's own, as `module:Class` by id. `give.env` registers them."""
    llm: Reference | None = None
    """The `LlmSystem` that `--system llm` plays."""
    recorded: str | None = None
    """`module:function` that makes a system from the path of a run file, for `--system @FILE`."""
    commands: Mapping[str, CliCommand] = field(default_factory=dict)
    study_commands: Mapping[str, CliCommand] = field(default_factory=dict)
    """Subcommands of `give study`."""
    pages: str | None = None
    """`package:folder` of the task's ES modules. Its `page.js` exports `mount`."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """The words of its pages, by key. They are in English, and may be ICU messages."""
    languages: str | None = None
    """`package:folder` of files such as `de.json`, which map the task's English texts to translations."""
    server: Reference | None = None
    """A `ServerProtocol`, if the task's systems can be HTTP servers with a protocol of their own."""
    adapter: Reference | None = None
    """A `WorkerAdapter`, which rewrites views and events for workers that understand only part of them."""
    aid: Reference | None = None
    """An `Aid`, which works out advice for a person who holds a system's seat."""
    challenge: Reference | None = None
    """A `ChallengeKind`, if the console can host a challenge for the task."""
    console_routes: str | None = None
    """`module:name` of a list of Litestar routes, which researchers reach under `/console/api/tasks/NAME`."""

    def load(self, part: str) -> Any:
        """Import one of the referenced parts, such as `report`. Returns None if the task has none."""
        reference = getattr(self, part)
        try:
            return resolve_name(reference) if isinstance(reference, str) else reference
        except (Exception, SystemExit) as error:
            raise self._fault(part, error) from error

    def make(self, part: str, base: type[T]) -> T:
        """Make an instance of a part, or of `base` if the task has none. The part must derive from `base`."""
        kind = self.load(part) or base
        try:
            if not (isinstance(kind, type) and issubclass(kind, base)):
                raise TypeError(f"{kind!r} does not derive from {base.__name__}")
            return kind()
        except (Exception, SystemExit) as error:
            raise self._fault(part, error) from error

    def _fault(self, part: str, error: BaseException) -> TaskError:
        return TaskError(f"the task {self.name} cannot load its {part}: {type(error).__name__}: {error}")
