"""`give bench` on real servers."""

import asyncio
import json
import os
import re
import subprocess
import sys

import asyncpg
from redis.asyncio import Redis


async def test_the_benchmark_accounts_for_every_action_and_event_and_leaves_nothing(servers):
    command = [sys.executable, "-m", "give_cli", "bench", "--games", "4", "--seconds", "2", "--json"]
    env = os.environ | servers.env()
    done = await asyncio.to_thread(subprocess.run, command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert (report["form"], report["actions"], report["unanswered"]) == ("deployed", 8, 0)
    assert (report["failed_arrivals"], report["problems"]) == (0, {})
    assert 0 < report["p50_ms"] <= report["p99_ms"] and 0 < report["round_trips_per_s"] <= 4
    # An action brings at least itself, a status, an instruction and that instruction's display.
    assert report["events_stored"] == report["events_emitted"] > 4 * report["actions"]
    assert report["processes"].keys() > {"matchmaker", "world", "nlg-gateway", "logger", "console", "worker"}

    namespace = re.search(r"bench_\w+", done.stderr)[0]
    async with Redis.from_url(servers.redis_url) as redis:
        assert not await redis.keys(f"{namespace}:*")
    database = await asyncpg.connect(servers.database_url.replace("+asyncpg", ""))
    try:
        assert not await database.fetch("SELECT 1 FROM pg_namespace WHERE nspname LIKE $1", f"%{namespace}%")
    finally:
        await database.close()
