"""A participant who leaves a name behind, and a search of every table for it."""

from sqlalchemy import select

from give_store import tables
from tests.support.player import Player

ASKED = {"id": "who", "title": "You", "items": [{"id": "name", "kind": "text", "text": "Name?"}]}


async def traces(db, *words):
    """The tables in which any of the words stands."""
    found = set()
    for table in tables.metadata.tables.values():
        text = str(await db.rows(select(table)))
        found |= {table.name for word in words if word in text}
    return found


async def take_part(platform, name):
    player = Player(platform.url)
    await player.join("erasing")
    await player.reply()
    await player.reply({"name": name})
    return player, (await player.wait())["episode"]
