import json
import re
from pathlib import Path

import pytest

from give_cli.main import app
from give_files import yamlfile
from give_schemas.errors import UserError
from give_studies.studyfile import read_study
from give_tasks.hunt import worldfile
from give_tasks.hunt.worlds import load_world

EXAMPLE = Path(__file__).parents[2] / "examples" / "study.yaml"
HEAD = "id: pilot\ntitle: A pilot\nsystems: [stepwise]\nworlds: [classic]\n"
FORM = HEAD + "before:\n  - id: form\n    title: Form\n    items:\n      - id: q\n        text: Why?\n"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "study.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "study.yaml"

    return write


@pytest.fixture
def give_study(capsys):
    def run(*arguments):
        app(["study", *map(str, arguments)], result_action="return_value")
        return capsys.readouterr().out

    return run


MISTAKES = [
    (HEAD + "hunt: {movement: flying}", 5, "use one of free, grid"),
    (HEAD + "hunt:\n  - {}\n  - arows: true", 7, "did you mean `arrows`?"),
    (HEAD + "hunt:\n  - {}\n  - talk: false", 7, "variant 2 has the same options as variant 1"),
    (HEAD + "tutorail: no", 5, "did you mean `tutorial`?"),
    (HEAD.replace("classic", "tutorial"), 4, "belongs to the practice world"),
    (HEAD + "title: Again", 5, "given twice"),
    (HEAD + "tutorial: perhaps", 5, "expected true or false"),
    (HEAD + "assignment: {when_unavailable: queue}", 5, "use one of skip, wait"),
    (HEAD + "limits:\n  episode_seconds: 10 min", 6, "expected a number, got '10 min'"),
    (HEAD + "limits:\n  away_seconds: 0", 6, "`away_seconds`: expected a number > 0"),
    (HEAD + "after:\n  - hunt-ratings\n  - ratings", 7, "not a built-in questionnaire (demographics"),
    (HEAD + "limits:\n\taway_seconds: 5", 6, "not tabs"),
    (HEAD.replace("id: ", "id:\xa0"), 2, "no-break space"),
    (HEAD + "introduction: Note: this", 5, "in quotes"),
    (HEAD + 'introduction: "open\n\nafter: []', 7, "from line 5"),
    (HEAD + 'introduction: "\\U99999999"', 5, "out of range"),
    (HEAD + 'introduction: "\\ud83d"', 5, "half of a character"),
    (HEAD + "introduction: \x7f", 5, "U+007F"),
    (HEAD + "after: " + "[" * 600, 5, "nested too deeply"),
    (HEAD + "limits: &a {away_seconds: *a}", 5, "nested 20 deep"),
    (HEAD.replace("pilot", "my pilot"), 1, "no spaces"),
    (HEAD.replace("title: A pilot\n", ""), 1, "`title` is missing"),
    (HEAD.replace("[stepwise]", "stepwise"), 3, "expected a list"),
    (HEAD.replace("[stepwise]", "[]"), 3, "may not be empty"),
    (HEAD.replace("[stepwise]", "\n  - a\n  - a"), 5, "'a' is there twice"),
    (HEAD.replace("classic", "clasic"), 4, "neither a file nor a built-in world"),
    (HEAD.replace("classic", "gone.world"), 4, "no such file"),
    (HEAD.replace("classic", "x" * 5000), 4, "too long"),
    (HEAD + "task: dialog", 4, "no use for this"),
    (HEAD + "task: rating", 3, "no use for this"),
    (HEAD.replace("stepwise", "{name: a, url: ftp://a}"), 3, "begins with http"),
    (HEAD + "recruitment: {platform: custom}", 5, "name the link's parameter"),
    (HEAD + "recruitment: {redirect: 'https://example.org/{cod}'}", 5, "{cod} is neither"),
    (HEAD + "recruitment: {codes: {completed: A, left: A}}", 5, "give away the code"),
    (FORM + "        kind: ab", 9, "belongs in `after`"),
    (FORM + "        kind: likert\n        expected: [Agreed]", 12, "not among the answers"),
    (FORM, 9, "`kind` is missing"),
    (FORM + "        kind: Likert", 11, "did you mean `likert`?"),
    (FORM + "        kind: single\n        choices: [One]", 12, "at least 2 entries"),
    (FORM + "        kind: slider\n        max: inf", 12, "expected a number"),
    (FORM + "        kind: slider\n        min: 100", 9, "less than"),
    (
        FORM.replace("id: q", "id: age") + "        kind: likert\n  - demographics",
        12,
        "already used in 'form'",
    ),
]


@pytest.mark.parametrize(("text", "line", "cause"), MISTAKES, ids=[cause for _, _, cause in MISTAKES])
def test_a_mistake_is_named_with_its_line(file, text, line, cause):
    path = file(text)
    with pytest.raises(UserError) as raised:
        read_study(path)
    assert str(raised.value).startswith(f"{path}, line {line}: ")
    assert cause in str(raised.value)


def test_text_stays_as_it_was_typed_even_through_show(file):
    choices = "[No, 007, 1.10, 2027-01-01, 12:30, 'null', '~', \"\\ud83c\\udfc6\", \"a\\Nb\", ' é ']"
    study = read_study(file(f"{FORM}        kind: single\n        choices: {choices}\ntutorial: No\n"))
    typed = ("No", "007", "1.10", "2027-01-01", "12:30", "null", "~", "🏆", "a\x85b", " é ")
    assert (study.before[0].items[0].choices, study.tutorial) == (typed, None)
    assert read_study(file(yamlfile.dump(study.file))) == study


def test_a_study_is_checked_applied_and_shown(file, give_study, tmp_path):
    data = ("--data", tmp_path / "data")
    assert json.loads(give_study("check", EXAMPLE, "--json"))["systems"] == ["stepwise", "landmark"]
    assert "Version 1 of baselines is open at /s/baselines" in give_study("apply", EXAMPLE, *data)

    shown = give_study("show", "baselines", *data)
    unseeded = re.sub(r"seed: \d+", "seed: null", shown).replace("markdown: true", "markdown: null")
    assert shown != unseeded == give_study("show", EXAMPLE)
    assert read_study(file(unseeded)) == read_study(EXAMPLE)
    assert read_study(file(give_study("show", EXAMPLE, "--json"))) == read_study(EXAMPLE)
    assert "Version 1" in give_study("apply", file(shown), *data)
    assert "Version 1" in give_study("apply", EXAMPLE, *data)
    assert "Version 2" in give_study("apply", file(shown.replace("Find the", "Seek the")), *data)
    with pytest.raises(UserError, match="neither a file nor a stored study"):
        give_study("show", "other", *data)


def test_a_world_is_found_beside_the_study_and_copied_into_it(file, tmp_path):
    (tmp_path / "mine.world").write_text(worldfile.format(load_world("classic")), encoding="utf-8")
    beside = read_study(file(HEAD.replace("classic", "mine.world")))
    assert beside.materials == read_study(file(HEAD)).materials


def test_a_launch_prints_the_whole_link_and_the_codes(file, give_study, tmp_path, monkeypatch):
    monkeypatch.setenv("GIVE_PUBLIC_URL", "https://lab.example.org/give")
    study = file(HEAD + "recruitment: {platform: prolific, codes: {completed: WELL-DONE}}")
    printed = give_study("apply", study, "--data", tmp_path / "data")
    assert "open at https://lab.example.org/give/s/pilot?PROLIFIC_PID={{%PROLIFIC_PID%}}&" in printed
    assert "preview: https://lab.example.org/give/s/pilot?preview=" in printed
    assert re.search(r"completed +WELL-DONE\n +no_consent +[A-Z2-7]{8}\n", printed)


def test_showing_a_study_from_a_missing_folder_makes_no_folder(give_study, tmp_path):
    with pytest.raises(UserError, match="no data in"):
        give_study("show", "other", "--data", tmp_path / "typo")
    assert not (tmp_path / "typo").exists()


def test_a_launch_freezes_the_analysis_and_a_closed_study_stays_closed(file, give_study, tmp_path):
    data = ("--data", tmp_path / "data")

    def apply(text, *options):
        return json.loads(give_study("apply", file(HEAD + text), *options, *data, "--json"))

    assert apply("", "--draft").keys() & {"preview_path", "pilot_path"} == {"preview_path"}
    assert "pilot: /s/pilot?pilot=" in give_study("pilot", "pilot", *data)
    assert apply("analysis: {sample_size: 40}", "--draft")["status"] == "piloting"
    give_study("launch", "pilot", *data)
    with pytest.raises(UserError, match="line 5: `sample_size`: this was frozen"):
        apply("analysis: {sample_size: 80}")
    give_study("pause", "pilot", *data)
    changed = apply("analysis: {sample_size: 40}\nconsent: May we?")
    assert (changed["version"], changed["status"]) == (3, "paused")
    assert "May we" not in give_study("show", "pilot", "--version", 2, *data)
    give_study("close", "pilot", *data)
    with pytest.raises(UserError, match="is closed, and cannot become open"):
        give_study("launch", "pilot", *data)
