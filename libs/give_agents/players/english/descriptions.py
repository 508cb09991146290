"""Noun phrases: determiner, adjectives, noun, and then any phrases that say where."""

from dataclasses import replace
from typing import Literal

from give_agents.players.english.words import Words
from give_agents.players.meaning import IT, Description, Relation

COLOURS = {
    "red": "red",
    "green": "green",
    "blue": "blue",
    "yellow": "yellow",
    "purple": "purple|violet",
    "white": "white",
}
NOUNS = {
    "button": "(?:button|switch|knob)s?",
    "doorway": "door ?way|opening|archway|passage|exit|entrance|gap",
    "door": "door",
    "alarm_tile": "(?:alarm|glowing|red|dark) (?:alarm |floor )?(?:tile|square)s?|alarm",
    "picture": "picture|painting",
    "safe": "safe|vault",
    "trophy": "trophy|cup|prize|treasure",
    "chair": "(?:arm)?chair|seat",
    "couch": "couch|sofa|settee",
    "lamp": "(?:floor )?lamp|light",
    "flower": "flower ?pot|flowers?|(?:pot |potted )?plant",
    "table": "table|desk",
    "bookshelf": "book ?(?:shelf|shelves|case)|shelf|shelves",
    "clock": "(?:grandfather )?clock",
    "statue": "statue|sculpture|bust",
    "arrow": "arrow(?! key)(?: on the floor)?",
    "wall": "wall|end(?: of the (?:room|corridor|hall|hallway|passage))?|other side of the room",
}
SIDES = {"left": -1, "right": 1}

_ORDINALS = (
    "first|1st",
    "second|2nd",
    "third|3rd",
    "fourth|4th",
    "fifth|5th",
    "sixth|6th",
    "seventh|7th",
    "eighth|8th",
)
_ORDINAL = {str(n): pattern for n, pattern in enumerate(_ORDINALS, 1)}
_EXTREMES = {
    "left": "leftmost|(?:far|furthest|farthest) left",
    "right": "rightmost|(?:far|furthest|farthest) right",
    "top": "topmost|uppermost|highest",
    "bottom": "bottommost|lowest",
    "near": "nearest|closest|nearer|closer|near|next(?! to)",
    "far": "furthest|farthest|further|farther|far|last",
}
_ROWS = {"top": "top|upper|higher", "bottom": "bottom|lower"}
_BEARINGS = {
    "0": (
        "(?:straight )?(?:in front(?: of you)?(?! of)|ahead(?: of you)?)|before you|facing you|you are "
        "(?:facing|looking at)|here"
    ),
    "-1": "(?:on|to|at) your left(?: side)?",
    "1": "(?:on|to|at) your right(?: side)?",
    "2": "behind you",
}
_WALLS = {
    "-1": "on the (?:left wall|wall (?:on|to) (?:your|the) left)",
    "1": "on the (?:right wall|wall (?:on|to) (?:your|the) right)",
    "0": (
        "on (?:the (?:(?:far|opposite|front|facing|end) wall|wall "
        "(?:facing you|ahead(?: of you)?|in front of you|opposite))|this wall)"
    ),
    "2": "on the wall behind you",
}
_RELATIONS: dict[Literal["near", "nearest", "above", "below", "left", "right", "opposite", "not"], str] = {
    "left": "(?:(?:to|on) the )?left (?:side )?of",
    "right": "(?:(?:to|on) the )?right (?:side )?of",
    "nearest": "(?:nearest|closest|nearer|closer)(?: to)?",
    "near": "next to|beside|by|near(?: to)?|close to|adjacent to|alongside",
    "above": "above|over|on top of",
    "below": "below|under|underneath|beneath",
    "opposite": "opposite(?: to)?|across from",
    "not": "(?:, )?(?:but |and )?not|other than|rather than",
}
_LINK = "(?:that|which) (?:is|hangs|stands|sits)|located|(?:that )?you (?:can )?see"
_NO_NEWS = (
    "on the wall|in (?:this|the) room|(?:in|from|out of|inside) the (?:open )?safe|over there|"
    "(?:that )?you (?:can )?see"
)


def description(words: Words) -> Description | None:
    """Read a noun phrase, or leave the place as it was."""
    start = words.at
    if found := _head(words):
        return located(words, found)
    words.at = start
    return IT if words.take("it|that|this") else None


def _head(words: Words) -> Description | None:
    words.take("the|an?|that|this|any|one of the")
    found = Description("")
    while not (kind := words.choose(NOUNS)):
        if colour := words.choose(COLOURS):
            found = replace(found, colour=colour)
        elif ordinal := words.choose(_ORDINAL):
            found = replace(found, rank=(words.choose(_EXTREMES) or "", int(ordinal)))
        elif end := words.choose(_EXTREMES):
            found = replace(found, rank=(end, 1))
        elif place := _place(words):
            found = replace(found, place=place)
        elif state := words.take("(open)|closed|shut"):
            found = replace(found, is_open=bool(state[1]))
        elif words.take("highlighted|marked|framed|outlined"):
            found = replace(found, highlighted=True)
        elif words.take("other|another"):
            found = replace(found, other=True)
        elif words.take("same(?: button| one)?") and not words.peek("|".join(COLOURS.values())):
            return IT
        elif words.take("one(?! (?:more )?(?:step|tile|square|pace|time))"):
            # A bare "this one" points back, and "the one by the lamp" does not.
            return (
                IT if found == Description("") and words.peek("[.,]|again") else replace(found, kind="button")
            )
        elif not words.take(
            "of the (?:two|three|four)|big|small|little|round|square|golden|gold|wooden|tall"
        ):
            return (
                replace(found, kind="button")
                if found.colour or (found.rank and words.peek("from .*"))
                else None
            )
    return replace(found, kind=kind)


def _place(words: Words) -> str | None:
    row = words.choose(_ROWS)
    column = words.choose({"left": "left", "right": "right", "centre": "middle|centre|central"})
    return "-".join(filter(None, (row, None if row and column == "centre" else column))) or None


def located(words: Words, found: Description) -> Description:
    """Add the phrases that follow a noun and say where it is."""
    while True:
        start = words.at
        aside = words.take(",")
        words.take(_LINK)
        longer = _where(words, found)
        if longer is None and aside and (place := _place(words)) and words.peek(","):
            longer = replace(found, place=place)
        if longer is None and aside and words.take("the one") and (longer := located(words, found)) == found:
            longer = None
        if longer is None:
            words.at = start
            if not words.take(_NO_NEWS):
                return found
        found = longer or found


def _where(words: Words, found: Description) -> Description | None:
    start = words.at
    if wall := words.choose(_WALLS):
        return replace(found, wall=int(wall))
    if bearing := words.choose(_BEARINGS):
        return replace(found, bearing=int(bearing))
    if words.take("(?:nearest|closest)(?: to)? you"):
        return replace(found, rank=("near", 1))
    if words.take("(?:furthest|farthest)(?: away)?(?: from you)?(?! (?:to|on|left|right))"):
        return replace(found, rank=("far", 1))
    if end := words.take("(?:on the far|at the far|(?:furthest|farthest)(?: to the| on the)?) (left|right)"):
        return replace(found, rank=(end[1], 1))
    if found.rank and (end := words.take("(?:counting )?from (?:the |your )?(left|right|top|bottom)")):
        return replace(found, rank=(end[1], found.rank[1]))
    if relation := _relation(words):
        return replace(found, relations=(*found.relations, relation))
    if words.take("(?:on|at|in|to) the") and (place := _place(words)):
        words.take("corner|side|row")
        if place in SIDES and (found.kind != "button" or found.rank):
            return replace(found, bearing=SIDES[place])
        return replace(found, place=place)
    words.at = start
    return None


def _relation(words: Words) -> Relation | None:
    start = words.at
    if side := words.take("(?:to|on) its (left|right)"):
        return Relation("left" if side[1] == "left" else "right", (IT,))
    if words.take("in the corner(?: of the room)?"):
        return Relation("corner")
    if words.take("(?:in )?between"):
        if words.take("(?:the )?two") and (both := _head(words)):
            return Relation("between", (both, both))
        if (one := _head(words)) and words.take("and") and (other := _head(words)):
            return Relation("between", (one, other))
    for name, pattern in _RELATIONS.items():
        words.at = start
        if words.take(pattern):
            # Whatever follows an anchor describes the thing sought, but what follows "not" is ruled out.
            anchor = IT if words.take("it") else _head(words)
            if anchor and name == "not" and not words.peek(_RELATIONS["not"]):
                anchor = _where(words, anchor) or anchor
            if anchor:
                return Relation(name, (anchor,))
    words.at = start
    return None
