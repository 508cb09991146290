"""The checker's verdict, and what each fault was like for the players."""

import json
from collections import defaultdict
from itertools import pairwise

from tests.faults import checker
from tests.faults.cluster import NAMESPACE
from tests.faults.faults import FAULTS
from tests.faults.plant import plant
from tests.faults.players import THINKING_SECONDS

PAUSE_SECONDS = 5
"""A game whose player waits this long for an instruction was interrupted."""
UNCONFIRMED_SECONDS = 3
"""A player whose own action is not confirmed for this long must have been told."""
MARKS = """SELECT episode, wall, type, data FROM events
           WHERE type = 'stalled' OR type = 'disconnected' AND data LIKE '%"outage":true%'"""


async def judge(run):
    url, seen = await run.evidence()
    async with checker.connect(url, NAMESPACE) as db:
        problems = run.problems + await checker.check(db, seen)
        marks = defaultdict(list)
        for episode, wall, kind, data in await db.fetch(MARKS):
            marks[episode].append((wall - (json.loads(data)["seconds"] if kind == "stalled" else 0), wall))
        faults = [_experience(staged, seen.players, marks) for staged in run.staged]
        return {
            "faults": faults,
            "outcomes": dict(await db.fetch("SELECT outcome, count(*) FROM episodes GROUP BY 1")),
            "events": await db.fetchval("SELECT count(*) FROM events"),
            "answers": await db.fetchval("SELECT count(*) FROM answers"),
            "shown_to_players": sum(len(player.shown) for player in seen.players),
            "shown_to_workers": sum(len(each) for worker in seen.workers for each in worker.shown.values()),
            "problems": problems,
            "shortfalls": [shortfall for fault in faults for shortfall in _shortfalls(fault)],
            "plants_caught": await plant(db, seen),
        }


def _longest(waits, staged, player):
    """A wait belongs to the fault in which its middle falls."""
    waits = [
        (since, to)
        for since, to in waits
        if staged.began <= (since + to) / 2 < staged.ended
        and not (player.deaf and since < player.deaf[1] and player.deaf[0] < to)
    ]
    return max(waits, key=lambda wait: wait[1] - wait[0], default=(0, 0))


def _experience(staged, players, marks):
    longest, paused, told, marked, slow, slow_told = 0, 0, 0, 0, 0, 0
    for player in players:
        # The time between an instruction and the next action is the player's own, and no wait.
        waits = [
            (min(max(last, sent), last + THINKING_SECONDS), to)
            for (_, last), (sent, to) in pairwise(player.answers)
        ]
        since, to = _longest(waits, staged, player)
        longest = max(longest, to - since)
        if to - since > PAUSE_SECONDS:
            paused += 1
            notices = [*player.warnings, *((at, at) for at in player.absences)]
            told += any(start < to and since < end for start, end in notices)
            marked += any(
                start < to + 1 and since - THINKING_SECONDS < end for start, end in marks[player.episode]
            )
        since, to = _longest(player.confirmations, staged, player)
        if to - since > UNCONFIRMED_SECONDS:
            slow += 1
            slow_told += any(start < to and since < end for start, end in player.warnings)
    return {
        "name": staged.name,
        "games": staged.games,
        "lasted": round(staged.repaired - staged.began, 1),
        "resumed": None if staged.resumed is None else round(staged.resumed, 1),
        "longest_pause": round(longest, 1),
        "interrupted": paused,
        "told": told,
        "marked": marked,
        "unconfirmed": slow,
        "unconfirmed_told": slow_told,
    }


def _shortfalls(row):
    """These depend on the machine's speed, so the short form does not assert them."""
    name, fault = row["name"], FAULTS[row["name"]]
    if row["resumed"] is None:
        yield f"{name}: some games never resumed"
    elif fault.limit and row["resumed"] > fault.limit:
        yield f"{name}: play resumed after {row['resumed']} s"
    elif (
        fault.limit
        and (fault.survivable or name == "rolling-restart")
        and row["longest_pause"] > fault.limit + 1
    ):
        yield f"{name}: a game paused for {row['longest_pause']} s"
    if untold := row["unconfirmed"] - row["unconfirmed_told"]:
        yield f"{name}: {untold} games with an unconfirmed action were not told"
    if not name.endswith("-worker"):  # A slow worker is the system's own delay, and no outage.
        for key, what in (("told", "were not told"), ("marked", "have no mark in their log")):
            if row[key] < row["interrupted"]:
                yield f"{name}: {row['interrupted'] - row[key]} interrupted games {what}"


def passed(report):
    return not report["problems"] and not report["shortfalls"] and all(report["plants_caught"].values())


def as_text(report):
    rows = [list(row.values()) for row in report["faults"]]
    heads = ["fault", "games", "lasted, s", "resumed, s", "longest pause, s", "interrupted", "told", "marked"]
    heads += ["unconfirmed", "told"]
    lines = [f"| {' | '.join(map(str, row))} |" for row in (heads, ["---"] * len(heads), *rows)]
    lines += [
        "",
        f"Seed {report['seed']}, {report['seconds']} s. Outcomes: {report['outcomes']}.",
        f"{report['events']:,} events stored, against {report['shown_to_players']:,} that players saw "
        f"and {report['shown_to_workers']:,} that workers saw. {report['answers']:,} answers stored.",
        *(
            f"Planted {name}: {'caught' if ok else 'NOT CAUGHT'}."
            for name, ok in report["plants_caught"].items()
        ),
    ]
    kinds = defaultdict(list)
    for problem in report["problems"]:
        kinds[problem.partition(":")[0]].append(problem)
    for found in kinds.values():
        lines += found[:5] + [f"... and {len(found) - 5} more of this kind"] * (len(found) > 5)
    return "\n".join([*lines, *report["shortfalls"], "Everything held." if passed(report) else "FAILED."])
