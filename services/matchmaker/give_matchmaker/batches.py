"""Takes back the items that an episode left unrated, so that somebody else gets them."""

from sqlalchemy import select

from give_runtime import studyitems
from give_runtime.db.database import Database
from give_runtime.db.episodes import read_log
from give_runtime.db.tables import episodes, item_allocations


async def settle_batches(db: Database) -> None:
    held = select(item_allocations.c.participation).filter_by(rated=False)
    over = select(episodes.c.id, episodes.c.participation).filter_by(complete=True)
    for row in await db.rows(over.where(episodes.c.participation.in_(held)).limit(200)):
        rated = item_allocations.c.item.in_(studyitems.rated_items(await read_log(db, row.id)))
        theirs = {"participation": row.participation, "episode": row.id}
        async with db.write() as connection:
            await connection.execute(
                item_allocations.update().filter_by(**theirs).where(rated).values(rated=True)
            )
            await connection.execute(item_allocations.delete().filter_by(**theirs, rated=False))
