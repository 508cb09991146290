"""Every installed task keeps the contract, and the suite notices each way of breaking it."""

import random

import pytest
from msgspec.structs import replace

from give.tasks import Ended, Event, TaskSpec, registered, task_names
from give.testing import (
    ContractError,
    EntailmentConfig,
    Pair,
    check_task,
    load_world,
    missing_sentence,
)
from give_schemas import hunt
from give_schemas.errors import UserError
from give_schemas.questionnaire import Preference
from give_schemas.rating import Output, Rate, RatingConfig, RatingItem, Showing
from give_tasks.hunt.players.driver import COMMANDS
from give_tasks.hunt.sdk.world import World
from reference_game import SPEC
from reference_game.measures import ReferenceMeasures
from reference_game.rules import Pick, Picked, ReferenceGame, RoundBegan, Said, Say

TARGET = {"matcher": ["view.target", "round_began.target"]}
SMALL = {"pictures": 3, "repetitions": 1}


def follow_the_plan(engine, seat, _):
    state = engine.state
    if seat == "system":
        return hunt.Instruct("Go on.", hunt.TROPHY)
    action = World(state.config.world, state.situation, state.code_progress).plan()[0]
    return hunt.Press(action.target) if action.kind == "press" else COMMANDS[action.kind]


def rating():
    item = RatingItem("i", (Output("One.", "a"), Output("Two.", "b")), gold={"q": ("A",)})
    return RatingConfig(
        "upload", (Preference(id="q", text="Which?"),), (Showing(item, (1, 0), "ordinary"),) * 3
    )


ARGUMENTS = {
    "cowrite": lambda: {
        "config": missing_sentence(["Tom had a dog.", "The dog ran away.", "Tom was sad."], 1),
        "hidden": {"system": ["sentences", "drafted.*"]},
    },
    "dialog": dict,
    "entailment": lambda: {
        "config": EntailmentConfig(Pair("1", "A cat sleeps.", "An animal sleeps.", gold="YES"), 3),
        "hidden": {"system": ["gold"]},
    },
    "hunt": lambda: {
        "config": hunt.HuntConfig(load_world("classic")),
        "policy": follow_the_plan,
        "hidden": {"participant": ["refers_to", "code_progress"]},
    },
    "language": lambda: {"config": {"lesson": "demo"}, "hidden": {"system": ["planned.*", "responded.*"]}},
    "rating": lambda: {
        "config": rating(),
        "policy": lambda engine, *_: Rate(engine.state.rated + 1, {"q": "A"}),
        "hidden": {"participant": ["gold", "system"]},
    },
    "reference": lambda: {"config": SMALL, "hidden": TARGET},
}


@pytest.mark.parametrize("task", task_names())
@pytest.mark.parametrize(
    "effort",
    [
        pytest.param({"episodes": 1, "seconds": 50, "other_process": False}, id="brief"),
        pytest.param({}, id="whole", marks=pytest.mark.slow),
    ],
)
def test_an_installed_task_keeps_the_contract(task, effort):
    check_task(task, **ARGUMENTS.get(task, dict)(), **effort)


class Unseeded(ReferenceGame):
    def start(self, config, seed):
        return super().start(config, random.SystemRandom().getrandbits(32))


class HashOrdered(ReferenceGame):
    def start(self, config, seed):
        return super().start(config, seed + hash("differs between processes"))


class Forgetful(ReferenceGame):
    def step(self, state, seat, command, now):
        after, events = super().step(state, seat, command, now)
        return after, [event for event in events if not isinstance(event, Said)]


class Mutating(ReferenceGame):
    def step(self, state, seat, command, now):
        result = super().step(state, seat, command, now)
        state.orders[f"after {len(state.orders)}"] = ()
        return result


class SavesTooLittle(ReferenceGame):
    def save(self, state):
        return super().save(replace(state, chat=()))


class LeakyView(ReferenceGame):
    def view(self, state, seat):
        return replace(super().view(state, seat), target=state.target)


class LeakyEvents(ReferenceGame):
    def project(self, event, seat):
        return event


class Silent(ReferenceGame):
    def project(self, event, seat):
        return None if isinstance(event, Said) and seat == "director" else super().project(event, seat)


class TellsTheSeed(ReferenceGame):
    def start(self, config, seed):
        return replace(super().start(config, seed), chat=(Said(0, "matcher", f"Game {seed}"),))


class Unlisted(Event, frozen=True, tag="unlisted"):
    pass


class ProjectsUnlisted(ReferenceGame):
    def project(self, event, seat):
        return Unlisted() if isinstance(event, Picked) else super().project(event, seat)


class Endless(ReferenceGame):
    def step(self, state, seat, command, now):
        after, events = super().step(state, seat, command, now)
        again = [RoundBegan(1, state.targets[0]) if isinstance(each, Ended) else each for each in events]
        return self.fold_all(state, again, now) if isinstance(command, Pick) else (after, events)


class StuckClock(ReferenceGame):
    def deadline(self, state):
        return 5.0


class Fragile(ReferenceGame):
    def step(self, state, seat, command, now):
        if isinstance(command, Say):
            command.text.split()[0]
        return super().step(state, seat, command, now)


class DividesByZero(ReferenceMeasures):
    def measure(self, timeline):
        return {"words_per_round": 1 / len(timeline.of(Picked))}


def pick_at_once(engine, seat, _):
    return Pick(engine.state.target) if seat == "matcher" else Say("That one.")


def check(rules, summariser=None, **arguments):
    arguments = {"policy": pick_at_once} | arguments
    with registered(TaskSpec(name="broken", seats=SPEC.seats, rules=rules, summariser=summariser)):
        check_task("broken", SMALL, **{"episodes": 1, "seconds": 60, "other_process": False} | arguments)


@pytest.mark.parametrize(
    ("rules", "arguments", "message"),
    [
        (Unseeded, {}, "same seed gives the same episode"),
        (HashOrdered, {"other_process": True}, "same seed gives .* in another process"),
        (Forgetful, {}, "replay equals play .* `fold` of its events"),
        (Mutating, {}, "replay equals play .* changed the state that `step` was given"),
        (SavesTooLittle, {}, "replay equals play .* `save` and `restore`"),
        (LeakyView, {}, "only its share .* keeps round_began.target from the matcher"),
        (LeakyEvents, {"hidden": TARGET}, "only its share .* told the hidden round_began.target"),
        (Silent, {}, "only its share .* director was told of no event"),
        (TellsTheSeed, {}, "only its share .* holds the seed"),
        (ProjectsUnlisted, {}, "not among `events`"),
        (Endless, {}, "every episode ends: none of 3"),
        (StuckClock, {}, "every episode ends .* no later deadline"),
        (Fragile, {}, "every episode ends .* IndexError.* had sent"),
        (ReferenceGame, {"summariser": DividesByZero}, "can be summarised .* ZeroDivisionError"),
    ],
)
def test_a_broken_task_is_named_with_the_rule_that_it_breaks(rules, arguments, message):
    with pytest.raises(ContractError, match=f"the task broken breaks .*{message}"):
        check(rules, **arguments)


def test_the_rules_that_were_broken_pass_and_a_misspelt_secret_does_not():
    check(ReferenceGame, hidden=TARGET)
    with pytest.raises(UserError, match=r"'view\.taget', which was in no"):
        check(ReferenceGame, hidden={"matcher": ["view.taget"]})
