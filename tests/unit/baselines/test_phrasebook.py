import re

import pytest

from give.testing import Game
from give_agents import guide, stepwise
from give_agents.landmark import Landmark, answers, wording
from give_agents.phrasebook import LANGUAGES, translate
from give_agents.players import Noisy
from give_agents.stepwise import Stepwise
from give_agents.warmcold import Warmcold
from give_schemas.hunt import HuntOptions


def strings(value):
    if isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple):
        return [text for each in value for text in strings(each)]
    return [value] if isinstance(value, str) else []


def assert_translated(texts):
    """Chinese shares no letter with English, and every entry has all the languages."""
    assert not {text for text in texts if re.search("[a-z]", translate(text, "zh"))}
    for language in LANGUAGES:
        translated = {translate(text, language) for text in texts}
        assert not [text for text in translated if re.search("[{}|]", text)]
        # A baseline changes its words to show that an instruction is new.
        assert len(translated) == len(texts)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("de-AT", "Gut. Gehen Sie zum blauen Knopf links von der Lampe und drücken Sie ihn."),
        ("es", "Bien. Vaya al botón azul a la izquierda de la lámpara y púlselo."),
        ("fr", "Bien. Allez au bouton bleu à gauche de la lampe et appuyez dessus."),
        ("zh", "好。走到灯左边的蓝色按钮前\N{FULLWIDTH COMMA}按下它。"),
        ("ar", "Good. Go to the blue button to the left of the lamp and press it."),
    ],
)
def test_a_description_gets_each_languages_order_and_endings(language, expected):
    assert (
        translate("Good. Go to the blue button to the left of the lamp and press it.", language) == expected
    )


def test_every_stock_sentence_is_translated():
    modules = (guide, stepwise, wording, answers)
    found = strings(tuple(value for each in modules for name, value in vars(each).items() if name.isupper()))
    assert_translated({text for text in found if text[0].isupper()})


async def heard(system, language, world="classic", seed=0, **options):
    game = Game(system, world, seed=seed, options=HuntOptions(**options))
    if language:
        game.language = language
    async with game:
        await game.play(Noisy, seconds=200)
    return {each.text for each in game.instructions}


@pytest.mark.slow
@pytest.mark.parametrize("movement", ["grid", "free"])
@pytest.mark.parametrize("system", [Landmark, Stepwise, Warmcold])
async def test_all_that_is_said_in_many_games_is_translated(system, movement):
    texts = set()
    for world in ("classic", "gallery", "maze"):
        for seed in range(8):
            texts |= await heard(system, None, world, seed, movement=movement)
    assert_translated(texts)


async def test_a_german_game_has_german_instructions_and_answers():
    game = Game(Landmark, options=HuntOptions(talk=True))
    game.language = "de"
    async with game:
        assert game.instruction.startswith("Hallo! Ich führe Sie zum Pokal. ")
        await game.say("Wo?")
        assert game.instruction.startswith("Wir suchen einen ")


async def test_a_subclass_keeps_its_own_sentences_and_gets_the_players_own_words():
    class Echo(Stepwise):
        async def handle_utterance(self, utterance):
            await self.send(f"Du sagst {utterance} Turn left.")

    game = Game(Echo, options=HuntOptions(talk=True))
    game.language = "de"
    async with game:
        await game.say("Wo?")
        assert game.instruction == "Du sagst Wo? Drehen Sie sich nach links."
