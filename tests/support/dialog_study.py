"""Made-up participants of a dialog study, stored as the platform would. None of it comes from people."""

import msgspec

from give_schemas.base import tag_of
from give_schemas.dialog import Replied, Said
from give_schemas.episode import Ended, Started, SystemRef
from give_schemas.study import StudyFile
from give_store import studies, tables
from give_store.episodes import new_id, record_episodes
from give_studies.conditions import names
from give_studies.questions import steps_of
from give_studies.studyfile import resolve

CHECK = {"id": "check", "kind": "likert", "text": "Choose Agree.", "expected": ["Agree"]}


def dialog_study(id, **fields):
    file = {"id": id, "title": "Made-up chats", "task": "dialog", "systems": ["ada", "bob"]}
    file["after"] = ["dialog-preference", {"id": "end", "title": "End", "items": [CHECK]}]
    return resolve(msgspec.convert(file | fields, StudyFile))


def _json(value):
    return msgspec.json.encode(value).decode()


async def take_part(
    db,
    id,
    overall,
    preference=None,
    *,
    mode="live",
    exit="completed",
    failed=0,
    seconds=30,
    recruit=None,
    outcomes=None,
    why=None,
    silent=False,
):
    """`overall` has a rating by system, in the order in which they were met. `silent` says nothing."""
    study, version, who = await studies.load(db, id), (await studies.get(db, id)).version, new_id("p")
    steps, where = steps_of(study), {"study": id, "study_version": version}
    own = {"participation": who, "created_at": 0}
    step = len(steps) - 1 if exit else 1
    rows = {
        tables.participations: [
            where | {"id": who, "created_at": 0, "step": step, "step_at": 450, "exit": exit, "mode": mode}
        ],
        tables.assignments: [
            where
            | own
            | {"mode": mode, "number": 0, "condition": names(study)[0], "material": "dialog"}
            | {"systems": _json(list(overall)), "status": "completed" if exit == "completed" else "dropped"}
            | {"block": 0, "eligible": "[]"}
        ],
        tables.recruits: [
            {
                "study": id,
                "mode": mode,
                "recruit_id": recruit or who,
                "participation": who,
                "parameters": "{}",
            }
        ],
        tables.answers: [],
        tables.steps: [],
        tables.events: [],
    }
    async with db.write() as connection:
        episode, system, systems = None, None, iter(overall)
        for step, (kind, form) in enumerate(steps):
            if kind == "episode":
                episode, system = new_id("e"), next(systems)
                started = Started(
                    task="dialog",
                    config=study.materials[0].config,
                    seed=0,
                    platform_version="0",
                    material="dialog",
                    system=SystemRef(system, "1", "w"),
                    participation=who,
                    **where,
                )
                outcome = (outcomes or {}).get(system, "completed")
                said = [] if silent else [(5, Said(1, "Hello."))]
                log = [(0, started), (1, Replied(0, "Hi.")), *said, (60, Ended(outcome))]
                await record_episodes(connection, {episode: started})
                end = {"outcome": outcome, "complete": True, "last_seq": len(log), "unsent": None}
                await connection.execute(tables.episodes.update().filter_by(id=episode).values(end))
                rows[tables.events] += [
                    {"episode": episode, "seq": seq, "type": tag_of(event), "at": at, "wall": at, "v": 1}
                    | {"data": _json(event)}
                    for seq, (at, event) in enumerate(log, 1)
                ]
            elif form:
                given = {
                    "overall": overall.get(system),
                    "preference": preference,
                    "why": why,
                    "check": 4 - failed,
                }
                given = {item.id: given[item.id] for item in form.items if given.get(item.id)}
                page = {"participation": who, "step": step, "questionnaire": form.id}
                about = own | page | {"position": 0, "episode": episode if kind == "between" else None}
                rows[tables.answers] += [about | {"item": k, "value": _json(v)} for k, v in given.items()]
                counts = {"answered": len(given), "failed_checks": failed * ("check" in given)}
                rows[tables.steps].append(page | counts | {"page": "questionnaire", "seconds": seconds})
        for table, some in rows.items():
            await connection.execute(table.insert(), some)
    return who
