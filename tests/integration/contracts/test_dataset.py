"""Which games count, and under what names, on SQLite and on PostgreSQL."""

from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

from give_analysis.conditions import Condition, condition_labels
from give_analysis.dataset import load_dataset
from give_analysis.flow import Arm
from give_analysis.scope import Scope, find_scope
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_schemas.study import StudyFile
from give_store import studies, tables
from give_store.database import open_database
from give_studies.studyfile import resolve
from give_tasks.hunt.worlds import load_world
from tests.support.hunts import LEFT
from tests.support.scripts import Script
from tests.support.studies import build_study, store_scripts

CLASSIC = load_world("classic")


@pytest.fixture
async def db(settings):
    async with open_database(settings) as db:
        yield db


async def execute(db, statement, rows=None):
    async with db.write() as connection:
        await connection.execute(statement, rows)


def won(**started):
    game = Script(**started).say(0)
    return game.do(30, *game.play.plan())


async def apply(db, id, **fields):
    file = {"id": id, "title": id, "systems": ["guide"], "worlds": ["classic"]} | fields
    return await studies.apply(db, resolve(msgspec.convert(file, StudyFile)))


async def arrive(db, study, id, step, exit=None, version=1):
    row = {"id": id, "study": study, "study_version": version, "step": step, "exit": exit}
    await execute(db, tables.participations.insert(), row | {"created_at": 0, "step_at": 0})
    return {"id": f"game-{id}", "study": study, "study_version": version, "participation": id}


async def test_every_arrival_is_accounted_for_and_only_platform_failures_and_running_games_are_left_out(db):
    await apply(db, "flow")
    for number, place in enumerate(
        [(0,), (0,), (1,), (3,), (5, "waited_too_long"), (5, "unsuitable_device")]
    ):
        await arrive(db, "flow", f"early{number}", *place)
    games = [Script(purpose="tutorial", **await arrive(db, "flow", "pupil", 5, "left")).end(9)]
    failures = ["lost", "cancelled", "abandoned", "timed_out", "system_failed"]
    for outcome in [*failures, "platform_failed"]:
        games.append(Script(**await arrive(db, "flow", outcome, 4)).do(1, LEFT).end(7, outcome))
    games += [won(**await arrive(db, "flow", "winner", 4)), Script(**await arrive(db, "flow", "busy", 3))]
    await store_scripts(db, games)

    dataset = await load_dataset(db, await find_scope(db, "flow"))

    flow = dataset.flow
    assert flow.arrivals == 15
    assert flow.unassigned == {"at_introduction": 2} | dict.fromkeys(
        ["at_before", "at_episode", "waited_too_long", "unsuitable_device", "left"], 1
    )
    left_out, outcomes = {"running": 1, "platform_failed": 1}, dict.fromkeys(["won", *failures], 1)
    assert flow.arms == {"guide": Arm(left_out, outcomes, answered=0)}
    frame = dataset.frame().set_index("outcome")
    assert frame["success"].to_dict() == {"won": 1} | dict.fromkeys(failures, 0)
    assert frame["seconds"].dropna().to_dict() == {"won": 30}
    assert frame["duration"].to_dict() == {"won": 30} | dict.fromkeys(failures, 7)
    assert frame["references"].dropna().to_dict() == {"won": 1}
    assert frame.loc["won", "references:n"] == frame.loc["won", "actions"] - 1


async def test_versions_players_and_worlds_that_differ_are_never_pooled(db):
    other = replace(CLASSIC, code=CLASSIC.code[:-1])
    differences = [{}, {"version": "2"}, {"player": "careful"}, {"system": "rival", "world": other}]
    await store_scripts(db, [Script(id=f"m{n}", run="mixed", **d).end(1) for n, d in enumerate(differences)])

    dataset = await load_dataset(db, Scope(run="mixed"))

    labels = {game.episode: game.condition for game in dataset.games}
    assert labels == {"m0": "guide@1", "m1": "guide@2", "m2": "guide@1 (simulated careful)", "m3": "rival"}
    assert [dataset.materials[game.material] for game in dataset.games] == [CLASSIC] * 3 + [other]
    assert dataset.simulated and dataset.flow.arrivals is None


def test_a_label_names_only_the_options_that_differ():
    shared = ("speech", "on")
    pair = [
        Condition("a", "1", "person", (shared,)),
        Condition("a", "1", "person", (("pointing", "on"), shared)),
    ]
    assert sorted(condition_labels(pair).values()) == ["a", "a (pointing)"]


async def test_ratings_become_measures_and_a_reworded_item_is_kept_apart(db):
    hand = {"id": "hand", "kind": "single", "text": "Which hand?", "choices": ["Left", "Right"]}
    liked = {"id": "liked", "kind": "multiple", "text": "What did you like?", "choices": ["Pace", "Tone"]}
    given = [(1, "about", "hand", '"Left"'), (3, "end", "fun", "4"), (3, "end", "liked", '["Tone"]')]
    for text in ("It was fun.", "It was dull."):
        after = {"id": "end", "title": "End", "items": [{"id": "fun", "kind": "likert", "text": text}, liked]}
        before = {"id": "about", "title": "About", "items": [hand]}
        version = await apply(db, "asked", tutorial=False, before=[before], after=[after])
        person = await arrive(db, "asked", f"asked{version}", 4, "completed", version)
        await store_scripts(db, [Script(seed=version, **person).end(1)])
        shared = {"participation": person["participation"], "position": 0, "created_at": 0}
        rows = [shared | dict(zip(["step", "questionnaire", "item", "value"], g, strict=True)) for g in given]
        await execute(db, tables.answers.insert(), rows)

    dataset = await load_dataset(db, Scope("asked"))

    ratings = {measure.id: measure.kind for measure in dataset.measures if measure.group == "rating"}
    choices = {"end.liked=Pace": 0, "end.liked=Tone": 1}
    assert ratings == {"end.fun": "ordinal", "end.fun@v2": "ordinal"} | dict.fromkeys(choices, "binary")
    values = [{id: game.values[id] for id in ratings if id in game.values} for game in dataset.games]
    assert values == [{"end.fun": 4} | choices, {"end.fun@v2": 4} | choices]
    assert list(dataset.frame()["about.hand"]) == ["Left", "Left"]
    assert dataset.flow.arms["guide"].answered == 2


async def test_summaries_are_rebuilt_once_and_a_damaged_log_spoils_no_other(db):
    ids = ["r-missing", "r-old", "r-garbled", "r-damaged"]
    await store_scripts(db, [won(id=id, run="rebuilt") for id in ids])
    wrong = '{"seed": 0, "seconds": 1, "material_hash": "x"}'
    rows = [{"episode": ids[1], "version": 0, "data": wrong}, {"episode": ids[2], "version": 1, "data": "{"}]
    await execute(db, tables.summaries.insert(), rows)
    await execute(db, tables.events.update().filter_by(episode="r-damaged", type="moved").values(data="{"))

    first = await load_dataset(db, Scope(run="rebuilt"))
    await execute(db, tables.events.delete().where(tables.events.c.episode.in_(ids), tables.events.c.seq > 1))
    second = await load_dataset(db, Scope(run="rebuilt"))

    assert first.games == second.games
    assert [game.values.get("seconds") for game in first.games] == [None, 30, 30, 30]
    assert {(game.material, game.values["success"]) for game in first.games} == {("classic", 1)}
    assert len(first.warnings) == 1 and "r-damaged" in first.warnings[0]


async def test_the_made_up_study_has_the_summaries_that_its_logs_give(db):
    await build_study(db, "made-up", games=8, scripts=1)
    stored = await load_dataset(db, Scope("made-up"))
    await execute(db, tables.summaries.delete())
    assert (await load_dataset(db, Scope("made-up"))).games == stored.games
    assert Counter(game.condition for game in stored.games) == {"good": 4, "poor": 4}


async def test_the_default_scope_is_the_latest_and_mistakes_are_explained(tmp_path):
    async with open_database(Settings(data=tmp_path)) as db:
        await apply(db, "first")
        await store_scripts(db, [Script(id="tried", run="play").end(1)])
        with pytest.raises(UserError, match="no study or run has any games"):
            await find_scope(db)
        assert (await load_dataset(db, await find_scope(db, "first"))).frame().empty
        await store_scripts(db, [Script(id="simulated", run="r1").end(1)])
        assert await find_scope(db) == Scope(run="r1")
        await store_scripts(db, [Script(id="played", study="first").end(1), Script(id="again", run="play")])
        assert await find_scope(db) == Scope("first")
        for study, run, message in [
            ("frist", None, "no study 'frist'. Choose from first."),
            (None, "r2", "no run 'r2'. Choose from r1."),
            (None, "play", "count in no results"),
            ("first", "r1", "not part of the study"),
        ]:
            with pytest.raises(UserError, match=message):
                await find_scope(db, study, run)
