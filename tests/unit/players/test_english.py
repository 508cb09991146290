"""What `careful` does on being told one thing."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from give import NlgSystem
from give.testing import Game, parse_world
from give_agents.players import Careful, Noisy
from give_agents.players.english import read
from tests.unit.baselines.worlds import one_room

ROOM = parse_world("""
world room
 6 | 1 1 1 1 1 . .
 5 | 1 1 1 1 1 . .
 4 | 1 1 1 1 1 . .
 3 | 1 1 1 1 1 2 2
 2 | 1 1 1 1 1 2 2
 1 | 1 1 1 1 1 . .
 0 | 1 1 1 1 1 . .
start 2,1 north
opening 4,3 east
button b1 blue 0,6 north
button b2 blue 2,6 north
button b3 blue 4,6 north
button b4 yellow 0,4 west top
button b5 green 0,4 west bottom
button b6 green 4,5 east left
button b7 red 4,5 east right
button b8 white 2,0 south
button b9 red 6,2 east: move picture
safe 6,3 east
code b9
landmark lamp1 lamp 0,6 north
landmark flower1 flower 4,6 north
landmark couch1 couch 0,4 west
landmark table1 table 4,4 east
""")


def phrasings():
    expected = None
    for line in Path(__file__).with_name("phrasings.txt").read_text("utf-8").splitlines():
        if line.startswith("="):
            expected = line[1:].strip()
        elif line and not line.startswith("#"):
            yield from ((text, expected) for text in line.split(" | "))


async def response(text, seed=0, player=Careful, world=ROOM):
    """Return what the player does, whether it pressed H at once, and what it could not parse."""
    deeds, helps = [], []

    class Says(NlgSystem):
        async def connection_established(self):
            await self.send(text)

        async def handle_move_turn_action(self, direction):
            deeds.append(direction[0].upper())

        async def handle_action(self, action, updates):
            deeds.append(action.target)

        async def handle_did_not_understand(self):
            helps.append(self.now)

    async with Game(Says, world, seed=seed) as game:
        assert await game.play(player) == "cancelled"
    return deeds, bool(helps) and helps[0] < 6, game.unparsed


async def test_varied_phrasings_are_followed_and_the_rest_are_listed():
    wrong = []
    for text, expected in phrasings():
        deeds, lost, unparsed = await response(text)
        presses = " ".join(deed for deed in deeds if deed.startswith("b"))
        if unparsed:
            done = "?" if unparsed == [text] and not deeds else f"{deeds}?"
        elif expected.startswith("@"):
            done = f"@{presses}"
        else:
            done = "H" if lost and not presses else "".join(deeds)
        if done != expected:
            wrong.append(f"{text!r}: {done!r}, not {expected!r}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("text", "player"), [("Press the blue button.", Noisy), ("Press any blue button.", Careful)]
)
async def test_a_player_picks_at_random_only_if_it_is_noisy_or_any_will_do(text, player):
    pressed = {deed for seed in range(20) for deed in (await response(text, seed, player))[0]}
    assert pressed - set("FLR") == {"b1", "b2", "b3"}


@pytest.mark.parametrize("earlier", ["", "We need the red button. "])
async def test_a_side_in_a_statement_is_where_to_look_and_no_turn_of_its_own(earlier):
    world = one_room(
        ((2, 4), "north", "blue"), ((2, 4), "east", "red"), ((2, 4), "west", "green"), start=(2, 4)
    )
    text = f"{earlier}Almost there, it's just to your right. Face it and press it."
    deeds, _, unparsed = await response(text, world=world)
    assert (deeds[-2:], unparsed) == (["R", "b2"], [])


async def test_an_instruction_is_followed_only_as_far_as_it_is_understood():
    text = "Turn left, go to the kitchen and turn right."
    assert await response(text) == (["L"], True, [text])


VOCABULARY = sorted({word for text, _ in phrasings() for word in text.split()})


@settings(max_examples=40)
@given(st.text("aé1٣²,.'( -") | st.lists(st.sampled_from(VOCABULARY), max_size=12).map(" ".join))
async def test_no_text_breaks_the_player(text):
    if text.strip() and text.isprintable():
        await response(text)


@pytest.mark.parametrize(
    "word", ["a ", "not the one ", "with the hall ", "if you see a lamp ", "9", "red ", "by the "]
)
def test_the_longest_instruction_is_followed_up_to_a_word_that_it_repeats(word):
    reading = read(("Turn right and walk to the " + word * 2000)[:2000])
    assert (reading.steps[:1], reading.certain) == (read("Turn right.").steps, False)


def test_the_longest_instruction_is_read_to_its_end():
    reading = read("Turn left. " * 180 + "Turn right.")
    assert ([step.quarters for step in reading.steps], reading.complete) == ([-1] * 180 + [1], True)
