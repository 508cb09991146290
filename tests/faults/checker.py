"""Compares what players and workers saw with the database.

It reads with plain SQL and has its own rules. Of the platform it uses only `replay`, to see that it agrees.
A problem is a line that begins with its kind, such as `missing:`.
"""

import asyncio
import json
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import asyncpg
from msgspec import Raw

from give_plugins.registry import replay
from give_schemas.episode import Record

STEPS = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}
IN_FLIGHT_SECONDS = 0.5


@dataclass
class Testimony:
    """What one worker saw, by episode."""

    id: str = ""
    shown: dict = field(default_factory=lambda: defaultdict(list))
    said: dict = field(default_factory=lambda: defaultdict(dict))
    acknowledged: Counter = field(default_factory=Counter)
    refused: set = field(default_factory=set)


class Seen(NamedTuple):
    players: list
    workers: list
    doomed: list
    staged: list
    poison: tuple


def read_worker(path):
    worker = Testimony()
    for line in path.read_bytes().split(b"\n")[:-1]:
        batch = json.loads(line)
        worker.id = worker.id or batch["worker"]
        for message in batch["messages"]:
            episode = message.get("episode")
            match message["type"]:
                case "happened":
                    worker.shown[episode].append((message["seq"], message["at"], message["event"]))
                case "begin":
                    worker.shown.setdefault(episode, [])
                case "act":
                    worker.said[episode][message["n"]] = message["command"]["text"]
                case "acknowledged":
                    worker.acknowledged[episode] = max(worker.acknowledged[episode], message["n"])
                    worker.refused |= {(episode, each["n"]) for each in message.get("refusals", ())}
    return worker


@asynccontextmanager
async def connect(url, namespace):
    db = await asyncpg.connect(url, server_settings={"search_path": namespace})
    try:
        yield db
    finally:
        await db.close()


async def all_complete(url, namespace):
    async with connect(url, namespace) as db:
        while await db.fetchval("SELECT count(*) FROM episodes WHERE NOT complete"):  # noqa: ASYNC110
            await asyncio.sleep(0.2)


async def read_log(db, episode):
    rows = await db.fetch("SELECT * FROM events WHERE episode = $1 ORDER BY seq", episode)
    return [dict(row, event=json.loads(row["data"])) for row in rows]


async def check(db, seen, only=None):
    """Every problem found; with `only`, in those episodes' logs alone."""
    problems = [problem async for problem in _assignments(db, seen)]
    players = {player.episode: player for player in seen.players if player.episode}
    episodes = {row["id"]: row for row in await db.fetch("SELECT * FROM episodes")}
    known = set(players).union(*(worker.shown for worker in seen.workers))
    problems += [f"missing: episode {id} has no row" for id in known - set(episodes)]
    for id in only or episodes:
        log, player = await read_log(db, id), players.get(id)
        found = [*_log(episodes[id], log), *_workers(id, log, seen.workers)]
        found += _player(player, log) if player else ["unclaimed: no player was told of it"]
        if log and log[-1]["type"] == "ended":
            found += _ending(episodes[id], log, player, seen)
        problems += [f"{problem} (episode {id})" for problem in found]
        if player:
            problems += [f"{each} (episode {id})" async for each in _person(db, episodes[id], player)]
    letters = [row["body"] for row in await db.fetch("SELECT body FROM dead_letters")]
    for body in seen.poison:
        if not any(letter in body for letter in letters):
            problems.append(f"poison: {body[:30]} is not among the dead letters")
    for letter in letters:
        if not any(letter in body for body in seen.poison):
            problems.append(f"poison: a sound message became a dead letter: {letter[:100]}")
    return problems


async def _assignments(db, seen):
    for table, key in (("episodes", "participation"), ("assignments", "number")):
        for value, count in await db.fetch(f"SELECT {key}, count(*) FROM {table} GROUP BY 1"):
            if count > 1:
                yield f"assigned twice: {count} {table} have the {key} {value}"
    offers = Counter(episode for player in seen.players for episode in player.offered)
    for player in seen.players:
        if len(player.offered) > 1 or any(offers[episode] > 1 for episode in player.offered):
            yield f"assigned twice: a player was offered {sorted(player.offered)}, not one game of their own"


async def _person(db, episode, player):
    who = episode["participation"]
    exit = await db.fetchval("SELECT exit FROM participations WHERE id = $1", who)
    if player.intent != "abandoned" and not exit == player.exit == "completed":
        yield f"stranded: the player's last page said {player.exit}, and {exit} is stored"
    rows = await db.fetch("SELECT questionnaire, item, value FROM answers WHERE participation = $1", who)
    stored = Counter((form, item, json.loads(value)) for form, item, value in rows)
    given = Counter((form, *answer) for form, answers in player.forms.items() for answer in answers.items())
    for kind, answers in (("missing", given - stored), ("invented", stored - given)):
        for answer in answers:
            yield f"{kind}: the answer {answer} was given {given[answer]} and stored {stored[answer]} times"


def _log(episode, log):
    if not episode["complete"]:
        yield "stranded: the game is not over, or not all of it is stored"
    seqs, types = [row["seq"] for row in log], [row["type"] for row in log]
    if seqs != list(range(1, len(log) + 1)):
        yield f"gap: {len(log)} events are numbered up to {seqs[-1]}"
    if types[:1] != ["started"] or types[-1:] != ["ended"] or types.count("ended") > 1:
        yield "unfinished: the log does not run from `started` to one `ended`"
        return
    stated = (episode["complete"], episode["last_seq"], episode["outcome"])
    if stated != (True, seqs[-1], log[-1]["event"]["outcome"]):
        yield f"row: complete, last_seq and outcome are {stated}, which the log does not bear out"
    if (times := [row["at"] for row in log]) != sorted(times):
        yield "replay: the clock runs backwards"
    pose = dict(log[0]["event"]["config"]["world"]["start"]["pose"])
    instructions = 0
    for row in log:
        event = row["event"]
        if row["type"] == "turned":
            pose["heading"] = (pose["heading"] + (90 if event["direction"] == "right" else -90)) % 360
        elif row["type"] == "moved":
            dx, dy = STEPS[pose["heading"]]
            pose["x"], pose["y"] = pose["x"] + dx, pose["y"] + dy
        instructions += row["type"] == "instructed"
        if event.get("pose", pose) != pose or (
            row["type"] == "instructed" and event["number"] != instructions
        ):
            yield f"replay: event {row['seq']} does not follow from those before it"
            return
    columns = ("episode", "seq", "type", "at", "wall")
    state = replay(Record(*(row[key] for key in columns), Raw(row["data"].encode()), row["v"]) for row in log)
    if any(getattr(state.situation.pose, key) != value for key, value in pose.items()):
        yield "replay: the platform's replay ends at another pose"


def _shown(who, shown, log):
    stored = {row["seq"]: row for row in log}
    for seq, at, event in shown:
        if seq not in stored:
            yield f"missing: the {who} saw event {seq}, which is not stored"
        elif stored[seq]["at"] != at or not event.items() <= stored[seq]["event"].items():
            yield f"missing: the {who} saw {event} as event {seq}, but {stored[seq]['data'][:200]} is stored"


def _player(player, log):
    yield from _shown("player", [(seq, at, json.loads(data)) for seq, at, data in player.shown], log)
    if len({seq for seq, _, _ in player.shown}) < len(player.shown):
        yield "twice: the player was shown an event twice"
    for seq, pose, instructions in player.snapshots:
        before = [row["event"] for row in log if row["seq"] <= seq]
        poses = [event["pose"] for event in before if "pose" in event]
        texts = [event["text"] for event in before if event["type"] == "instructed"]
        if (
            len(before) < seq
            or poses[-1:] not in ([], [pose])
            or texts[-2:] != [e["text"] for e in instructions]
        ):
            yield f"missing: the log does not lead to the snapshot after event {seq}"
    # A status carries the time of the action that it follows.
    stored = Counter(row["client_at"] for row in log if row["client_at"] and row["type"] != "status")
    # What arrives behind the end is acknowledged with it, and changes nothing.
    last = max(stored, default=0) if log and log[-1]["type"] == "ended" else float("inf")
    for stamp in player.accepted - set(stored):
        if stamp < last or log[-1]["client_at"] is None:
            yield f"missing: the player's command of {stamp} was acknowledged, and is not stored"
    for stamp, count in stored.items():
        if count > 1:
            yield f"twice: the player's command of {stamp} is stored {count} times"
        if stamp not in player.sent or stamp in player.refused:
            yield f"invented: the stored command of {stamp} was refused or never sent"


def _workers(id, log, workers):
    serving = [worker for worker in workers if id in worker.shown]
    if len(serving) > 1:
        yield "assigned twice: two workers were given the game"
    stored = Counter(row["event"]["text"] for row in log if row["type"] == "instructed")
    yield from (f"twice: {text!r} is stored {count} times" for text, count in stored.items() if count > 1)
    for worker in serving:
        yield from _shown("worker", worker.shown[id], log)
        for n, text in worker.said[id].items():
            if n <= worker.acknowledged[id] and (id, n) not in worker.refused and text not in stored:
                yield f"missing: the instruction {text!r} was acknowledged, and is not stored"
    for text in set(stored).difference(*(worker.said[id].values() for worker in serving)):
        yield f"invented: no worker said {text!r}"


def _cut_off(at, staged):
    """Whether a fault stood between players and the world service. Whoever leaves then may be its victim."""
    return any(
        each.name.endswith(("-matchmaker", "-rabbitmq", "rolling-restart"))
        and each.began - IN_FLIGHT_SECONDS < at < each.ended
        for each in staged
    )


def _ending(episode, log, player, seen):
    end = log[-1]
    right = {player.intent} if player and player.intent else set()
    for worker, since, to in seen.doomed:
        if worker == episode["worker"] and since < end["wall"] and episode["created_at"] < to:
            right.add("system_failed")
    if player and player.intent == "abandoned" and _cut_off(player.finished_at, seen.staged):
        right.add("platform_failed")
    if end["event"]["outcome"] not in right:
        during = [staged.name for staged in seen.staged if staged.began < end["wall"]][-1:]
        yield f"wrong ending: {end['data'][:200]} in {during}, not {sorted(right) or 'playing on'}"
    if player and player.outcome in ("unauthorised", "replaced"):
        yield f"wrong ending: the player was turned away as {player.outcome}"
