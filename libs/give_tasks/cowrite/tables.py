"""The exported table of a story's rounds."""

from collections.abc import Iterator

from msgspec.structs import asdict

from give_analysis.export.columns import Column, Table, Values
from give_analysis.export.task import ITEM_COLUMNS, ExportedEpisode, TaskExport
from give_tasks.cowrite.scores import read_detail

_COLUMNS = (
    Column(
        "round", "integer", "The round, from 1. One that a failed system left unanswered is an empty draft."
    ),
    Column("accepts", "integer", "How many words had been accepted before it."),
    Column("keywords", "integer", "How many keywords it had."),
    Column("available", "integer", "How many slots were open."),
    Column("new", "integer", "How many of those the draft filled correctly."),
    Column("bleu_in", "number", "The BLEU of the input, with UNK in the open slots, from 0 to 100."),
    Column("bleu_out", "number", "The BLEU of the draft."),
)


class CowriteExport(TaskExport):
    tables = (Table("rounds", (*ITEM_COLUMNS, *_COLUMNS)),)

    def rows(self, table: Table, episode: ExportedEpisode) -> Iterator[Values]:
        if summary := episode.game.summary:
            for number, each in enumerate(read_detail(summary.detail).rounds, 1):
                yield asdict(each) | {"round": number}
