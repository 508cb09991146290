from math import exp

import msgspec
import pytest
from msgspec.structs import replace
from sacrebleu import sentence_bleu

from give_analysis.summaries import summarise
from give_schemas.episode import Ended
from give_tasks.cowrite.scores import CowriteTally, Group, Groups, read_detail
from tests.unit.cowrite.support import CONFIG, write

# BLEU against "she knew a storm was coming" is 100 times the geometric mean of the precisions of 1- to
# 4-grams. The first order with no match counts 1/2 of one, the second 1/4, and so on.
DRAFTS = ("There was a flood in town.", "She knew a flood was near.", "She knew a storm was coming.")
FIRST = 100 * (2 / 6 * 0.5 / 5 * 0.25 / 4 * 0.125 / 3) ** 0.25  # "was" and "a"
ONE_ACCEPT = 100 * (1 / 6 * 0.5 / 5 * 0.25 / 4 * 0.125 / 3) ** 0.25  # UNK UNK a UNK UNK UNK
SECOND = 100 * (4 / 6 * 2 / 5 * 1 / 4 * 0.5 / 3) ** 0.25  # also: she knew a UNK was UNK
GAINS = (FIRST - 0, SECOND - ONE_ACCEPT, 100 - SECOND)


def near(value):
    return pytest.approx(value, abs=1e-3)


async def test_a_story_worked_by_hand():
    summary = summarise((await write(*DRAFTS)).log)
    assert [msgspec.structs.astuple(each) for each in read_detail(summary.detail).rounds] == [
        (0, 0, 6, 1, 0, near(FIRST)),
        (1, 1, 5, 3, near(ONE_ACCEPT), near(SECOND)),
        (4, 2, 2, 2, near(SECOND), 100),
    ]
    assert summary.parts == {"progress": (6, 13), "wrong_length": (0, 3), "changed_accepts": (0, 2)}
    assert summary.values == {"bleu_gain": near(sum(GAINS) / 3), "exact": 1, "rounds": 3}
    assert sentence_bleu("she knew a flood was near", ["she knew a storm was coming"]).score == near(SECOND)


async def test_broken_rules_are_counted_and_cost_bleu():
    summary = summarise((await write("She knew", "x x x x x x", config=replace(CONFIG, rounds=2))).log)
    short, changed = read_detail(summary.detail).rounds
    assert short.bleu_out == near(100 * exp(1 - 6 / 2))  # Only the brevity penalty.
    assert (changed.bleu_in, changed.bleu_out) == (
        near(100 * (2 / 6 * 1 / 5 * 0.5 / 4 * 0.25 / 3) ** 0.25),
        0,
    )
    assert summary.parts == {"progress": (2, 10), "wrong_length": (1, 2), "changed_accepts": (1, 1)}
    assert (summary.values["exact"], summary.values.get("rounds")) == (0, None)


@pytest.mark.parametrize(("kept", "progress"), [(1, (0, 6)), (2, (0, 6)), (4, (1, 11))])
async def test_the_round_in_which_a_system_fails_counts_as_an_empty_draft(kept, progress):
    log = (await write(*DRAFTS)).log
    end = replace(log[-1], seq=kept + 1, data=msgspec.Raw(msgspec.json.encode(Ended("system_failed"))))
    summary = summarise([*log[:kept], end])
    assert (summary.parts["progress"], summary.values["exact"]) == (progress, 0)


async def test_stories_add_up_by_accepts_and_keywords():
    solved = summarise((await write(*DRAFTS)).log)
    blank = summarise((await write("x x x x x x", config=replace(CONFIG, rounds=2))).log)
    tally, groups = CowriteTally(), Groups()
    for summary in solved, blank:
        tally.add(summary, "completed")
        groups.add(read_detail(summary.detail))
    assert groups.rows() == [
        Group(0, 0, 2, 1, 12, near(1 / 12), near(GAINS[0] / 2), 0.5, 3),
        Group(0, 1, 1, 0, 6, 0, 0, 0, None),
        Group(1, 1, 1, 3, 5, 0.6, near(GAINS[1]), 1, 2),
        Group(4, 2, 1, 2, 2, 1, near(GAINS[2]), 1, 1),
    ]
    measures = tally.measures()
    assert [measures[id] for id in ("progress", "bleu_gain", "exact", "rounds")] == near(
        [6 / 25, sum(GAINS) / 3 / 2, 0.5, 3]
    )
    assert [(row["accepts"], row["drafts"]) for row in measures["by_accepts"]] == [(0, 3), (1, 1), (4, 1)]
    assert [(row["keywords"], row["new"]) for row in measures["by_keywords"]] == [(0, 1), (1, 3), (2, 2)]
    assert CowriteTally().measures()["progress"] is None
