"""A made-up study in a database, with rows like those that people leave. None of it comes from people."""

import random
import time

import msgspec
from msgspec.structs import replace

from give_analysis.report.sections import lay_out
from give_analysis.summaries import summarise, summariser_of
from give_schemas.episode import Conditions, Observed
from give_schemas.hunt import AskForHelp, Press
from give_schemas.questionnaire import Likert, SingleChoice
from give_schemas.study import StudyFile
from give_store import studies, tables
from give_store.episodes import new_id, record_episodes
from give_studies.studyfile import resolve
from tests.support.hunts import LEFT, RIGHT, actions_at
from tests.support.scripts import Script

COMMENTS = ['Très bien, but "left"\nwas unclear', "=1+1", "<b>fine</b>", None, None, None]
FAILURES = ["lost", "lost", "cancelled", "cancelled", "abandoned", "timed_out", "system_failed"]


async def store_scripts(db, scripts, *, events=True, summaries=None):
    """Store games as the logger would. `summaries` has those to store, by episode."""
    episodes = tables.episodes
    async with db.write() as connection:
        await record_episodes(connection, {script.id: script.started for script in scripts})
        for script in scripts:
            last, change = script.log[-1], {"unsent": None}
            if last.type == "ended":
                outcome = msgspec.json.decode(last.data)["outcome"]
                change |= {
                    "outcome": outcome,
                    "ended_at": time.time(),
                    "last_seq": last.seq,
                    "complete": True,
                }
            await connection.execute(episodes.update().filter_by(id=script.id), change)
            log = [script.log[0]] if not events else script.log
            first = {"data": _text(script.started)}
            rows = [
                msgspec.structs.asdict(record) | {"episode": script.id, "data": str(record.data, "utf-8")}
                for record in log
            ]
            await connection.execute(tables.events.insert(), [rows[0] | first, *rows[1:]])
        version = summariser_of("hunt").version
        if rows := [
            {"episode": e, "version": version, "data": _text(s)} for e, s in (summaries or {}).items()
        ]:
            await connection.execute(tables.summaries.insert(), rows)


async def build_study(
    db, id="synthetic", *, games=60, systems=None, worlds=("classic",), seed=0, events=True, scripts=12
):
    """Assign `games` people in turn to `systems`, a chance of success by name, and to `worlds`.

    A quarter as many again leave before they are assigned. Each system and world has at most `scripts` won
    and as many failed logs, which its games share. Without `events`, only the first event is stored.
    """
    systems = systems or {"good": 0.8, "poor": 0.4}
    rng, now = random.Random(seed), time.time()
    study = resolve(StudyFile(id=id, title="A made-up study", systems=tuple(systems), worlds=tuple(worlds)))
    version = await studies.apply(db, study)
    cells = [(system, world) for world in worlds for system in systems]
    pool, played, summaries, people, answers = {}, [], {}, [], []
    for number in range(games + games // 4):
        person = {"id": new_id("p"), "study": id, "study_version": version, "created_at": now, "step_at": now}
        if number >= games:
            step, exit = rng.choice([(0, None), (2, None), (5, "left"), (5, "unsuitable_device")])
            people.append(person | {"step": step, "exit": exit, "last_outcome": None})
            continue
        system, world = cells[number % len(cells)]
        skill = systems[system]
        key = (system, world, rng.random() < skill, rng.randrange(scripts))
        if key not in pool:
            script = _scripted(rng, system, world, skill, won=key[2])
            pool[key] = script, summarise(script.log), msgspec.json.decode(script.log[-1].data)["outcome"]
        model, summary, outcome = pool[key]
        game = _Copy(model, study=id, study_version=version, participation=person["id"])
        played.append(game)
        summaries[game.id] = summary
        stayed = outcome != "abandoned"
        way_out = {"step": 5, "exit": "completed"} if stayed else {"step": 3, "exit": None}
        people.append(person | way_out | {"last_outcome": outcome if stayed else None})
        answers += _answers(rng, person, 1, study.before[0], None, 0)
        if stayed:
            answers += _answers(rng, person, 4, study.after[0], game.id, 0.2 + skill / 2 + 0.15 * key[2])
    async with db.write() as connection:
        for table, rows in ((tables.participations, people), (tables.answers, answers)):
            if rows:
                await connection.execute(table.insert(), rows)
    await store_scripts(db, played, events=events, summaries=summaries)
    return study


class _Copy:
    def __init__(self, script, **started):
        self.id, self.log, self.started = new_id("e"), script.log, replace(script.started, **started)


def _text(value):
    return msgspec.json.encode(value).decode()


def _scripted(rng, system, world, skill, *, won):
    """Follow the plan, with pauses, requests for help and wrong presses that grow rarer with `skill`."""
    script, now = Script(world, system=system, seed=rng.getrandbits(32)), 0.0
    device = rng.choice(["keyboard"] * 4 + ["touch"])
    script.emit(0, Observed(Conditions(rng.uniform(30, 60), rng.uniform(20, 150), device, hidden=False)))
    pace, actions = rng.uniform(0.5, 1.2), len(script.play.plan())
    for step in range(actions if won else rng.randrange(1, actions)):
        action = script.play.plan()[0]
        if isinstance(action, Press) or step == 0 or rng.random() > 0.5 + skill / 2:
            cause = len(script.log)
            now += rng.uniform(0.01, 0.1)
            script.say(now, "Go on.", getattr(action, "button", None), cause=cause)
            now += rng.uniform(0.5, 3 - skill)
        if rng.random() > 0.94 + skill / 20:
            now += rng.uniform(2, 6)
            script.idle(now).do(now, AskForHelp(), LEFT, RIGHT)
        wiring = script.play.state.mechanics
        for other in actions_at(script.play.state):
            idle = isinstance(other, Press) and other.button not in {*wiring.effects, *wiring.code_buttons}
            if idle and rng.random() > skill:
                script.do(now, other)
        now += pace
        script.idle(now).do(now, action)
    if not won:
        outcome = rng.choice(FAILURES)
        script.end(1200 if outcome == "timed_out" else now + rng.uniform(1, 20), outcome)
    return script


def _answers(rng, person, step, questionnaire, episode, liking):
    shared = {"participation": person["id"], "step": step, "questionnaire": questionnaire.id}
    shared |= {"episode": episode, "created_at": person["created_at"]}
    for position, item in enumerate(questionnaire.items):
        if isinstance(item, Likert):
            chance = {"lower": 1 - liking, "middle": 0.5}.get(item.better, liking)
            value = 1 + sum(rng.random() < chance for _ in item.labels[1:])
        else:
            value = rng.choice(item.choices if isinstance(item, SingleChoice) else COMMENTS)
        yield shared | {"item": item.id, "position": position, "value": _text(value)}


def blocks(report):
    return {b.id: b for section in lay_out(report) for b in section.blocks if not isinstance(b, str)}
