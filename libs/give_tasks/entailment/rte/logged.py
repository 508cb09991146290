"""A live run, read back from the log."""

import re

import msgspec
from sqlalchemy import func, select

from give_schemas.entailment import Decided, Response, Run
from give_schemas.errors import UserError
from give_store.database import Database
from give_store.tables import episodes, events, runs
from give_tasks.entailment.files.pairs import MAX_NAME_CHARS


async def logged_run(db: Database, run: str | None, system: str | None, tag: str) -> tuple[Run, list[str]]:
    """One system's responses, and what to warn of. The default is the latest entailment run."""
    query = select(runs).filter_by(task="entailment").order_by(runs.c.created_at.desc())
    row = await db.row((query.filter_by(id=run) if run else query).limit(1))
    if row is None:
        named = f" {run!r}" if run else ""
        raise UserError(f"there is no entailment run{named}. Make one with `give task run entailment`.")
    settings = msgspec.json.decode(row.settings)
    names = settings["systems"]
    system = system or (names[0] if len(names) == 1 else None)
    if system not in names:
        raise UserError(f"name one of the systems of run {row.id} with --system: {', '.join(names)}")
    theirs = (episodes.c.run == row.id, episodes.c.system == system)
    rows = await db.rows(
        select(episodes.c.material, events.c.data)
        .join(events, events.c.episode == episodes.c.id)
        .where(*theirs, episodes.c.outcome == "completed", events.c.type == "decided")
    )
    decided = {id: msgspec.json.decode(data, type=Decided) for id, data in rows}
    if len(decided) < settings["items"]:
        failed = await db.rows(select(func.count()).where(*theirs, episodes.c.outcome == "system_failed"))
        cause = f"it failed on {failed[0][0]:,}" if failed[0][0] else "finish the run with --resume"
        raise UserError(
            f"a run file needs every pair, but {system} has decided {len(decided):,} of the "
            f"{settings['items']:,} in run {row.id}: {cause}"
        )
    responses = {
        id: Response(decided[id].decision, decided[id].justification) for id in sorted(decided, key=_natural)
    }
    justified = any(response.justification is not None for response in responses.values())
    warnings = []
    if cut := sum(each.full_length is not None for each in decided.values()):
        warnings.append(f"{cut:,} of the justifications were too long for the log, and are cut.")
    if settings.get("limit") == settings["items"]:
        warnings.append(f"the run was made with --limit {settings['limit']}, so it may lack some pairs.")
    return Run(tag, justified, responses), warnings


def _natural(id: str) -> list[str]:
    """Puts 2 before 10."""
    return [part.zfill(MAX_NAME_CHARS) if part.isdigit() else part for part in re.split(r"(\d+)", id)]
