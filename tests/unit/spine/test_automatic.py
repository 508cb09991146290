"""An episode of an automatic task has one seat, and its system has a limited time for each answer."""

import pytest
from msgspec import Raw

from give import CowriteSystem
from give.testing import missing_sentence, play
from give_plugins.registry import replay
from give_schemas.bus import Attach, Attached, Cancel, Denied, Do, Poll, Start, Update
from give_schemas.cowrite import Write
from give_schemas.episode import Limits, Note, Started, SystemRef
from tests.support.table import HOLDERS, Table, encode

STORY = missing_sentence(["Ann had a kite.", "It flew very high.", "She went home."], gap=1)


class Exam(Table):
    def __init__(self):
        super().__init__()
        started = Started(
            task="cowrite",
            config=Raw(encode(STORY)),
            seed=1,
            platform_version="0",
            limits=Limits(1_000, 5),
            system=SystemRef("guide", "1", "w1"),
        )
        self.sent = 0
        self.run(Start("e", Raw(encode(started))))

    def attach(self):
        return self.run(Attach("e", "system", 2, "gateway", HOLDERS["system"]))

    def do(self, command):
        self.sent += 1
        return self.run(Do("e", "system", 2, "gateway", self.sent, 0, encode(command).decode()))

    def wait(self, seconds):
        for _ in range(seconds):
            self.run(Poll("e", "system", 2, "gateway", 0), after=1)
        return self.markers["e"].outcome if self.markers else None


def test_the_first_question_comes_once_the_system_is_there_and_outlives_a_lost_snapshot():
    exam = Exam()
    assert exam.wait(20) is None
    snapshot, update = exam.attach()
    assert isinstance(update, Update) and [event.type for event in update.events] == ["prompted"]
    (again,) = [each for each in exam.attach() if isinstance(each, Attached)]
    assert snapshot.seq == again.seq < update.events[0].seq == again.told


def test_nobody_can_take_a_participants_seat():
    (answer,) = Exam().run(Attach("e", "participant", 2, "matchmaker", ""))
    assert isinstance(answer, Denied)


def test_each_answer_has_its_own_time_which_a_note_does_not_extend():
    exam = Exam()
    exam.attach()
    assert exam.wait(4) is None
    exam.do(Write("It is not this."))
    exam.change_owner(exam.wall)
    assert exam.wait(4) is None
    exam.do(Note("Thinking"))
    assert exam.wait(1) == "system_failed"
    assert b"did not answer within 5 s" in bytes(exam.logs["e"][-1].data)


def test_a_log_replays_to_the_state_that_was_saved():
    exam = Exam()
    exam.attach()
    exam.do(Write("It is very odd."))
    assert replay(exam.logs["e"]) == exam.host.episodes["e"].engine.state
    assert replay(exam.logs["e"]).progress.accepted == (0, 2)


def test_a_run_can_end_an_episode_that_no_system_has_joined():
    exam = Exam()
    exam.run(Cancel("e", "platform_failed", "The run was stopped."))
    assert exam.markers["e"].outcome == "platform_failed"


async def test_the_bench_wakes_a_sleeper_and_keeps_its_notes():
    class Sleeper(CowriteSystem):
        async def write(self, gap):
            await self.sleep(100)
            self.note("awake")
            return "It flew very high."

    trial = await play(Sleeper, STORY)
    assert (trial.outcome, trial.now) == ("completed", 100)
    logged = ["started", "prompted", "woken", "noted", "drafted", "ended"]
    assert [record.type for record in trial.log] == logged


async def test_an_answer_that_the_platform_would_refuse_fails_at_once():
    class Wordy(CowriteSystem):
        async def write(self, gap):
            self._give_answer("write", Write("x" * 20_000))

    with pytest.raises(ValueError, match=r"Wordy\.write cannot be sent: it has 20,0"):
        await play(Wordy, STORY)
