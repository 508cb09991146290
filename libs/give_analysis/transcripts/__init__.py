"""The episodes of automatic tasks as people read them, for the report, the console and `give replay`."""

import asyncio
from collections.abc import Sequence

import msgspec

from give_core.transcript import Transcriber
from give_plugins.registry import rules_of
from give_schemas.episode import Ended, Record, Started
from give_schemas.task_runs import Transcript
from give_store.database import Database
from give_store.episodes import read_log
from give_tasks.cowrite.transcript import CowriteTranscriber
from give_tasks.entailment.transcript import EntailmentTranscriber
from give_tasks.language.transcript import LanguageTranscriber

TRANSCRIBERS: dict[str, Transcriber] = {
    "cowrite": CowriteTranscriber(),
    "entailment": EntailmentTranscriber(),
    "language": LanguageTranscriber(),
}


async def read_transcript(db: Database, episode: str, shown: slice) -> Transcript | None:
    """None until the first event is stored, and for any other task."""
    log = [record for seq, record in enumerate(await read_log(db, episode), 1) if record.seq == seq]
    if not log or msgspec.json.decode(log[0].data, type=Started).task not in TRANSCRIBERS:
        return None
    return await asyncio.to_thread(transcribe, log, shown)


def transcribe(log: Sequence[Record], shown: slice) -> Transcript:
    """Of a log that has its first event, and may still be growing."""
    started = msgspec.json.decode(log[0].data, type=Started)
    events = [event for event in map(rules_of(started.task).event, log[1:]) if event]
    opening, turns = TRANSCRIBERS[started.task].script(started, events)
    ended = next((event for event in events if isinstance(event, Ended)), None)
    return Transcript(
        episode=log[0].episode,
        task=started.task,
        item=started.material,
        system=started.system.name if started.system else "",
        outcome=ended.outcome if ended else None,
        detail=ended.detail if ended and ended.outcome not in ("won", "lost", "completed") else "",
        opening=opening,
        total=len(turns),
        turns=[make() for make in turns[shown]],
    )
