import json

import pytest

from give_cli.main import app
from give_schemas.entailment import Pair, PairSet, Response, Run
from give_schemas.errors import UserError
from give_tasks.entailment.files import write_run
from give_tasks.entailment.scores import ClassScore, compare_runs, score

LABELS = {"Y": "YES", "N": "NO", "U": "UNKNOWN", "-": "NOT_ENTAILED"}


def key(letters):
    pairs = (
        Pair(str(n), task="IE" if n < 4 else "QA", length="long" if n == 0 else "short", gold=LABELS[letter])
        for n, letter in enumerate(letters)
    )
    return PairSet("key", tuple(pairs), 2 if "-" in letters else 3)


def run(letters, tag="a"):
    return Run(tag, False, {str(n): Response(LABELS[letter]) for n, letter in enumerate(letters)})


def test_three_way_scores_match_a_case_worked_by_hand():
    found = score(run("YYYUNUUUNY"), key("YYYYNNUUUU"))
    assert (found.pairs, found.accuracy, found.two_way.accuracy) == (10, 0.6, 0.8)
    assert (found.interval.low, found.interval.high) == pytest.approx((0.3127, 0.8318), abs=1e-4)
    assert found.confusion == {
        "YES": {"YES": 3, "NO": 0, "UNKNOWN": 1},
        "NO": {"YES": 0, "NO": 1, "UNKNOWN": 1},
        "UNKNOWN": {"YES": 1, "NO": 1, "UNKNOWN": 2},
    }
    assert found.classes["YES"] == ClassScore(0.75, 0.75, 0.75, 4, 4)
    assert found.macro_f == pytest.approx((0.75 + 0.5 + 0.5) / 3)
    assert {name: (each.correct, each.pairs) for name, each in (found.by_task | found.by_length).items()} == {
        "IE": (3, 4),
        "QA": (3, 6),
        "long": (1, 1),
        "short": (5, 9),
    }


def test_always_yes_scores_the_share_of_yes():
    found = score(run("Y" * 800), key("Y" * 409 + "U" * 318 + "N" * 73))
    assert (found.correct, found.accuracy) == (409, 409 / 800)
    assert found.classes["YES"] == ClassScore(409 / 800, 1, 818 / 1209, 409, 800)
    assert found.classes["NO"] == ClassScore(None, 0, 0, 73, 0)


def test_a_two_way_key_accepts_no_and_unknown_alike_and_gives_no_three_way_score():
    found = score(run("YNUYU"), key("Y---Y"))
    assert (found.ways, found.correct, found.three_way) == (2, 3, None)
    assert found.classes["NOT_ENTAILED"] == ClassScore(2 / 3, 2 / 3, 2 / 3, 3, 3)


def test_a_run_that_looks_two_way_is_pointed_out():
    assert "never answers UNKNOWN" in score(run("YNN"), key("YNU")).notices[0]
    assert not score(run("YNU"), key("YNU")).notices


def test_runs_are_compared_on_the_pairs_where_they_differ():
    runs, gold = [run("U" * 9 + "Y" + "Y" * 10), run("N" * 9 + "U" + "Y" * 10, "b")], key("U" * 10 + "Y" * 10)
    (pair,) = compare_runs(runs, gold).pairs
    assert (pair.difference.value, pair.p) == pytest.approx((0.4, 2 * 11 / 2**10))
    assert pair.differs
    assert not compare_runs(runs, gold, two_way=True).pairs[0].differs


@pytest.fixture
def rte(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "key").write_text("0 YES\n1 NO\n2 NO\n3 YES")
    (tmp_path / "one").write_bytes(write_run(run("YNUN")))
    (tmp_path / "two.txt").write_bytes(write_run(run("YYYY")))
    (tmp_path / "bad").write_text("Justifications NO\n0 yes\n1 NO\n2 NO\n7 NO")

    def call(line):
        app(["rte", *line.split()], result_action="return_value")
        return capsys.readouterr()

    return call


def test_check_accepts_a_good_run_and_lists_every_fault_of_a_bad_one(rte, capsys):
    assert rte("check one --pairs key").out.startswith("SUCCESS: one has 4 responses")
    assert "SUCCESS" in rte("check two.txt --pairs key --tag two").out
    with pytest.raises(SystemExit, match=r"run tag 'two\.txt'"):
        rte("check two.txt --pairs key")
    with pytest.raises(SystemExit, match=r"bad, line 2: .*\nbad, line 5: .*\nbad: .* pair 3"):
        rte("check bad --pairs key --json")
    assert [fault["line"] for fault in json.loads(capsys.readouterr().out)["faults"]] == [2, 5, None]


def test_score_says_how_it_read_no_and_compares_runs(rte):
    assumed, told = rte("score one --gold key --json"), rte("score one two.txt --gold key --ways 3 --json")
    assert "read as two-way" in assumed.err
    assert [json.loads(assumed.out)[name] for name in ("pairs", "accuracy")] == [4, 0.75]
    assert (json.loads(told.out)["accuracy"], told.err) == (0.5, "")
    assert json.loads(told.out)["comparisons"]["three_way"]["pairs"][0]["b"] == "two.txt"
    assert "+25.0 points" in rte("score one two.txt --gold key").out
    with pytest.raises(UserError, match="bad has 3 faults"):
        rte("score bad --gold key")
