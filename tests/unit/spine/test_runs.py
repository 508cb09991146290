"""A platform leaves a living run's episodes alone, and ends those of one that was killed."""

import time
from types import SimpleNamespace

import msgspec

from give_matchmaker import sweeper
from give_runtime.settings import Settings
from give_schemas.bus import EndLost, Start
from give_schemas.episode import Started
from give_store import runs, tables
from give_store.context import open_context
from give_store.episodes import record_episodes, running_with_people


async def test_only_the_episodes_of_a_dead_run_are_swept(tmp_path, monkeypatch):
    monkeypatch.setattr(sweeper, "RESEND_SECONDS", -1)
    monkeypatch.setattr(sweeper, "LOST_SECONDS", 0)
    async with open_context(Settings(data=tmp_path)) as context:
        db, sent = context.db, []
        run = await runs.create_run(db, "hunt", "careful", 0, {})
        person = Started(task="hunt", config=msgspec.Raw(b"{}"), seed=0, platform_version="1")
        simulated = msgspec.structs.replace(person, player="careful", run=run)
        async with db.write() as connection:
            await record_episodes(connection, {"person": person, "new": simulated, "begun": simulated})
            await connection.execute(tables.episodes.update().filter_by(id="begun").values(unsent=None))
            first = {"episode": "begun", "seq": 1, "type": "started", "at": 0, "wall": 0, "data": "", "v": 1}
            await connection.execute(tables.events.insert(), first)
            assert await running_with_people(connection) == 1

        async def sweep():
            sent.clear()
            broom = sweeper.Sweeper(context, SimpleNamespace(send=sent.append))
            await broom.resend_starts()
            await broom.end_lost()
            return {(type(message), message.episode) for message in sent}

        assert await sweep() == {(Start, "person")}
        async with db.write() as connection:
            await connection.execute(tables.runs.update().values(alive_at=time.time() - runs.ALIVE_SECONDS))
        assert await sweep() == {(Start, "person"), (Start, "new"), (EndLost, "begun")}
