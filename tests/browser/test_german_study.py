"""The example of a whole experiment, played on a phone in German."""

import re
from contextlib import nullcontext

import pytest
from playwright.async_api import expect

from give.testing import Game, load_world
from give_agents.stepwise import Stepwise
from give_analysis.report.build import study_report
from give_schemas import hunt
from give_store import studies
from give_studies import texts
from give_studies.studyfile import read_study
from tests.browser.participant import ARROWS, visit
from tests.browser.test_languages import PHONE, WORDS
from tests.support.platform import until
from tests.support.tutorial import TUTORIAL_COMMANDS
from tests.support.wheel import ROOT

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "examples/german-study.yaml"
PHRASES = ROOT / "libs/give_agents/phrasebook/phrases.toml"
COLOURS = {"red": "rot", "green": "grün", "blue": "blau", "yellow": "gelb"}


def words(*sources):
    return set(re.findall(r"[^\W\d]{2,}", " ".join(sources).lower()))


def english_words(study):
    """The words of the English texts and instructions that no German one has."""
    own, phrases = texts.template(study), re.findall(r'^"(.+?)" = \[\s*"(.+?)"', PHRASES.read_text(), re.M)
    pairs = [(english, re.sub(r"{\w+[^{}]*}", "", german)) for english, german in (*own.items(), *phrases)]
    german = words(*(german for _, german in pairs), *EXAMPLE.read_text().splitlines()[3:14])
    return words(*(english for english, _ in pairs)) - german


@pytest.mark.timeout(400)
async def test_a_german_speaker_plays_two_systems_and_another_person_is_screened_out(embedded, browser):
    study = read_study(EXAMPLE)
    english = english_words(study)
    assert {"the", "turn", "button", "continue"} <= english
    await embedded.worker("landmark")
    await studies.apply(embedded.db, study)

    async def in_german(participant):
        assert words(await participant.page.evaluate(WORDS)) & english == set()

    async def go_on(participant, heading, button="Weiter"):
        await participant.sees(heading)
        await in_german(participant)
        await participant.click(button)

    async def arrive(participant, answer):
        await go_on(participant, "Finden Sie den Pokal", "Beginnen")
        await go_on(participant, "Einwilligung", "Ich stimme zu")
        await participant.page.get_by_label(answer).check()
        await go_on(participant, "Ihre Sprache")

    async def practise(participant):
        await expect(participant.instruction).to_contain_text("Willkommen")
        for command in TUTORIAL_COMMANDS:
            await in_german(participant)
            if isinstance(command, hunt.Move | hunt.Turn):
                await participant.press(ARROWS[command.direction])
            elif isinstance(command, hunt.AskForHelp):
                async with participant.answered():
                    await participant.press("h")
            else:
                await expect(participant.instruction).to_contain_text("Leertaste")
                async with participant.answered() if isinstance(command, hunt.Press) else nullcontext():
                    await participant.press("Space")
        await go_on(participant, "Übung abgeschlossen")

    async def win(participant):
        await expect(participant.instruction).to_be_visible()
        await expect(participant.page.get_by_role("button", name="Abbrechen")).to_be_in_viewport(ratio=1)
        (game,) = await until(lambda: embedded.rows("episodes", study=study.file.id, outcome=None))
        world = load_world(game.material)
        async with Game(Stepwise, world) as twin:
            for action in twin.world.plan():
                await in_german(participant)
                if action.kind in ARROWS:
                    await participant.press(ARROWS[action.kind])
                    continue
                button = next((each for each in world.scene.buttons if each.id == action.target), None)
                name = re.compile(COLOURS[button.colour] if button else "Pokal nehmen", re.I)
                await expect(participant.page.get_by_role("button", name=name).first).to_be_visible()
                async with participant.answered() if button else nullcontext():
                    await participant.click_in_view(name, button and button.slot.replace("centre", "hand"))
        await go_on(participant, "Sie haben gewonnen")

    url = f"{embedded.url}/s/{study.file.id}"
    async with visit(browser, url, **PHONE) as participant:
        await arrive(participant, "Gar nicht")
        await participant.sees("Die Studie endet hier")
        await in_german(participant)
    async with visit(browser, url, **PHONE) as participant:
        await arrive(participant, "Fließend")
        await practise(participant)
        for _ in range(2):
            await win(participant)
            await participant.sees("Wie war Ihr Lotse")
            scales = participant.page.get_by_role("group").filter(has=participant.page.get_by_role("radio"))
            for question in await scales.all():
                await question.get_by_role("radio").nth(1).check(force=True)
            await go_on(participant, "Wie war Ihr Lotse")
        await go_on(participant, "Zum Schluss")
        await participant.sees("Vielen Dank")
        await in_german(participant)

    people = await embedded.rows("participations", study=study.file.id)
    assert sorted(person.exit for person in people) == ["completed", "screened_out"]
    games = await embedded.rows("episodes", study=study.file.id, purpose="evaluation")
    for game in games:
        await embedded.log(game.id)
    assert {game.system for game in games} == {"landmark", "stepwise"}
    assert {game.material for game in games} == {"classic", "gallery"}
    report = await study_report(embedded.db, study.file.id)
    assert report.effects["position"].levels == ["Game 1", "Game 2"]
