"""A scripted player who takes instructions literally. It reads the text and the view, and nothing else.

Its readings are generous ("next to" reaches further than the baselines assume), so that a description that
only just fits one object is found to fit several.
"""

import re

from give.geometry import neighbour, opposite, rotated

WORDS = "one two three four five six seven eight nine ten"
NUMBERS = {"another": 1} | {word: n for n, word in enumerate(WORDS.split(), 1)}
COMMAND = re.compile(
    r"(?P<around>turn around|turn left twice|turn to face the opposite way)"
    r"|turn (?:to your )?(?P<turn>left|right)"
    r"|(?:go|move|move (?P<way>forward|backward)) (?P<count>\w+) (?:step|tile)s?(?P<back> back)?"
    r"|(?P<wall>straight on to the wall)"
    r"|go to the (?P<far>[^.]*) and press it"
    r"|(?:press|push|click or tap) the (?P<near>[^.]*(?:button|one)[^.]*?)(?: again)?\."
    r"|(?P<take>take the trophy|pick it up|tap the trophy)"
)
PHRASE = re.compile(
    r"(?:(?P<place>\S+) )?(?P<colour>red|green|blue|yellow|purple|white) (?:button|one) ?(?P<rest>.*)"
)
EXTREMES = {"left": ("x", -1), "right": ("x", 1), "top": ("y", 1), "bottom": ("y", -1)}


def referents(phrase, world):
    """Return the ids of all visible buttons that a phrase could mean."""
    place, colour, rest = PHRASE.fullmatch(phrase.removeprefix("the ")).groups()
    seen = [world.object(name) for name in world.visible()]
    found = [thing for thing in seen if thing.colour == colour]
    if match := re.fullmatch(r"(?:on|at|in) the ((?:top|bottom|left|right|middle| )+)", rest):
        place, rest = match[1].replace(" ", "-"), "in front of you"
    found = [thing for thing in found if _fits(thing, rest, seen, world)]
    return {thing.id for thing in _outermost(found, place, world)}


def _fits(thing, rest, seen, world):
    facing = world.orientation.name
    if not rest:
        return True
    if rest.endswith(("in front of you", "ahead of you")):
        return (thing.tile, thing.wall) == (world.tile, facing)
    walls = {"on the left wall": -1, "on the wall facing you": 0, "on the right wall": 1}
    if rest in walls:
        return thing.wall == rotated(facing, walls[rest])
    relation, name = re.fullmatch(r"(.*) (?:the|a) (\w+)(?: one)?", rest).groups()
    anchors = [other for other in seen if name in (other.kind, other.colour) and other != thing]
    if relation == "next to":
        return any(world.distance(thing, anchor) <= 1.5 for anchor in anchors)
    if relation in ("above", "below"):
        return any(
            _beyond(thing, a, "y", 1 if relation == "above" else -1, world) and a.tile == thing.tile
            for a in anchors
        )
    return any(_beyond(thing, anchor, *EXTREMES[relation.split()[2]], world) for anchor in anchors)


def _beyond(thing, other, axis, sign, world):
    return (
        sign * (getattr(world.screen_position(thing), axis) - getattr(world.screen_position(other), axis)) > 0
    )


def _outermost(found, place, world):
    if place is None:
        return found
    if place == "nearest":
        least = min(world.relation(thing).distance for thing in found)
        return [thing for thing in found if world.relation(thing).distance < least + 1]
    if place.endswith("most"):
        sign = EXTREMES[place.removesuffix("most")][1]
        most = max(sign * world.screen_position(thing).x for thing in found)
        return [thing for thing in found if sign * world.screen_position(thing).x > most - 0.1]
    for word in place.removesuffix("-hand").split("-"):
        away = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}[word]
        rank = {thing: (word in thing.slot) - (away in thing.slot) for thing in found}
        found = [thing for thing in found if rank[thing] == max(rank.values())]
    return found


def actions(game):
    """Yield what the current instruction asks for, as the name of a `Game` method and its arguments."""
    text = game.instruction
    commands = list(COMMAND.finditer(text.lower()))
    assert commands, f"nothing to do in {text!r}"
    for command in commands:
        if command["around"]:
            yield from [("left",), ("left",)]
        elif command["turn"]:
            yield (command["turn"],)
        elif command["count"]:
            back = command["back"] or command["way"] == "backward"
            count = NUMBERS.get(command["count"]) or int(command["count"])
            yield from [("backward" if back else "forward",)] * count
        elif command["wall"]:
            while game.world.can_step():
                yield ("forward",)
        elif command["take"]:
            yield from _walk_to(game, "trophy")
            yield ("take",)
        else:
            found = referents(command["far"] or command["near"], game.world)
            assert found == {game.instructions[-1].refers_to}, f"{text!r} fits {found} in {game.world}"
            yield from _walk_to(game, *found)
            yield ("press", *found)


def _walk_to(game, name):
    """Go ahead until level with an object, then across to it, heedless of alarm tiles."""
    thing = game.world.object(name)

    def apart(tile):
        return abs(tile[0] - thing.tile[0]) + abs(tile[1] - thing.tile[1])

    while (game.world.tile, facing := game.world.orientation.name) != (thing.tile, thing.wall):
        here = game.world.tile
        sides = (facing, rotated(facing, 1), rotated(facing, -1), opposite(facing))
        side = next((side for side in sides if apart(neighbour(here, side)) < apart(here)), thing.wall)
        yield ("forward" if side == facing else "right" if side == sides[1] else "left",)


async def follow(game, meddle=None, instructions=2000):
    """Follow instructions until the game ends, or this many of them.

    `meddle` is awaited before each action, and returns True if it did something else.
    """
    for _ in range(instructions):
        if game.outcome:
            return
        heard = len(game.instructions)
        for name, *arguments in actions(game):
            if meddle and await meddle(game):
                if len(game.instructions) == heard and not game.outcome:
                    await game.wait(5)
                break
            await getattr(game, name)(*arguments)
            if game.outcome or len(game.instructions) > heard:
                break
        assert game.outcome or len(game.instructions) > heard, f"silence after {game.instruction!r}"
