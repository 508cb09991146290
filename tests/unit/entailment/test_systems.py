import msgspec
import pytest

from give import EntailmentSystem, Judgement
from give.testing import EntailmentConfig, Pair, play
from give.worker import load_system, system_name
from give_agents.entailment import Majority, Overlap
from give_analysis.summaries import summarise
from give_schemas.entailment import MAX_JUSTIFICATION_CHARS, Decided, Posed
from give_schemas.episode import Ended
from give_schemas.errors import UserError
from give_tasks.entailment.inputs import EntailmentInputs
from give_tasks.entailment.scores import EntailmentTally


def config(gold="NO", ways=3, text="It rained.", hypothesis="It was dry."):
    return EntailmentConfig(Pair("7", text, hypothesis, "IE", "short", gold), ways)


def answering(answer):
    class Fixed(EntailmentSystem):
        async def decide(self, text, hypothesis):
            return answer

    return Fixed


def decided(trial):
    return next(event for event in trial.events if isinstance(event, Decided))


async def test_a_system_is_shown_the_same_whatever_the_gold_label():
    for gold in ("YES", "NO", None):
        trial = await play(Majority, config(gold))
        assert trial.shown == [Posed("7", "It rained.", "It was dry."), Ended("completed")]


@pytest.mark.parametrize(
    ("gold", "ways", "marks"), [("NO", 3, [0, 1]), ("NOT_ENTAILED", 2, [1, 1]), (None, None, [None, None])]
)
async def test_the_summary_marks_as_finely_as_the_key_allows(gold, ways, marks):
    summary = summarise((await play(answering("UNKNOWN"), config(gold, ways))).log)
    tally = EntailmentTally()
    tally.add(summary, "completed")
    for figures in (summary.values, tally.measures()):
        assert [figures.get("accuracy"), figures.get("two_way_accuracy")] == marks


async def test_a_failure_is_wrong_even_two_way():
    started, *_, last = (await play(Majority, config())).log
    failed = msgspec.Raw(msgspec.json.encode(Ended("system_failed")))
    summary = summarise([started, msgspec.structs.replace(last, seq=2, data=failed)])
    tally = EntailmentTally()
    tally.add(summary, "system_failed")
    assert summary.values == {"accuracy": 0, "two_way_accuracy": 0}
    assert (tally.score().two_way.correct, tally.score().confusion["NO"]["none"]) == (0, 1)


@pytest.mark.parametrize("answer", ["yes", True, None, Judgement("NO", 3)])
async def test_an_answer_of_the_wrong_kind_is_explained(answer):
    with pytest.raises(TypeError, match=r'Fixed\.decide must return "YES", "NO"'):
        await play(answering(answer), config())


async def test_a_long_justification_is_cut_to_fit_whatever_its_characters():
    event = decided(await play(answering(Judgement("NO", "\x01" * 9_000)), config()))
    assert (len(event.justification), event.full_length) == (MAX_JUSTIFICATION_CHARS, 9_000)


@pytest.mark.parametrize(
    ("text", "hypothesis", "decision", "evidence"),
    [
        ("It was late. The mill closed in May.", "The mill closes.", "YES", 'is: "The mill closed in May."'),
        ("The mill has not been sold.", "The mill was sold.", "NO", 'says "not been sold"'),
        ("The mill was sold.", "The mill wasn't sold.", "NO", 'The hypothesis says "wasn\'t sold"'),
        ("The mill was not sold.", "The mill was never sold.", "YES", '"mill", "sold"'),
        (
            "The mill closed in 1950.",
            "The mill closed in 1960.",
            "NO",
            "says 1950, where the hypothesis says 1960",
        ),
        ("The mill closed in 1950.", "The mill closed 3 sheds.", "UNKNOWN", 'lacks "3", "sheds"'),
        ("The mill closed.", "?", "UNKNOWN", "none of the"),
    ],
)
async def test_overlap_names_its_evidence(text, hypothesis, decision, evidence):
    event = decided(await play(Overlap, config(text=text, hypothesis=hypothesis)))
    assert event.decision == decision
    assert evidence in event.justification


async def test_a_run_file_plays_as_a_system_but_only_on_its_own_pairs(tmp_path):
    (path := tmp_path / "Team1").write_text("Justifications YES\n<just 7>\n wet\n</just>\n7 NO\n")
    assert system_name(f"@{path}") == "Team1"
    assert decided(await play(load_system(f"@{path}"), config())) == Decided("NO", " wet")
    plugin = EntailmentInputs()
    assert [item.material for item in plugin.items(None, 0, 2)] == ["1", "2"]
    with pytest.raises(UserError, match="no response for pairs 1, 2, 3"):
        plugin.check(["overlap", f"@{path}"])
