"""A study's language: the shipped catalogues, and a researcher's own texts."""

import json
import re
from pathlib import Path

import pytest

from give_schemas.errors import UserError
from give_studies import texts
from give_studies.studyfile import read_study_text

ROOT = Path(__file__).parents[2]
LANGUAGES = ("de", "es", "fr", "zh")
DIALOG = "id: s\ntitle: T\ntask: dialog\nsystems: [echo]\n"


def catalogues(language):
    return {
        path.parent: json.loads(path.read_text("utf-8"))
        for top in ("libs", "examples")
        for path in (ROOT / top).glob(f"**/languages/{language}.json")
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_shipped_catalogue_has_the_same_texts_as_sound_messages(language):
    german = catalogues("de")
    assert catalogues(language).keys() == german.keys()
    for folder, catalogue in catalogues(language).items():
        assert catalogue.keys() == german[folder].keys()
        assert "model-translated" in catalogue[texts.NOTE]
        for source, text in catalogue.items():
            assert text
            assert texts.message_fault(source, text) is None, source


def test_every_text_of_the_pages_is_in_a_catalogue():
    known = {source for catalogue in catalogues("de").values() for source in catalogue}
    call = re.compile(r'(?<![\w.])(?:t|rich)\(\s*("(?:[^"\\]|\\.)*")')
    files = [path for path in (ROOT / "web/src").glob("**/*.ts*") if path.parent.name != "i18n"]
    used = {json.loads(text) for path in files for text in call.findall(path.read_text("utf-8"))}
    assert len(used) > 250
    assert used - known == set()


def test_built_in_questionnaires_are_translated_in_a_study_of_any_task():
    study = read_study_text(f"{DIALOG}language: de-AT\nbefore: [demographics]\nafter: [hunt-ratings]", "s")
    assert texts.missing(study) == []
    catalogue = texts.catalogue(study)
    assert catalogue["How was your guide?"] == "Wie war Ihr Lotse?"
    assert "Find the trophy" not in catalogue


def test_one_file_adds_a_language_and_the_rest_is_listed_as_missing(tmp_path):
    (tmp_path / "ar.json").write_text('{"Continue": "متابعة", "Quit": "", "Contineu": "x"}', "utf-8-sig")
    study = read_study_text(f"{DIALOG}language: ar\ntexts: ar.json", "s", tmp_path)
    assert texts.catalogue(study)["Continue"] == "متابعة"
    assert "Quit" in texts.missing(study)
    assert "Continue" not in texts.missing(study)
    assert "Did you mean 'Continue'?" in texts.warnings(study)[0]


def test_a_study_rewords_a_shipped_text():
    study = read_study_text(f"{DIALOG}language: de\ntexts:\n  Continue: Los", "s")
    assert texts.catalogue(study)["Continue"] == "Los"


@pytest.mark.parametrize(
    ("text", "fault"),
    [("{wer} ist da", "uses {wer}, but there is only {who}"), ("{who", "not an ICU message")],
)
def test_a_broken_translation_is_refused_with_its_line(text, fault):
    with pytest.raises(UserError, match=rf"s, line 7.*{re.escape(fault)}"):
        read_study_text(f'{DIALOG}language: de\ntexts:\n  "{{who}} is back.": "{text}"', "s")


def test_the_direction_follows_the_script():
    tags = ("ar", "he-IL", "az-Arab", "de", "ug-Latn", "de-1996")
    assert [texts.direction(tag) for tag in tags] == ["rtl"] * 3 + ["ltr"] * 3
