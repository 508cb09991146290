"""Links, redirects, and the warnings about them."""

import json

import pytest

from give_cli.study import check
from give_schemas.errors import UserError
from give_studies import recruitment, studychecks
from give_studies.studyfile import parse_study, resolve

HEAD = "id: a\ntitle: A\nsystems: [s]\nworlds: [classic]\n"
SONA = "https://uni.example/credit?token=T&survey_code={id}"
CUSTOM = "platform: custom, id_parameter: id"


def study(terms):
    return resolve(parse_study(f"{HEAD}recruitment: {{{terms}}}")).file


def target(file, exit, **parameters):
    return recruitment.redirect(file.recruitment, exit, "C", parameters)


def test_an_exit_has_its_own_redirect_and_one_for_all_keeps_its_meaning():
    credited = SONA.format(id=7)
    own = study(f"{CUSTOM}, redirects: {{completed: '{SONA}'}}")
    assert (target(own, "completed", id="7"), target(own, "no_consent", id="7")) == (credited, None)
    assert target(study(f"{CUSTOM}, redirect: '{SONA}'"), "no_consent", id="7") == credited
    mixed = study("platform: prolific, redirects: {left: '', no_consent: 'https://x.example/{exit}'}")
    assert [target(mixed, exit) for exit in ("left", "no_consent", "completed")] == [
        None,
        "https://x.example/no_consent",
        "https://app.prolific.com/submissions/complete?cc=C",
    ]


@pytest.mark.parametrize(
    ("terms", "complaint"),
    [
        ("redirects: {left: 'javascript:x'}", "begins with http"),
        ("redirects: {left: 'https://x.example/{who}'}", "{who} is neither"),
    ],
)
def test_an_exits_redirect_is_checked(terms, complaint):
    with pytest.raises(UserError, match=complaint):
        study(terms)


@pytest.mark.parametrize(
    ("terms", "warning"),
    [
        (f"{CUSTOM}, redirect: '{SONA}'", "no_consent, unsuitable_device"),
        (f"{CUSTOM}, redirects: {{completed: '{SONA}', failed_checks: '{SONA}'}}", "as failed_checks return"),
        ("platform: prolific, parameters: [batch]", "does not fill in `batch`"),
        (f"{CUSTOM}, redirects: {{completed: '{SONA}'}}", None),
        (f"{CUSTOM}, redirect: 'https://x.example/{{code}}'", None),
        ("platform: prolific", None),
    ],
)
def test_study_check_warns(terms, warning, tmp_path, capsys):
    (path := tmp_path / "a.yaml").write_text(f"{HEAD}recruitment: {{{terms}}}")
    check(path, json=True)
    out, err = capsys.readouterr()
    assert json.loads(out)["warnings"] == studychecks.warnings(study(terms))
    assert warning in err if warning else not err


def test_prolifics_parameters_are_kept_beside_a_studys_own():
    file = study("platform: prolific, parameters: [batch, SESSION_ID]")
    assert recruitment.other_parameters(file.recruitment) == ("STUDY_ID", "SESSION_ID", "batch")
    assert recruitment.link_query(file) == (
        "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}&batch=BATCH"
    )


def test_prolifics_name_for_the_id_is_filled_in_under_another_parameter():
    file = study("platform: prolific, id_parameter: pid, redirect: 'https://x.example/{PROLIFIC_PID}/{code}'")
    assert target(file, "completed", pid="7") == "https://x.example/7/C"
