"""Stages faults one after another under a crowd of players, and gathers the evidence."""

import asyncio
import sys
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from random import Random

from tests.faults import checker
from tests.faults.cluster import NAMESPACE, run_cluster
from tests.faults.faults import FAULTS
from tests.faults.players import Crowd
from tests.support.platform import until

HOLD_SECONDS = 22
"""A fault that play does not get past is repaired after this long."""
RECOVERY_SECONDS = 40
ENDING_SECONDS = 90


@dataclass
class Staged:
    name: str
    began: float
    games: int
    repaired: float = 0
    ended: float = 0
    resumed: float | None = None
    """Seconds until the last game had a new action answered, or was over. None if one never did."""


class Run:
    def __init__(self, cluster, seed, games, *, may_leave):
        self.cluster, self.games = cluster, games
        self.random = Random(seed)
        self.crowd = Crowd([each.url for each in cluster.of("matchmaker")], seed, may_leave=may_leave)
        self.staged, self.problems, self.poison = [], [], ()
        self.doomed = []
        """The record of each worker that was killed or silenced, with the times between which it was."""

    def pick(self, kind):
        """The first replica or the second, by the seed. One gateway may have both workers: then that one."""
        replicas = self.random.sample(self.cluster.of(kind), 2)
        if kind == "nlg-gateway":
            return max(replicas, key=lambda replica: self._workers[replica])
        return replicas[0]

    async def stage(self, name):
        fault = FAULTS[name]
        with suppress(TimeoutError):
            await until(lambda: len(self.crowd.playing) >= 0.9 * self.games, RECOVERY_SECONDS)
        self._workers = {each: await self._count_workers(each) for each in self.cluster.of("nlg-gateway")}
        await asyncio.sleep(self.random.random())
        players = self.crowd.playing
        self.staged.append(staged := Staged(name, time.time(), len(players)))
        async with fault.stage(self):
            broken = time.time()
            if fault.survivable:
                await _resumption(players, broken, HOLD_SECONDS)
            await asyncio.sleep(broken + fault.seconds - time.time())
        staged.repaired = time.time()
        await _resumption(players, staged.repaired, RECOVERY_SECONDS)
        since = broken if fault.survivable else staged.repaired
        staged.resumed = await _resumption(players, since, 0)
        for replica in self.cluster.replicas:
            if not replica.alive:
                self.problems.append(f"crash: {replica.name} stopped by itself during {name}")
                replica.launch()
        await self.cluster.ready()
        staged.ended = time.time()
        resumed = "never" if staged.resumed is None else f"after {staged.resumed:.1f} s"
        print(f"{time.strftime('%X')} {name}: {staged.games} games, resumed {resumed}", file=sys.stderr)

    async def _count_workers(self, gateway):
        lines = (await self.cluster.http.get(f"{gateway.url}/metrics", timeout=30)).text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith("give_workers"))

    async def evidence(self):
        url = self.cluster.servers["postgres"].url
        workers = {path: checker.read_worker(path) for path in self.cluster.folder.glob("worker-*.jsonl")}
        doomed = [(workers[path].id, since, to) for path, since, to in self.doomed]
        seen = checker.Seen(self.crowd.players, list(workers.values()), doomed, self.staged, self.poison)
        return url, seen


async def _resumption(players, since, patience):
    def resumed_at(player):
        if player.deaf and player.deaf[1] > since:
            return since
        answered = None
        for sent, at in reversed(player.answers):
            if sent < since:
                break
            answered = at
        return answered or player.finished_at

    deadline = time.time() + patience
    while None in (times := [resumed_at(player) for player in players]):
        if time.time() >= deadline:
            return None
        await asyncio.sleep(0.2)
    return max([since, *times]) - since


@asynccontextmanager
async def fault_run(folder, names, seed, games, *, may_leave=True):
    """Yields once every game is over, while the database is still there to be checked."""
    async with run_cluster(folder, small_disk="full-disk" in names) as cluster:
        run = Run(cluster, seed, games, may_leave=may_leave)
        places = asyncio.gather(*map(run.crowd.fill_place, range(games)))
        try:
            await until(lambda: run.crowd.playing or places.done())
            for name in names:
                if name == "full-disk" and not cluster.small_disk:
                    run.problems.append("harness: full-disk was left out, because it needs to mount a tmpfs")
                    continue
                await run.stage(name)
                if places.done():
                    places.result()
            run.crowd.go_home()
            try:
                async with asyncio.timeout(ENDING_SECONDS):
                    await places
                    await checker.all_complete(cluster.servers["postgres"].url, NAMESPACE)
            except TimeoutError:
                run.problems.append(f"stranded: not every game was over and stored in {ENDING_SECONDS} s")
        finally:
            places.cancel()
            with suppress(asyncio.CancelledError):
                await places
        for replica in cluster.replicas:
            replica.kill()
        yield run
