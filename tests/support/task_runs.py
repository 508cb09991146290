"""Runs of automatic tasks, scripted event by event and put straight into a database."""

import msgspec

from give_analysis.summaries import store
from give_schemas.cowrite import CowriteConfig, Drafted, Prompted, Story
from give_schemas.entailment import Decided, EntailmentConfig, Pair, Posed
from give_schemas.episode import Ended, Started, SystemRef
from give_schemas.language import LanguageConfig, Planned, Presented, Responded, Rewarded, Scheduled
from give_schemas.picture import Figure, Picture, Scene
from give_store import tables
from give_store.episodes import new_id
from give_store.runs import close_run, create_run
from tests.support.stored import store_events

LABELS = {"y": "YES", "n": "NO", "u": "UNKNOWN"}
DONE = Ended("completed")


async def store_run(db, task, played, finished=True):
    """`played` has each system's episodes, as (item, config, events). Returns the run's id."""
    settings = {"systems": list(played), "input": "mine.txt", "items": max(map(len, played.values()))}
    run, stored = await create_run(db, task, "partner", 1, settings | {"digest": "0"}), []
    for system, episodes in played.items():
        for seed, (item, config, events) in enumerate(episodes):
            who = {"task": task, "material": item, "run": run, "player": "partner", "purpose": "evaluation"}
            raw, ref = msgspec.Raw(msgspec.json.encode(config)), SystemRef(system, "1", "w")
            started = Started(config=raw, seed=seed, platform_version="0", system=ref, **who)
            row = who | {"id": new_id("e"), "system": system, "system_version": "1", "created_at": 1}
            async with db.write() as connection:
                await connection.execute(tables.episodes.insert(), row | {"complete": True})
            await store_events(db, row["id"], [(event, 0.0) for event in (started, *events)])
            stored.append((row["id"], task))
    assert not (await store.make(db, stored)).failures
    await close_run(db, run, {}, finished=finished)
    return run


def decisions(key, said):
    """A letter for each pair. In `said`, `!` is a crash. The first half are QA pairs, and the rest IE."""
    episodes = []
    for number, (gold, letter) in enumerate(zip(key, said, strict=False), 1):
        task = "QA" if 2 * number <= len(key) else "IE"
        pair = Pair(str(number), f"<b>Text</b> {number}.", "It is so.", task, "short", LABELS[gold])
        end = (
            [Decided(LABELS[letter], "=Because."), DONE]
            if letter in LABELS
            else [Ended("system_failed", "Oops")]
        )
        episodes.append(
            (pair.id, EntailmentConfig(pair, 3), [Posed(pair.id, pair.text, pair.hypothesis), *end])
        )
    return episodes


def story(name):
    """One of three words in the first round, with a draft that is too long, and the rest in the second."""
    config = CowriteConfig(Story(name, ("It rained.", "Ann ran home.")), 1, (2, 0, 1), 10)
    events = [
        Prompted(1, (None, None, None), ()),
        Drafted(1, "Ann went out again", accepted=(0,), surplus=1),
        Prompted(2, ("Ann", None, None), ("home",)),
        Drafted(2, "Ann ran home.", accepted=(1, 2), exact=True),
    ]
    return name, config, [*events, DONE]


def lesson(name, points):
    """A question at each step. The last is about an unseen combination."""
    steps = [Scheduled(step, "naming", step == len(points)) for step in range(1, len(points) + 1)]
    events, picture = [Planned(len(steps), tuple(steps))], Picture(Scene((Figure("cat", "orange"),)))
    for each, earned in zip(steps, points, strict=True):
        events += [
            Presented(each.step, picture, ("mu ka?",), each.stage, each.unseen),
            Responded(each.step, "pilo" if earned else "", "pilo", earned),
            Rewarded(each.step, earned, 100),
        ]
    return name, LanguageConfig(), [*events, DONE]
