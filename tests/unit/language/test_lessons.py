"""Whole lessons, through the SDK, the rules and the summary."""

from pathlib import Path

import msgspec
import pytest

from give import LanguageSystem, UserError
from give.testing import LanguageConfig, play
from give_agents.language import Associative, RandomWord, Silent
from give_analysis.summaries import summarise
from give_plugins.registry import replay
from give_schemas.episode import Ended, Record
from give_schemas.language import Responded, Rewarded
from give_tasks.language.curriculum import lesson_of
from give_tasks.language.inputs import LanguageInputs
from give_tasks.language.marking import words_of
from give_tasks.language.summary import LanguageTally

DEMO = LanguageConfig(lesson="demo")
SHORT = LanguageConfig(steps=120)


def scripted(*answers):
    class Scripted(LanguageSystem):
        def __init__(self):
            self.answers, self.turns, self.dialog = list(answers), [], []

        async def respond(self, turn):
            answer = self.answers.pop(0) if turn.question and self.answers else ""
            self.turns.append(turn)
            self.dialog += [*turn.phrases, f"> {answer}"]
            return answer

        async def rewarded(self, points, possible):
            self.dialog.append(f"{points}/{possible}")

    return Scripted


def broken_off(log):
    ended = msgspec.Raw(msgspec.json.encode(Ended("system_failed")))
    return summarise([*log, Record("test", len(log) + 1, "ended", 0, 0, ended, 1)])


async def test_the_demo_is_the_six_step_run_of_the_original_description():
    trial = await play(scripted("hiirella", "korvat", "silmat"), DEMO)
    assert trial.system.dialog == [
        *("se on kisu", "kisu on korvat", "kisu on teravat korvat", "kisu on silmat", "> "),
        *("se on hiirella", "hiirella on korvat", "hiirella on pyoreat korvat", "hiirella on silmat", "> "),
        *("mika se on?", "se on kisu!", "> "),
        *("mika se on?", "> hiirella", "100/100"),
        *("mita kisu on?", "kisu on korvat ja silmat!", "> "),
        *("mita hiirella on?", "> korvat", "mita muuta hiirella on?", "> silmat", "100/100"),
    ]
    turns = trial.system.turns
    assert [turn.picture.description["objects"][0]["name"] for turn in turns[:6]] == ["cat", "mouse"] * 3
    assert [(turn.step, turn.follow_up) for turn in turns[-2:]] == [(6, False), (6, True)]
    assert (trial.outcome, trial.system.steps) == ("completed", 6)
    assert replay(trial.log).progress.points == 100


@pytest.mark.parametrize(
    ("answers", "points"),
    [
        (["hiirella on korvat ja silmat"], 100),
        (["silmat", "korvat"], 100),
        (["korvat", "korvat"], 50),
        (["kisu", "silmat"], 50),
        (["korvat", ""], 50),
        ([""], 0),
    ],
)
async def test_what_else_is_asked_while_items_and_tries_are_left(answers, points):
    trial = await play(scripted("", *answers), DEMO)
    assert [each.text for each in trial.events if isinstance(each, Responded) and each.step == 6] == answers
    assert trial.shown[-2] == Rewarded(6, points, 100)


async def test_a_system_is_shown_no_key_and_no_stage():
    trial = await play(Silent, SHORT)
    fields = {field for event in trial.shown for field in msgspec.to_builtins(event)}
    assert fields == {"type", "step", "picture", "phrases", "points", "possible", "outcome"}
    assert summarise(trial.log).values["points"] == 0


async def test_the_picture_only_form_shows_pixels_alone():
    trial = await play(scripted("hiirella"), LanguageConfig(lesson="demo", form="pictures"))
    assert list(msgspec.to_builtins(trial.shown[0].picture)) == ["png"]
    picture = trial.system.turns[0].picture
    assert (picture.description, picture.png[:4]) == (None, b"\x89PNG")
    assert summarise(trial.log).options == {"form": "pictures", "lesson": "demo"}


async def test_the_expected_answers_earn_every_point():
    keys = [" ".join(w.text for w in step.question.wanted) for step in lesson_of(SHORT, 5) if step.question]
    values = summarise((await play(scripted(*keys), SHORT, seed=5)).log).values
    assert values.pop("points") == 100 * len(keys)
    assert set(values.values()) == {1}


@pytest.mark.parametrize("between", [" ", ""])
async def test_reciting_every_known_word_does_not_pay(between):
    class Reciter(RandomWord):
        async def respond(self, turn):
            await super().respond(turn)
            return between.join(sorted(self.heard))

    values = summarise((await play(Reciter, SHORT, seed=6)).log).values
    assert values["last_quarter_share"] == 0
    assert values["share"] < 0.01


async def test_echoing_the_question_earns_nothing():
    class Echo(LanguageSystem):
        async def respond(self, turn):
            return " ".join(words_of(turn.phrases[-1]))

    assert summarise((await play(Echo, SHORT, seed=6)).log).values["points"] == 0


@pytest.mark.parametrize("seed", range(3))
async def test_the_associative_learner_learns_and_chance_does_not(seed):
    learnt = summarise((await play(Associative, LanguageConfig(), seed=seed)).log).values
    guessed = summarise((await play(RandomWord, LanguageConfig(), seed=seed)).log).values
    assert learnt["last_quarter_share"] >= 0.7
    assert learnt["unseen_share"] >= 0.7
    assert guessed["last_quarter_share"] < 0.15


async def test_measures_are_means_over_lessons_and_questions_never_reached_earn_nothing():
    log = (await play(scripted("hiirella", "korvat", "kisu"), DEMO)).log
    rewarded = next(record.seq for record in log if record.type == "rewarded")
    tally = LanguageTally()
    assert tally.measures()["last_quarter_share"] is None
    tally.add(summarise(log), "completed")
    tally.add(broken_off(log[:rewarded]), "system_failed")
    assert {id: value for id, value in tally.measures().items() if value is not None} == {
        "last_quarter_share": 0.25,
        "share": 0.625,
        "points": 125,
        "possible": 200,
        "familiar_share": 0.25,
        "naming_share": 1,
        "parts_share": 0.25,
        "success": 0.5,
        "learning_curve": [{"step": 4, "share": 1}, {"step": 6, "share": 0.25}],
    }
    assert broken_off(log[:1]).values == {"last_quarter_share": 0, "share": 0, "points": 0}


async def test_a_long_answer_is_cut_and_a_wrong_type_is_named():
    trial = await play(scripted("\N{CAT}" * 50_000), DEMO)
    assert max(len(each.text) for each in trial.events if isinstance(each, Responded)) == 2_000
    with pytest.raises(TypeError, match=r"Scripted\.respond must return a string"):
        await play(scripted(None), DEMO)


def test_options_that_cannot_work_are_refused():
    with pytest.raises(UserError, match="from 120 to 2,000, not 6"):
        LanguageInputs(steps=6)
    with pytest.raises(ValueError, match="from 120 to 2,000, not 6"):
        LanguageConfig(steps=6)
    with pytest.raises(UserError, match="has six"):
        LanguageInputs(lesson="demo", steps=300)
    with pytest.raises(UserError, match="takes no --input"):
        list(LanguageInputs().items(Path("words.txt"), 0, None))
