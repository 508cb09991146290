"""Scenario files, their checks, and the simulated users."""

from random import Random

import msgspec
import pytest

from examples.bookings.desk import Desk, HastyDesk
from give import DialogSystem, UserError
from give.testing import Bench
from give_analysis.summaries import summarise
from give_schemas.study import DialogSettings
from give_studies.primary import primary_choices
from give_studies.studyfile import read_study
from give_tasks.dialog.reliability import pass_k
from give_tasks.dialog.scenarios import mentions, read_scenarios
from give_tasks.dialog.summary import _hash
from give_tasks.dialog.users import LlmUser, Scripted
from tests.support.llm import CHAT, model_server
from tests.support.wheel import ROOT

EXAMPLE = ROOT / "examples/bookings"
SCENARIOS = {each.id: each for each in read_scenarios(EXAMPLE / "scenarios.yaml")}


async def talk(system, id, user=Scripted, seed=0):
    config = DialogSettings(min_turns=0, scenarios=(SCENARIOS[id],))
    bench = Bench("dialog", {"participant": user, "system": system}, config, seed=seed)
    await bench.run()
    return bench


async def test_the_example_tells_the_good_desk_from_the_flawed_one():
    solved = {
        system: {id for id in SCENARIOS if summarise((await talk(system, id)).log).values["solved"]}
        for system in (Desk, HastyDesk)
    }
    assert SCENARIOS.keys() - solved[Desk] <= {"opening-hours"}
    assert {"cancel", "move"} <= solved[HastyDesk]
    assert not {"closed-day", "correct-the-day", "book-in-pm"} & solved[HastyDesk]


async def test_the_system_is_told_nothing_of_the_scenario_and_the_user_no_check():
    engine = (await talk(Desk, "cancel-unknown")).engine
    user, system = (msgspec.json.encode(engine.view(seat)) for seat in ("participant", "system"))
    assert b"brief" in user and b"checks" not in user
    assert b"brief" not in system and b'cannot find"' not in system


async def test_a_system_that_asks_in_circles_is_left_and_fails():
    class Deaf(DialogSystem):
        async def respond(self, text, confidence):
            self.note("tokens", prompt_tokens=10, completion_tokens=2)
            return "What is the booking number?"

    values = summarise((await talk(Deaf, "cancel")).log).values
    assert (values["solved"], values["turns"], values["tokens"]) == (0, 3, 36)


async def test_a_model_plays_the_user_and_its_tokens_are_not_the_systems():
    async with model_server(lambda text: "[DONE]" if "Done" in text else "Cancel 4711") as server:
        bench = await talk(Desk, "cancel", type("User", (LlmUser,), {"client": server.client()}))
    values = summarise(bench.log).values
    assert values["solved"] == 1 and "tokens" not in values
    messages = server.bodies(CHAT)[-1]["messages"]
    assert [each["role"] for each in messages] == ["system", "user", "assistant", "user"]
    assert "You know the booking number: 4711" in messages[1]["content"]


@pytest.mark.parametrize(
    ("text", "phrase", "found"),
    [("It seats 18.", "8", False), ("We’re  CLOSED.", "we're closed", True), ("我们周一休息", "休息", True)],
)
def test_a_phrase_counts_as_whole_words(text, phrase, found):
    assert mentions(text, phrase) == found


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[]", "no scenario"),
        ("- {id: a, goal: G}", "line 1.*checks"),
        ("- id: a\n  goal: G\n  checks: [{says: x, did: y}]", "line 3.*exactly one"),
        ("- {id: a, goal: G, checks: [{says: x}]}\n" * 2, "line 2.*two scenarios are called a"),
        ("- {id: a, goal: G, cheks: []}", "did you mean `checks`"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    (tmp_path / "s.yaml").write_text(text)
    with pytest.raises(UserError, match=message):
        read_scenarios(tmp_path / "s.yaml")


def test_a_study_hands_out_the_same_scenarios_and_leads_with_them():
    study = read_study(EXAMPLE / "study.yaml")
    assert [each.name for each in study.materials] == list(SCENARIOS)
    assert primary_choices(study)[0].id == "solved"


@pytest.mark.parametrize("k", [1, 2, 4])
def test_pass_k_is_unbiased_and_its_interval_covers(k):
    """A scenario's chance is uniform, so the truth is 1 / (k + 1)."""
    random, truth = Random(k), 1 / (k + 1)
    chances = [[random.random() for _ in range(20)] for _ in range(500)]
    found = [pass_k([[random.random() < p for _ in range(4)] for p in run], k) for run in chances]
    assert sum(each.value for each in found) / len(found) == pytest.approx(truth, abs=0.012)
    assert sum(each.low <= truth <= each.high for each in found) / len(found) >= 0.94


def test_the_order_of_its_facts_does_not_make_a_scenario_another_material():
    scenario = SCENARIOS["book-at-once"]
    facts = [scenario.facts, dict(reversed(scenario.facts.items())), {"day": "Sunday"}]
    written, turned, other = (
        _hash(DialogSettings(scenarios=(msgspec.structs.replace(scenario, facts=each),))) for each in facts
    )
    assert written == turned != other
