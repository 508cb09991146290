"""What the routes that list things share: paging, counting, filters and a log in pieces."""

from typing import Annotated, Any

from litestar.params import QueryParameter
from sqlalchemy import Select, func, select

from give_console.access import Call
from give_schemas.episode import Record
from give_store.episodes import read_log

Offset = Annotated[int, QueryParameter(ge=0, lt=2**31)]
Limit = Annotated[int, QueryParameter(ge=1, le=1_000)]
MAX_RECORDS = 5_000


async def count_rows(request: Call, query: Select[*tuple[Any, ...]]) -> int:
    ((count,),) = await request.db.rows(select(func.count()).select_from(query.subquery()))
    return int(count)


def episode_filters(**wanted: str) -> dict[str, str | None]:
    """Make the arguments of `filter_by`.

    An empty value filters nothing, and the outcome `running` stands for none yet.
    """
    filters: dict[str, str | None] = {name: value for name, value in wanted.items() if value}
    return filters | ({"outcome": None} if wanted.get("outcome") == "running" else {})


async def records_after(request: Call, episode: str, after: int) -> list[Record]:
    records = await read_log(request.db, episode, after=after, upto=min(after + MAX_RECORDS, 2**31 - 1))
    return [record for seq, record in enumerate(records, after + 1) if record.seq == seq]
