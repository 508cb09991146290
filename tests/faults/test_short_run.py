"""The fault run's short form. It asserts nothing that depends on speed."""

import pytest

from tests.faults.plant import PLANTS
from tests.faults.report import judge
from tests.faults.run import fault_run
from tests.support import left_out
from tests.support.throwaway import Unavailable


@pytest.mark.slow
async def test_faults_lose_nothing_and_the_checker_finds_what_is_planted(tmp_path):
    faults = ["poison", "freeze-world", "kill-redis"]
    try:
        async with fault_run(tmp_path, faults, seed=1, games=8, may_leave=False) as run:
            report = await judge(run)
    except Unavailable as error:
        left_out.leave_out(f"no servers to break ({error})")

    assert report["problems"] == []
    assert [fault["name"] for fault in report["faults"] if fault["resumed"] is not None] == faults
    assert report["plants_caught"] == dict.fromkeys(PLANTS, True)
