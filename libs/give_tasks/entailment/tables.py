"""The exported table of decisions."""

from collections.abc import Iterator

from msgspec.structs import asdict

from give_analysis.export.columns import Column, Table, Values
from give_analysis.export.task import ITEM_COLUMNS, ExportedEpisode, TaskExport
from give_tasks.entailment.summary import detail_of

_COLUMNS = (
    Column("application", "text", "The application from which the pair comes, such as QA."),
    Column("length", "text", "The pair's length, as its file gives it."),
    Column("ways", "integer", "How many labels the key tells apart: 2 or 3."),
    Column("gold", "text", "YES, NO (contradicted) or UNKNOWN; in a two-way key, YES or NOT_ENTAILED."),
    Column("decision", "text", "YES, NO or UNKNOWN. Missing if the system failed."),
    Column("right", "boolean", "Whether the decision is the key's. Missing if there is no key."),
)


class EntailmentExport(TaskExport):
    tables = (Table("decisions", (*ITEM_COLUMNS, *_COLUMNS)),)

    def rows(self, table: Table, episode: ExportedEpisode) -> Iterator[Values]:
        if summary := episode.game.summary:
            mark, detail = summary.values.get("accuracy"), detail_of(summary)
            yield asdict(detail) | {"application": detail.task, "right": None if mark is None else bool(mark)}
