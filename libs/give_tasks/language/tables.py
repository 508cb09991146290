"""The exported table of a lesson's questions."""

from collections.abc import Iterator

from msgspec.structs import asdict

from give_analysis.export.columns import Column, Table, Values
from give_analysis.export.task import ITEM_COLUMNS, ExportedEpisode, TaskExport
from give_tasks.language.summary import detail_of

_COLUMNS = (
    Column("step", "integer", "The step, from 1."),
    Column("stage", "text", "What was asked about: naming, parts, features, location or counting."),
    Column("unseen", "boolean", "Whether its words had all been heard, but never together."),
    Column("points", "integer", "The points earned, follow-ups included. 0 if the step was never reached."),
    Column("possible", "integer", "The points that could be earned."),
)


class LanguageExport(TaskExport):
    tables = (Table("questions", (*ITEM_COLUMNS, *_COLUMNS)),)

    def rows(self, table: Table, episode: ExportedEpisode) -> Iterator[Values]:
        if summary := episode.game.summary:
            yield from map(asdict, detail_of(summary).questions)
