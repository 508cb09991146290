"""The benchmark's result, for programs and for people."""

import math
import os
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from give_schemas.errors import UserError
from give_schemas.hunt import Movement
from give_tasks.hunt.commands.bench.game import RoundTrip
from give_tasks.hunt.commands.bench.installation import Installation
from give_tasks.hunt.commands.bench.load import ANSWER_PATIENCE, Load
from give_tasks.hunt.commands.bench.usage import Meter


class ProcessUsage(Struct):
    cpu_ms_per_round_trip: float | None
    memory_mb_at_start: float
    memory_mb: float
    shards: int | None = None
    cpu_ms_per_pose: float | None = None


class Poses(Struct):
    """The times from each pose to the world's confirmation of it, in free movement."""

    count: int
    unconfirmed: int
    per_s: float
    per_instruction: int
    p50_ms: float
    p99_ms: float
    max_ms: float


class Report(Struct, kw_only=True):
    form: Literal["deployed", "embedded"]
    redis_durable: bool | None
    cores: int | None
    movement: Movement
    games: int
    seconds: float
    actions: int
    unanswered: int
    round_trips_per_s: float
    p50_ms: float
    p90_ms: float
    p99_ms: float
    max_ms: float
    poses: Poses | None
    events_emitted: int
    events_stored: int
    arrival_seconds: float
    failed_arrivals: int
    still_waiting: int
    arrival_p50_ms: float
    arrival_p99_ms: float
    machine_cpu_percent: float
    processes: dict[str, ProcessUsage]
    problems: dict[str, int]


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    """Take a percentile by nearest rank, so that it is always a time that was seen."""
    return round(sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1] * 1000, 2)


def _latencies(load: Load, trips: list[RoundTrip], lost: list[float]) -> list[float]:
    waited = (max(load.gave_up - due, ANSWER_PATIENCE) for due in lost)
    return sorted([*(trip.answered - trip.due for trip in trips), *waited])


def _per_second(load: Load, trips: list[RoundTrip]) -> float:
    return round(len(trips) / max([load.seconds, *(trip.answered - load.began for trip in trips)]), 1)


def _poses(load: Load) -> Poses | None:
    if load.answer_every is None:
        return None
    trips = [trip for game in load.games for trip in game.confirmations]
    lost = [due for game in load.games for due in game.unconfirmed()]
    latencies = _latencies(load, trips, lost)
    times = (percentile_ms(latencies, percent) for percent in (50, 99, 100))
    return Poses(len(latencies), len(lost), _per_second(load, trips), load.answer_every, *times)


def summarise(installation: Installation, load: Load, meter: Meter, emitted: int, stored: int) -> Report:
    trips = [trip for game in load.games for trip in game.round_trips]
    lost = [due for game in load.games for due in game.unanswered()]
    latencies = _latencies(load, trips, lost)
    if not latencies:
        raise UserError("no player was given a game, so there is nothing to measure.")
    poses = _poses(load)
    confirmed = poses.count - poses.unconfirmed if poses else 0
    processes = {}
    for name, last in meter.last.items():
        first = meter.first[name]
        cpu_ms = (last.cpu_seconds - first.cpu_seconds) * 1000
        processes[name] = ProcessUsage(
            round(cpu_ms / len(trips), 3) if trips else None,
            round(first.memory_mb, 1),
            round(last.memory_mb, 1),
            installation.shards.get(name),
            round(cpu_ms / confirmed, 3) if confirmed else None,
        )
    return Report(
        form="deployed" if installation.settings.deployed else "embedded",
        redis_durable=installation.redis_durable,
        cores=len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count(),
        movement="free" if poses else "grid",
        games=len(load.games),
        seconds=load.seconds,
        actions=len(latencies),
        unanswered=len(lost),
        round_trips_per_s=_per_second(load, trips),
        p50_ms=percentile_ms(latencies, 50),
        p90_ms=percentile_ms(latencies, 90),
        p99_ms=percentile_ms(latencies, 99),
        max_ms=percentile_ms(latencies, 100),
        poses=poses,
        events_emitted=emitted,
        events_stored=stored,
        arrival_seconds=load.arrival_seconds,
        failed_arrivals=load.failed_arrivals,
        still_waiting=load.waiting,
        arrival_p50_ms=percentile_ms(load.arrivals, 50),
        arrival_p99_ms=percentile_ms(load.arrivals, 99),
        machine_cpu_percent=meter.machine_cpu_percent,
        processes=processes,
        problems=dict(load.problems),
    )


def _pose_rows(p: Poses) -> dict[str, str]:
    return {
        "Poses": f"{p.per_s:,.1f} a second, {p.per_instruction} to each instruction",
        "Unconfirmed poses": f"{p.unconfirmed:,} of {p.count:,}",
        "Pose to confirmation": f"median {p.p50_ms:,.1f} ms, p99 {p.p99_ms:,.1f}, longest {p.max_ms:,.1f}",
    }


def print_table(r: Report) -> None:
    durability = {True: "durable", False: "NOT durable", None: "of unknown durability"}[r.redis_durable]
    rows = {
        "Form": f"deployed, with Redis {durability}" if r.form == "deployed" else "embedded",
        "Games": f"{r.games:,} for {r.seconds:g} s",
        "Round trips": f"{r.round_trips_per_s:,.1f} a second",
        "Unanswered actions": f"{r.unanswered:,} of {r.actions:,}",
        "Action to instruction": (
            f"median {r.p50_ms:,.1f} ms, p90 {r.p90_ms:,.1f}, p99 {r.p99_ms:,.1f}, longest {r.max_ms:,.1f}"
        ),
        **(_pose_rows(r.poses) if r.poses else {}),
        "Arrivals": (
            f"{r.games:,} in {r.arrival_seconds:g} s, {r.failed_arrivals:,} failed, "
            f"{r.still_waiting:,} still waiting at the end"
        ),
        "Arrival to instruction": f"median {r.arrival_p50_ms:,.1f} ms, p99 {r.arrival_p99_ms:,.1f}",
        "Events stored": f"{r.events_stored:,} of {r.events_emitted:,}",
        "Machine": f"{r.machine_cpu_percent:.0f}% busy, {r.cores} cores",
    }
    for label, value in rows.items():
        print(f"{label:<24}{value}")
    unit = "CPU ms a pose" if r.poses else "CPU ms a round trip"
    print(f"\n{'Process':<16}{unit:>20}{'MB at start':>14}{'MB at end':>12}")
    for name, usage in r.processes.items():
        ms = usage.cpu_ms_per_pose if r.poses else usage.cpu_ms_per_round_trip
        cpu = "-" if ms is None else f"{ms:.2f}"
        print(f"{name:<16}{cpu:>20}{usage.memory_mb_at_start:>14.0f}{usage.memory_mb:>12.0f}")
