"""A design with several games and a factor is built in the console."""

import pytest

from give_schemas.design import Factor, Level, StudyDesign
from give_store import studies
from tests.browser.researcher import sign_up


@pytest.mark.slow
async def test_two_games_and_a_factor(browser, embedded):
    async with sign_up(browser, embedded, "experimenter") as researcher:
        page = researcher.page
        await researcher.create("Treasure hunt", "Two paces")
        await researcher.open("Experiment")
        await researcher.fill(Number_of_games="2")
        await researcher.click("Add a factor")
        await page.get_by_label("Its levels vary").select_option("within")
        await researcher.click("Save")
        await researcher.reads("has no effect, as its levels are all alike")
        await researcher.fill(Instructions="Hurry!")
        await page.get_by_label("Talk", exact=True).last.check()
        await researcher.click("Save")
        await researcher.checks("Version 2 is saved")
    levels = (Level(name="a"), Level(name="b", instructions="Hurry!", settings={"talk": True}))
    factors = (Factor(name="factor", vary="within", levels=levels),)
    study = await studies.load(embedded.db, "two-paces")
    assert study.file.design == StudyDesign(episodes_each=2, factors=factors)
