import pytest

from give_analysis.flags import Page, flags_of
from give_core.summary import Conduct, Summary
from give_schemas.study import Quality


@pytest.mark.parametrize(
    ("pages", "conduct", "flags"),
    [
        ([Page(5, 0, 5, [4, 4, 4, 4, 3]), Page(4, 0, 4, [4] * 4)], Conduct((2, 3), (1, 1), 10), []),
        ([Page(1, 1, 9)], Conduct(), ["failed_attention"]),
        ([], Conduct(gold=(1, 2), repeats=(0, 1)), ["failed_gold", "inconsistent"]),
        ([Page(5, 0, 1), Page(5, 0, 8.9)], Conduct(), ["speeding"]),
        ([Page(1, 0, 600)], Conduct(answers=11), ["speeding"]),
        ([Page(5, 0, 60, [3] * 5)], Conduct(), ["straight_lining"]),
        ([], Conduct(scale=[[2] * 5, [4] * 5]), ["straight_lining"]),
        ([], Conduct(scale=[[5] * 5, [1, 2, 3, 4, 5]]), []),
    ],
)
def test_each_flag_is_raised_at_its_threshold(pages, conduct, flags):
    assert flags_of(pages, [Summary(0, 10, "", conduct=conduct)], Quality()) == flags
