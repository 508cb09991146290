"""How a run's episodes ended, from the log."""

from collections import Counter
from collections.abc import Mapping

import msgspec
from sqlalchemy import func, select

from give_schemas.base import Role
from give_schemas.episode import Ended
from give_store.database import Database
from give_store.tables import episodes, events


async def outcomes(db: Database, run: str) -> Counter[tuple[str, str, str]]:
    """Count the complete episodes by system, material and outcome."""
    key = episodes.c.system, episodes.c.material, episodes.c.outcome
    query = select(*key, func.count()).filter_by(run=run, complete=True).group_by(*key)
    return Counter({tuple(row[:3]): row[3] for row in await db.rows(query)})


async def failures(
    db: Database, run: str, partners: Mapping[Role, str] | None = None
) -> Counter[tuple[str, str]]:
    """Count the failed episodes by the system at fault and the cause, which is a traceback's last line.

    `partners` names the programs in the seats that the tested systems did not hold.
    """
    last = (events.c.episode == episodes.c.id) & (events.c.seq == episodes.c.last_seq)
    query = (
        select(episodes.c.system, events.c.data, func.count())
        .join(events, last)
        .where(episodes.c.run == run, episodes.c.outcome.in_(("system_failed", "platform_failed")))
        .group_by(episodes.c.system, events.c.data)
    )
    found: Counter[tuple[str, str]] = Counter()
    for system, data, count in await db.rows(query):
        ended = msgspec.json.decode(data, type=Ended)
        found[(partners or {}).get(ended.seat or "", system), ended.detail.strip().rpartition("\n")[2]] += (
            count
        )
    return found
