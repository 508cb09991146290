"""Past its capacity the platform makes newcomers wait."""

import asyncio
from types import SimpleNamespace

import pytest

from give_matchmaker.admission import Admission
from give_matchmaker.applicants import SPARE_CANDIDATES, Applicant, candidates
from give_matchmaker.catalogue import Procedure, Step
from give_matchmaker.load_monitor import LoadMonitor
from give_runtime.bus import pace


def admitted_in_last_second(episodes, *command_seconds):
    """One second passes for each of the times that commands take."""
    now = 0
    load_monitor = LoadMonitor(0.05, lambda: now)
    load_monitor.episodes = episodes
    for seconds in command_seconds:
        admitted = 0
        for _ in range(20):
            now += 0.05
            for _ in range(100):
                load_monitor.observe(seconds)
            room = load_monitor.room()
            load_monitor.admitted(room)
            admitted += room
    return admitted


def test_admission_slows_with_the_running_games_then_stops_and_resumes():
    assert admitted_in_last_second(1_000, 0.005, 0.005) == pytest.approx(180, abs=2)
    assert admitted_in_last_second(1_000, 0.04, 0.04) == pytest.approx(40, abs=2)
    assert admitted_in_last_second(1_000, 0.005, 0.08, 0.08) == 0
    assert admitted_in_last_second(1_000, 0.08, 0.005, 0.005) > 150


def test_a_few_slow_games_hold_nobody_back():
    assert admitted_in_last_second(20, 0.5) > 1_000


def test_the_time_in_a_batch_is_no_sign_of_overload():
    now = 0
    monitor = LoadMonitor(0.05, lambda: now)
    monitor.episodes, monitor.batching_seconds, now = 1_000, 0.06, 1
    for _ in range(100):
        monitor.observe(0.06)
    assert monitor.room() == 100


@pytest.mark.parametrize(
    ("pause", "rate", "seconds"),
    [
        (pace.balanced, 5, 0),
        (pace.balanced, 3_000, 0.0167),
        (pace.balanced, 100_000, 0.03),
        (pace.for_crowd, 5, 0),
        (pace.for_crowd, 200, 0.008),
    ],
)
def test_messages_gather_only_under_load(monkeypatch, pause, rate, seconds):
    now = 0
    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: now))
    paced, step = pace.Pace(0.03, pause), max(0.02, 1 / rate)
    for _ in range(200):
        now += step
        found = paced.after(round(rate * step))
    assert found == pytest.approx(seconds, abs=0.0005)


def test_only_the_head_of_a_crowd_is_looked_up_but_no_line_hides_another():
    steps = Step("episode"), Step("episode", index=1)
    crowded, quiet = Procedure(None, 1, steps), Procedure(None, 1, steps)
    crowd = [Applicant(f"new{n}", crowded, 0, n, {}) for n in range(2_000)]
    midway = [Applicant(f"midway{n}", crowded, 1, 5_000 + n, {}) for n in range(100)]
    last = Applicant("elsewhere", quiet, 0, 9_000, {})
    chosen = candidates({*crowd, *midway, last}, room=3)
    assert chosen == [*midway, *crowd[: 3 + SPARE_CANDIDATES], last]


async def test_a_patient_page_in_a_crowd_leaves_the_line_when_it_hangs_up():
    admission, procedure = (
        Admission(SimpleNamespace(db=None), None, None),
        Procedure(None, 1, (Step("episode"),)),
    )
    admission._waiting |= {Applicant(f"new{n}", procedure, 0, n, {}) for n in range(2_000)}
    leaver, closed = Applicant("leaver", procedure, 0, 0, {}), asyncio.Event()
    asking = asyncio.create_task(admission.ask(leaver, 600, closed.wait))
    await asyncio.sleep(0)
    assert leaver in admission._waiting
    closed.set()
    assert await asyncio.wait_for(asking, 20) is False  # It would be held for 37 s at least.
    assert leaver not in admission._waiting
