"""Made-up episodes of the reference game in a database. None of it comes from people."""

import time

import msgspec

from give_core.engine import Engine
from give_plugins.registry import rules_of
from give_schemas.base import FORMAT_VERSION, tag_of
from give_schemas.episode import Occupant, Quit, Record, Started, SystemRef
from give_store import studies, tables
from give_store.episodes import new_id
from give_studies.questions import steps_of
from give_studies.studyfile import read_study_text
from reference_game.rules import Pick, Say
from tests.support.studies import store_scripts

STUDY = """
format: 2
id: pictures
title: Pictures
task: reference
settings: {pictures: 2, repetitions: 2}
seats: {director: person, matcher: [person, rows]}
before:
  - {id: you, title: You, items: [{id: hand, kind: single, text: Hand, choices: [left, right]}]}
after:
  - id: game
    title: The game
    items:
      - {id: fun, kind: likert, text: It was fun., labels: [bad, fair, good]}
      - {id: why, kind: text, text: Why}
"""
SEATS = ("director", "matcher")


def program(name, kind="system"):
    return Occupant(kind, system=SystemRef(name, "1", "w"))


class Played:
    """Four rounds, of which the first `right` are right. `quitter` quits after the first message instead."""

    def __init__(self, holders, *, right=4, quitter=None, seed=1, material="reference", **started):
        self.id, self.log = new_id("e"), []
        self.started = Started(
            task="reference",
            config=msgspec.Raw(b'{"pictures":2,"repetitions":2}'),
            seed=seed,
            platform_version="0",
            material=material,
            seats=dict(zip(SEATS, holders, strict=True)),
            participation=next((each.participation for each in holders if each.participation), None),
            system=next((each.system for each in holders if each.system), None),
            **started,
        )
        self._add(self.started, None)
        self._engine = engine = Engine.start(rules_of("reference"), self.started)
        while not engine.outcome:
            self._do("director", Say("the tall one"))
            state = engine.state
            wrong = next(picture for picture in state.targets if picture != state.target)
            picked = Pick(state.target if state.round <= right else wrong)
            self._do(*((quitter, Quit()) if quitter else ("matcher", picked)))

    def _do(self, seat, command):
        self._engine.now += 5
        for each in self._engine.apply(seat, command):
            self._add(each.event, seat, self._engine.now)

    def _add(self, event, seat, at=0):
        data, seq = msgspec.Raw(msgspec.json.encode(event)), len(self.log) + 1
        self.log.append(Record(self.id, seq, tag_of(type(event)), at, at, data, FORMAT_VERSION, seat=seat))


async def open_study(db, more=""):
    study = read_study_text(STUDY + more, "the study")
    await studies.apply(db, study)
    return study


async def take_part(db, study, *holders, fun=(3, 2), finished=True, **playing):
    """Store one episode and its people. A holder is an occupant, or the id to give a new person."""
    seated = [Occupant("person", each) if isinstance(each, str) else each for each in holders]
    game = Played(seated, study="pictures", study_version=1, **playing)
    names = [each.system.name if each.system else "person" for each in seated]
    pages, now = [page for page, _ in steps_of(study)], time.time()
    people = [each for each in holders if isinstance(each, str)]
    async with db.write() as connection:
        for id, liked, hand in zip(people, fun, ("left", "right"), strict=False):
            shared = {"study": "pictures", "study_version": 1, "mode": "live", "created_at": now}
            step = {"step": pages.index("final" if finished else "episode"), "step_at": now}
            way_out = {"exit": "completed" if finished else None}
            await connection.execute(tables.participations.insert(), shared | step | way_out | {"id": id})
            place = {"number": 0, "condition": " + ".join(names), "systems": "[]", "material": "reference"}
            status = {"participation": id, "status": "completed" if finished else "dropped"}
            await connection.execute(tables.assignments.insert(), shared | place | status)
            given = [("before", "you", "hand", hand, None)]
            given += [("after", "game", *each, game.id) for each in (("fun", liked), ("why", id))] * finished
            for page, form, item, value, episode in given:
                answer = {"participation": id, "step": pages.index(page), "questionnaire": form, "item": item}
                answer |= {"position": 0, "value": msgspec.json.encode(value).decode(), "episode": episode}
                await connection.execute(tables.answers.insert(), answer | {"created_at": now})
    await store_scripts(db, [game])
    return game
