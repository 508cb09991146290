"""What counts as a real try in each task, and what each person has earned."""

from decimal import Decimal

import msgspec
import pytest

from give_analysis.flags import flags_of
from give_analysis.payment_lists import parts
from give_analysis.payments import payment_of
from give_analysis.people import Person
from give_analysis.summaries import summarise
from give_schemas.base import tag_of
from give_schemas.dialog import Replied, Said
from give_schemas.episode import Connected, Ended, Record, Started
from give_schemas.rating import Rated
from give_schemas.study import Givers, Quality, Recruitment, StudyFile
from tests.support.hunts import LEFT
from tests.support.scripts import Script

ITEM = {"id": "1", "outputs": [{"system": "a", "content": "A text."}]}
CONFIGS = {
    "dialog": {},
    "rating": {
        "questions": [{"id": "q", "kind": "likert", "text": "Good?"}],
        "items": "upload:0",
        "showings": [{"item": ITEM, "purpose": "ordinary", "order": [0]}] * 2,
    },
}
OPENING = Replied(0, "Hi.")


def raw(value):
    return msgspec.Raw(msgspec.json.encode(value))


def episode(task, events, outcome, seconds=2):
    started = Started(task=task, config=raw(CONFIGS[task]), seed=0, platform_version="0", material="m")
    log = [(0, started), (0, Connected("participant")), *((1, e) for e in events), (seconds, Ended(outcome))]
    return summarise([Record("e", n, tag_of(e), at, at, raw(e), 1) for n, (at, e) in enumerate(log, 1)])


def hunt(moves, outcome, seconds=2, instructed=True):
    script = Script().say(0.1) if instructed else Script()
    script.do(1, *[LEFT] * moves).end(seconds, outcome)
    return summarise(script.log)


@pytest.mark.parametrize(
    ("make", "arguments", "effort", "idle"),
    [
        (hunt, (0, "cancelled"), 0, True),
        (hunt, (2, "cancelled"), 2, True),
        (hunt, (3, "cancelled"), 3, False),
        (hunt, (0, "abandoned", 130), 0, True),
        (hunt, (0, "timed_out", 1200), 0, True),
        (hunt, (0, "system_failed"), 0, False),
        (hunt, (0, "platform_failed"), 0, False),
        (hunt, (0, "cancelled", 1, False), 0, True),
        (hunt, (0, "cancelled", 30, False), 0, False),
        (episode, ("dialog", [OPENING], "cancelled"), 0, True),
        (episode, ("dialog", [OPENING], "completed"), 0, True),
        (episode, ("dialog", [OPENING, Said(1, "Hello")], "cancelled"), 1, False),
        (episode, ("dialog", [Replied(0, "Bye.", True)], "completed"), 0, False),
        (episode, ("dialog", [], "cancelled", 25), 0, False),
        (episode, ("dialog", [], "system_failed"), 0, False),
        (episode, ("rating", [], "cancelled"), 0, True),
        (episode, ("rating", [Rated(1, "1", "ordinary", {"q": 3})], "cancelled"), 1, False),
    ],
)
def test_a_real_try(make, arguments, effort, idle):
    conduct = make(*arguments).conduct
    assert (conduct.effort, conduct.idle) == (effort, idle)


def test_one_real_try_or_one_unknown_episode_spares_the_flag():
    idle, tried = hunt(0, "cancelled"), hunt(3, "cancelled")
    cases = ([idle, idle], [idle, tried], [idle, None], [])
    assert [flags_of([], case, Quality()) for case in cases] == [["no_effort"], [], [], []]


def pay(exit, task="hunt", is_giver=False, seconds=600, **facts):
    terms = Recruitment(platform="prolific", bonus=0.5, hourly_rate=12)
    file = StudyFile(id="a", title="A", task=task, recruitment=terms, givers=Givers())
    return payment_of(Person("p", 1, 0, "", exit, seconds, **facts), file, is_giver=is_giver)


@pytest.mark.parametrize(
    ("payment", "expected"),
    [
        (pay("completed", outcomes=["won"], waited=20), "yes completed 0.50 0.00"),
        (pay("completed", outcomes=["cancelled"], waited=120), "yes completed 0.00 0.40"),
        (pay("completed", "rating", outcomes=["cancelled"]), "yes completed 0.50 0.00"),
        (pay("completed", "rating", outcomes=["cancelled"], flags=["no_effort"]), "no no_effort 0.00 0.00"),
        (pay("completed", kept=["won"]), "yes completed 0.50 0.00"),
        (pay(None, kept=[None]), "yes partner_withdrew 0.00 0.00"),
        (pay(None, outcomes=["platform_failed"]), "yes platform_failed 0.00 0.00"),
        (pay("waited_too_long", waited=300), "no waited_too_long 0.00 2.00"),
        (pay("waited_too_long", waited=300, seconds=86_400), "no waited_too_long 0.00 7.00"),
        (pay("waited_too_long", "dialog", outcomes=["completed"], waited=30), "yes kept_waiting 0.50 0.10"),
        (pay("study_full", seconds=90), "no study_full 0.00 0.30"),
        (pay("study_full", seconds=0), "no study_full 0.00 0.00"),
        (pay(None, waited=30), "no unfinished 0.00 0.10"),
        (pay("left", waited=1), "no left 0.00 0.00"),
        (pay("waited_too_long", is_giver=True, waited=599), "yes kept_waiting 0.00 2.00"),
        (pay("waited_too_long", is_giver=True, waited=3), "no waited_too_long 0.00 0.01"),
        (pay("completed", is_giver=True, outcomes=["won"], kept=["won"]), "yes completed 1.00 0.00"),
        (pay("left", is_giver=True, outcomes=["system_failed"]), "no left 0.00 0.00"),
    ],
)
def test_what_is_earned(payment, expected):
    assert f"{'yes' if payment.approve else 'no'} {payment.reason} {payment.bonus} {payment.owed}" == expected


def test_a_long_list_is_split_for_prolific_alone():
    found = [pay("completed", outcomes=["won"], recruit_id=f"{n:024x}") for n in range(401)]
    assert [part.count("\n") for part in parts(found, "bonus")] == [200, 200, 1]
    assert len(parts([each._replace(platform="custom") for each in found], "bonus")) == 1


def test_only_the_rest_of_a_bonus_that_has_grown_is_listed():
    giver = pay("completed", is_giver=True, outcomes=["won"] * 3, recruit_id="g")
    assert giver._replace(paid={"bonus": Decimal("0.50")}).line("bonus") == "g,1.00\n"
