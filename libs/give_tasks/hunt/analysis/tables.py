"""The hunt's part of an export: each game's options, and the corpus."""

from collections.abc import Iterable

from msgspec.structs import asdict

from give_analysis.conditions import Condition
from give_analysis.export.columns import Column, Table, Values
from give_analysis.export.conversations import Log, Turn
from give_analysis.export.task import ExportedEpisode, TaskExport
from give_analysis.games import Game
from give_schemas.base import Role
from give_schemas.hunt import HuntOptions
from give_tasks.hunt.analysis.conversations import following, giving
from give_tasks.hunt.analysis.corpus import CORPUS, GIVER, READ, corpus_rows
from give_tasks.hunt.analysis.film import film


class HuntExport(TaskExport):
    tables = (CORPUS,)
    columns = (
        Column("movement", "text", "grid or free."),
        Column("talk", "boolean", "Whether the player could talk back."),
        Column("read_aloud", "boolean", "Whether the study had instructions read aloud."),
        Column("arrows", "boolean", "Whether an instruction could carry an arrow."),
        Column("highlights", "boolean", "Whether an instruction could highlight an object."),
        GIVER,
    )
    event_types = READ
    has_frames = True

    def values(self, game: Game, condition: Condition) -> Values:
        chosen = {name: value == "on" or value for name, value in condition.options}
        return asdict(HuntOptions()) | chosen | {"giver": game.giver}

    def rows(self, table: Table, episode: ExportedEpisode) -> Iterable[Values]:
        return corpus_rows(episode.row, episode.events, episode.last_seq) if episode.events else ()

    def conversation(self, log: Log, seat: Role) -> Iterable[Turn]:
        return giving(log) if seat == "system" else following(log)

    def film(self, log: Log) -> Iterable[tuple[float, bytes]]:
        return film(log)
