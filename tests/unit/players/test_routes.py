"""How `careful` follows route directions through halls, where much must be inferred."""

from pathlib import Path

from give import NlgSystem
from give.geometry import side_of
from give.testing import Game, parse_world
from give_agents.players import Careful

HALLS = """
world halls
 6 | a a a a a . z
 5 | a . . . a . .
 4 | a a a . a . .
 3 | a . . . a . .
 2 | a a a a a . .
 1 | a . . . a . .
 0 | a . . . a . .
landmark chair1 chair 0,2 west
landmark couch1 couch 0,4 west
landmark clock1 clock 0,6 north
landmark lamp1 lamp 3,2 south
landmark statue1 statue 4,6 east
button b1 blue 6,6 north: move picture
safe 6,6 east
code b1
"""


def directions():
    start = end = None
    for line in Path(__file__).with_name("routes.txt").read_text("utf-8").splitlines():
        if line.startswith("="):
            start, end = line[2:].split(" > ")
        elif line and not line.startswith("#"):
            yield from ((start, text, end) for text in line.split(" | "))


async def follow(start, *texts):
    """Say each text when the player presses H. Returns where it ends, and what it listed as unparsed."""
    texts = list(texts)

    class Says(NlgSystem):
        async def connection_established(self):
            await self.send(texts.pop(0))

        async def handle_did_not_understand(self):
            if texts:
                await self.send(texts.pop(0))

    async with Game(Says, parse_world(f"{HALLS}start {start}\n")) as game:
        await game.play(Careful)
    pose = game.world.pose
    return f"{pose.x:g},{pose.y:g} {side_of(pose.heading)}", game.unparsed


async def test_directions_lead_where_they_should_or_are_listed():
    wrong = []
    for start, text, end in directions():
        reached, unparsed = await follow(start, text)
        if not ((reached, unparsed) == (start, [text]) if end == "?" else reached.startswith(end)):
            wrong.append(f"{text!r}: {reached}, not {end}")
    assert not wrong, "\n".join(wrong)


async def test_the_compass_and_a_correction_carry_over_from_one_instruction_to_the_next():
    assert await follow("0,2 north", "You are facing east.", "Go two steps west.") == ("0,0 south", [])
    assert await follow("0,2 north", "Turn left.", "Sorry, I meant right.") == ("0,2 east", [])


async def test_a_poor_fit_is_tried_and_listed_but_a_plain_order_that_fails_is_the_givers_fault():
    text = "Go past the statue to the couch."
    assert await follow("0,0 north", text) == ("0,4 north", [text])
    assert await follow("0,4 north", "Go five steps.") == ("0,6 north", [])
