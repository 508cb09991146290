"""The page before an episode that has the instructions of a participant's levels."""

from give_matchmaker.places import levels_of
from give_matchmaker.position import Position
from give_store.database import Database
from give_studies.factors import briefing_factors, instructions_of


async def briefing_at(db: Database, place: Position) -> str | None:
    """Return a briefing's text, which is empty if their levels have none, or None until they are assigned."""
    file, turn = place.procedure.study.file, place.here.index
    if not (levels := await levels_of(db, place.procedure, place.id, turn)):
        return None
    return instructions_of(file, {name: levels[name] for name in briefing_factors(file, turn)})
