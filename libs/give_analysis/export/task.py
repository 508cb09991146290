"""What a task may add to an export."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from give_analysis.conditions import Condition
from give_analysis.dataset import Dataset
from give_analysis.export.columns import Column, Table, Values
from give_analysis.export.conversations import Log, Turn, Verdict, in_json
from give_analysis.games import Game
from give_schemas.base import Role

ITEM_COLUMNS = (
    Column("episode", "text", "The episode's id."),
    Column("condition", "text", "The report's name for the system."),
    Column("material", "text", "The item, as the report names it."),
    Column("counted", "boolean", "Whether the report counts the episode."),
)
"""The usual first columns of a task's own table."""


class ExportedEpisode(NamedTuple):
    """One episode, other than a tutorial, as a task's own tables read it."""

    row: Values
    """Its row in the table of episodes."""
    game: Game
    events: Sequence[Values]
    """Its stored events of the task's `event_types`."""
    last_seq: int
    """The number of its last stored event, of any type."""


class TaskExport:
    """A task's own tables, and its own columns in the table of episodes. By default there are none."""

    tables: ClassVar[tuple[Table, ...]] = ()
    columns: ClassVar[tuple[Column, ...]] = ()
    event_types: ClassVar[frozenset[str]] = frozenset()
    """The types of event that `rows` needs."""
    has_frames: ClassVar[bool] = False
    """Whether it has a `film`, and frames in its conversations."""

    def values(self, game: Game, condition: Condition) -> Values:
        """Give one episode's values for `columns`."""
        return {}

    def rows(self, table: Table, episode: ExportedEpisode) -> Iterable[Values]:
        """Give one episode's rows in one of `tables`. The values of `ITEM_COLUMNS` are filled in."""
        return ()

    def other_rows(self, table: Table, dataset: Dataset) -> Iterable[Values]:
        """Give the rows of one of `tables` that belong to no episode."""
        return ()

    def conversation(self, log: Log, seat: Role) -> Iterable[Turn]:
        """Tell an episode as a chat, in which `seat` is the assistant and is told only what it was shown."""
        return in_json(log, seat)

    def verdicts(self, log: Log, game: Game) -> Iterable[Verdict]:
        """Give what was judged in an episode, from which preference pairs are made."""
        return ()

    def film(self, log: Log) -> Iterable[tuple[float, bytes]]:
        """Draw an episode, as PNG files with their times. It needs `has_frames`."""
        return ()
