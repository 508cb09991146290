"""What a task may add to an export."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from give_analysis.conditions import Condition
from give_analysis.export.columns import Column, Table, Values
from give_analysis.games import Game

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

    def values(self, game: Game, condition: Condition) -> Values:
        """Give one episode's values for `columns`."""
        return {}

    def rows(self, table: Table, episode: ExportedEpisode) -> Iterable[Values]:
        """Give one episode's rows in one of `tables`. The values of `ITEM_COLUMNS` are filled in."""
        return ()
