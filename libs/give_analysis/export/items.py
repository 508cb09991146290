"""Writes episodes as the items of a rating study, so that third parties can judge them."""

from collections.abc import Collection, Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import msgspec
from PIL import Image

from give_analysis.dataset import load_dataset, note_look
from give_analysis.export import Exported
from give_analysis.export.chat import ended_games, scrubber
from give_analysis.export.conversations import Log
from give_analysis.export.gif import timed_frames
from give_analysis.export.staging import staged
from give_analysis.export.task import TaskExport
from give_analysis.scope import Scope
from give_analysis.transcripts import transcribe
from give_plugins.registry import task_spec
from give_schemas.episode import Record
from give_schemas.errors import UserError
from give_store.database import Database
from give_store.episodes import read_log

FRAMES_PER_SECOND = 10


async def export_items(
    db: Database, scope: Scope, folder: Path, *, outcomes: Collection[str] = (), frames: bool = False
) -> Exported:
    """Write `items.jsonl`, with a transcript of each counted episode, and with `frames` a video of each."""
    dataset = await load_dataset(db, scope)
    own = task_spec(dataset.task).make("export", TaskExport)
    games, scrub = ended_games(dataset, own, outcomes, frames=frames), await scrubber(db, scope)
    with staged(folder) as create:
        file = create("items.jsonl")
        for game in games:
            records = await read_log(db, game.episode)
            turns = [{"speaker": who, "text": scrub(text)} for who, text in _turns(own, records) if text]
            item = {"id": game.episode, "system": game.condition, "turns": turns or "User: …"}
            if frames:
                item["video"] = name = f"{game.episode}.mp4"
                _write_video(own, Log.read(records), create(name))
            file.write(msgspec.json.encode(item) + b"\n")
        await note_look(db, dataset, None)
    files, rows = {"items": str(folder / "items.jsonl")}, {"items": len(games)}
    players = dataset.simulated_players
    return Exported(scope, "items", dataset.task, dataset.simulated, files, rows, dataset.warnings, players)


def _turns(own: TaskExport, records: Sequence[Record]) -> Iterator[tuple[str, str]]:
    """Tell an episode without its systems' names or notes: as a participant met it, or as a transcript."""
    log = Log.read(records)
    if type(own).conversation is not TaskExport.conversation:
        seat = next(iter(log.rules.seats))
        speakers = {"system": "Task", "user": "Computer", "assistant": "User"}
        yield from ((speakers[turn.role], turn.text) for turn in own.conversation(log, seat))
        return
    transcript = transcribe([record for record in records if record.type != "noted"], slice(None))
    # Without a transcriber of the task's own, the opening lists who held the seats.
    opening = transcript.opening if task_spec(log.started.task).transcriber else []
    for title, lines in [("Task", opening), *((turn.title, turn.lines) for turn in transcript.turns)]:
        yield title, "\n".join(f"{line.label}: {''.join(span.text for span in line.spans)}" for line in lines)


def _write_video(own: TaskExport, log: Log, file: BinaryIO) -> None:
    try:
        import av
    except ImportError:
        raise UserError("videos need the extra `media`: pip install '.[media]'") from None
    with av.open(file, "w", "mp4") as video:
        stream, tick = video.add_stream("h264", FRAMES_PER_SECOND), 0
        for png, seconds in timed_frames(own, log):
            frame = av.VideoFrame.from_image(Image.open(BytesIO(png)))  # type: ignore[no-untyped-call]
            stream.width, stream.height = frame.width, frame.height
            for _ in range(round(seconds * FRAMES_PER_SECOND)):
                frame.pts, tick = tick, tick + 1
                video.mux(stream.encode(frame))
        video.mux(stream.encode())
