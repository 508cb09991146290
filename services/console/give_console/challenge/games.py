"""The routes for a team's own games. `_own` alone decides which those are."""

from typing import Any

import msgspec
from litestar import get
from litestar.params import FromPath, FromQuery
from sqlalchemy import Row, Select, case, select

from give_console.access import Call, missing
from give_console.challenge.guards import team_of
from give_console.listing import Limit, Offset, count_rows, episode_filters, records_after
from give_schemas import challenge as api
from give_schemas.console import EpisodeRow
from give_schemas.episode import Ended, Record
from give_store import challenges as store
from give_store.tables import episodes, events, participations, studies, team_runs, team_systems


def _own(team: store.Team) -> Select[*tuple[Any, ...]]:
    game = episodes.c
    played = game.study.in_(select(studies.c.id).filter_by(owner=team.owner))
    visible = played | game.run.in_(select(team_runs.c.run).filter_by(team=team.id))
    if team.challenge.results:
        people = select(participations.c.id).filter_by(study=team.challenge.study, mode="live")
        systems = select(team_systems.c.system).filter_by(team=team.id)
        visible |= game.participation.in_(people) & game.system.in_(systems)
    of_run = select(team_runs.c.kind).where(team_runs.c.run == game.run).scalar_subquery()
    kind = case((game.run.is_not(None), of_run), (played, "played"), else_="evaluation")
    last = select(events.c.data).where(events.c.episode == game.id, events.c.seq == game.last_seq)
    columns = *game[EpisodeRow.__struct_fields__], kind.label("kind"), game.run
    return select(select(*columns, last.scalar_subquery().label("ended")).where(visible).subquery())


def _game(row: Row[*tuple[Any, ...]]) -> api.Game:
    fields = row._asdict()
    ended = fields.pop("ended")
    return api.Game(**fields, detail=msgspec.json.decode(ended, type=Ended).detail if ended else "")


@get("/episodes")
async def list_games(
    request: Call,
    kind: FromQuery[str] = "",
    run: FromQuery[str] = "",
    system: FromQuery[str] = "",
    outcome: FromQuery[str] = "",
    offset: Offset = 0,
    limit: Limit = 50,
) -> api.Games:
    """The latest first. `outcome` may be `running`."""
    filters = episode_filters(kind=kind, run=run, system=system, outcome=outcome)
    query = _own(team_of(request)).filter_by(**filters)
    latest = query.order_by(query.selected_columns.created_at.desc(), "id").offset(offset).limit(limit)
    return api.Games(await count_rows(request, query), [_game(row) for row in await request.db.rows(latest)])


async def _find(request: Call, episode: str) -> api.Game:
    if row := await request.db.row(_own(team_of(request)).filter_by(id=episode)):
        return _game(row)
    raise missing("episode")


@get("/episodes/{episode:str}")
async def read_game(request: Call, episode: FromPath[str]) -> api.Game:
    return await _find(request, episode)


@get("/episodes/{episode:str}/records")
async def read_game_records(request: Call, episode: FromPath[str], after: Offset = 0) -> list[Record]:
    """The events after a `seq`, 5,000 at most and with no gap. Ask again until an `ended` has come."""
    await _find(request, episode)
    return await records_after(request, episode, after)


ROUTES = [list_games, read_game, read_game_records]
