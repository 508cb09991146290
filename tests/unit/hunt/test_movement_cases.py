from tests.support.movement_cases import FILE, text


def test_the_cases_that_the_browser_must_match_are_what_the_rules_do():
    assert FILE.read_text() == text(), "run: python -m tests.support.movement_cases"
