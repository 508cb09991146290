"""Noun phrases: determiner, adjectives, noun, and then any phrases that say where."""

from dataclasses import replace

from give_agents.players.english import lexicon
from give_agents.players.english.lexicon import COLOURS, EXTREMES, NOUNS, UNKNOWN_WORD
from give_agents.players.english.words import COMPASS, HALL, NUMBER, POINT, SIDES, UNIT, Words, number
from give_agents.players.meaning import IT, PLACES, WAYS, Description, Relation, RelationName

DEEPEST = 4
_DETERMINER = (
    "(?:one|all|both) of the|the|an?|that|this|these|those|any|some|our|your(?= first| next| second"
    "| third| trophy| prize)"
)
_OFF = "(?:(?:off|over|round|around|a (?:little|bit)|slightly|up|straight|dead|way|further) )*"
_BEARINGS = {
    "-1": f"{_OFF}(?:on|to|at|toward) your (?:immediate )?left(?: side)?|(?:to the )?left of you",
    "1": f"{_OFF}(?:on|to|at|toward) your (?:immediate )?right(?: side)?|(?:to the )?right of you",
    "0": f"{_OFF}(?:(?:in|to (?:the|your)) front(?: of you)?(?! of)|ahead(?: of you)?)|before you|facing you"
    "|(?:that )?you are (?:facing|looking at)|across the room|in the distance|opposite you",
    "2": f"{_OFF}(?:behind(?: you)?(?! the| it)|(?:at|to|on) your back|in back of you)",
}
_WALLS = {
    "-1": "(?:on|in|along|against) the (?:left(?: side)? wall|wall (?:on|to) (?:your|the) left)",
    "1": "(?:on|in|along|against) the (?:right(?: side)? wall|wall (?:on|to) (?:your|the) right)",
    "0": "(?:on|in|against) (?:the (?:(?:far|opposite|front|facing|end|back) wall|wall "
    "(?:facing you|(?:straight )?ahead(?: of you)?|in front(?: of you)?|opposite|you are facing))|this wall)",
    "2": "(?:on|in|against) the wall behind(?: you)?",
}
_RELATIONS: dict[RelationName, str] = {
    "left": "(?:(?:to|on) the )?left (?:side )?of",
    "right": "(?:(?:to|on) the )?right (?:side )?of",
    "nearest": "(?:nearest|closest|nearer|closer)(?: to)?",
    "furthest": "(?:furthest|further)(?: away)? from",
    "near": "next to|beside|by|near(?: to)?|close to|adjacent to|alongside",
    "above": "above|over|on top of",
    "below": "below|under|underneath|beneath",
    "opposite": "opposite(?: to)?|across from",
    "not": "(?:, )?(?:but |and )?not|other than|rather than|instead of",
    "with": "with|containing|contains|has|having|holding|occupied by|marked by|where there is"
    "|where you (?:can |will )?(?:see|find)|where(?= (?:the|a) )",
}
_LINK = (
    "(?:that|which)(?: is| hangs| stands| sits| lies| will be| should be)?|located|standing|sitting|hanging"
    "|(?:that )?you (?:can )?see(?= on| to| in| ahead)"
)
_GROUP = "row|group|cluster|panel|pair|column|bunch|set|wall|two|three|four"
_NO_NEWS = (
    "on the wall(?! (?:on|to|behind|ahead|facing|in front|opposite|straight) )|over there|here|on the floor"
    f"|(?:in|of|inside) (?:this|the|that|your)(?: same| next)? (?:room|area|{HALL})(?! with)|in view|in sight"
    f"|(?:in|from|out of|inside) the (?:open )?safe|(?:that )?you (?:can )?see|(?:in|on|at|of) it|of them"
    f"|in the (?:middle|centre) of (?:it|(?:the|this|that) (?:{HALL}|room|intersection))"
    f"|(?:of|in|on) (?:the|that|this) (?!wall)(?:{_GROUP})|of (?:the|this|that) wall|(?:down|up|away"
    "|along)(?= [.,]| is )|beside you|next to you|nearby"
    "|(?:that )?you (?:need|want|are after)(?: next)?|(?:that )?you (?:come to|reach|get to|find"
    f"|meet)|of the {HALL}"
)
PURPOSE = (
    "(?:in order )?to (?:open|close|move|switch|turn (?:off|on)|disarm|disable|deactivate|unlock"
    "|reveal|uncover"
    r"|slide|win|finish|start|begin|enter the code|make|clear|shut|continue the)(?: (?!and |then "
    r"|but )[^ .,]+)*"
)
_USED = (
    "(?:that |which )?(?:you|we) (?:have )?(?:last |first )?(?:(?:came|come|went|walked|passed|entered)"
    "(?: in| out)?(?: through| from| by)?|pressed|pushed|clicked|hit|used)"
    "(?: (?:earlier|before(?! the)|last|first|a moment ago|previously))?|(?:from|as) before"
)
_COUNTABLE = "|".join([*lexicon.FURNITURE.values(), NOUNS["junction"], NOUNS["hall"]])
_PLAIN = Description("")


def description(words: Words) -> Description | None:
    """Read a noun phrase, or leave the place as it was."""
    start = words.at
    if found := head(words):
        return located(words, found)
    words.back_to(start)
    return IT if words.take("it|that|this|them") else None


def head(words: Words) -> Description | None:
    """Read a noun phrase as far as its noun."""
    start, determiner = words.at, words.take(_DETERMINER)
    found, unknown = replace(_PLAIN, any_one=bool(determiner and determiner[0] == "any ")), 0
    for _ in range(8):
        if longer := _adjective(words, found):
            found = longer
        elif kind := words.choose(NOUNS):
            if kind == "spot" and not determiner and found == _PLAIN:
                break
            return _compound(words, replace(found, kind=kind))
        elif words.take(f"ones?(?! (?:more )?(?:{UNIT}|time))") and (determiner or found != _PLAIN):
            # A bare "this one" points back, and "the one by the lamp" does not.
            is_bare = found == _PLAIN and words.peek("[.,]|again|and|then")
            return IT if is_bare else replace(found, kind="one")
        elif (
            determiner
            and unknown < 2
            and determiner[0] not in ("that ", "this ")
            and words.skip(UNKNOWN_WORD)
        ):
            unknown += 1
        elif not unknown and (found.colour or (found.rank and words.peek("from"))):
            return replace(found, kind="button")
        elif not unknown and determiner and (found.other or found.used) and words.peek("[.,]|again"):
            return replace(found, kind="one")
        else:
            break
    words.back_to(start)
    return None


def _adjective(words: Words, found: Description) -> Description | None:
    if words.peek(f"{NOUNS['alarm_tile']}|{NOUNS['end']}"):
        return None
    if colour := words.choose(COLOURS):
        return replace(found, colour=colour)
    if ordinal := words.choose(lexicon.ORDINALS):
        end = "far" if words.take("(?:to |from )?(?:the )?last") else words.choose(EXTREMES)
        return replace(found, rank=(end or "", int(ordinal)))
    if words.take("next to last|penultimate"):
        return replace(found, rank=("far", 2))
    if end := words.choose(EXTREMES):
        return replace(found, rank=(end, 1))
    if count := words.take(rf"(two|three|four|[2-4])(?= (?:{_COUNTABLE}) )"):
        return replace(found, rank=("near", number(count[1])))
    if place := _place(words):
        return replace(found, place=place)
    if quality := words.choose(lexicon.QUALITIES):
        return replace(found, quality=quality)
    if state := words.take("(open|opened)|closed|shut"):
        return replace(found, is_open=bool(state[1]))
    if point := words.take(POINT):
        return replace(found, compass=COMPASS[point[0].strip()])
    for pattern, changed in (
        ("highlighted|marked|framed|outlined", replace(found, highlighted=True)),
        ("other|another|opposite(?= wall| end)", replace(found, other=True)),
        ("same|previous", replace(found, used=-1)),
        (lexicon.PLAIN_ADJECTIVES, found),
    ):
        if words.take(pattern):
            return changed
    return None


def _compound(words: Words, found: Description) -> Description:
    """Read the second noun of "the lamp corner", and what "the end" is the end of."""
    if found.kind in lexicon.FURNITURE and (
        kind := words.choose({k: NOUNS[k] for k in ("junction", "corner", "hall")})
    ):
        return Description(kind, rank=found.rank, relations=(Relation("with", (Description(found.kind),)),))
    if found.kind in ("dead_end", "corner"):
        words.take(f"(?:square )?(?:area|intersection|{HALL})")
    start = words.at
    if found.kind == "end" and words.take("of") and not (head(words) or words.take("it|this|that")):
        words.at = start
    if found.kind in ("wall", "hall", "turning") and found.place in SIDES:
        return replace(found, place=None, bearing=SIDES[found.place])
    return found


def _place(words: Words) -> str | None:
    row = words.choose(lexicon.ROWS)
    column = words.choose(lexicon.COLUMNS)
    return "-".join(filter(None, (row, None if row and column == "centre" else column))) or None


def located(words: Words, found: Description) -> Description:
    """Add the phrases that follow a noun and say where it is."""
    for _ in range(10):
        start = words.at
        aside, after_comma = words.take(","), words.at
        if words.take(_USED) and not words.peek("before|after"):
            found = replace(
                found,
                used=0 if "first" in words.text[start : words.at] or found.rank == ("", 1) else -1,
                rank=None,
            )
            continue
        words.at = after_comma
        words.take(_LINK)
        longer = _where(words, found)
        if (
            longer is None
            and aside
            and (place := _place(words))
            and words.peek("[.,]")
            and found.kind == "button"
        ):
            longer = replace(found, place=place)
        if longer is None and aside:
            words.at = start
            longer = _apposition(words, found)
        if longer is None:
            words.back_to(start)
            if not words.take(f"(?:, )?(?:{_NO_NEWS}|{PURPOSE})") and not _leads_to(words, found):
                break
        found = longer or found
    return found


def _apposition(words: Words, found: Description) -> Description | None:
    """Read ", the left one" or ", the one by the lamp"."""
    words.take(", (?:that is|i mean|it is)|,")
    again = head(words) if words.peek("the") else None
    if not again or again.kind != "one" or again.colour not in (None, found.colour):
        return None
    longer = replace(found, place=again.place or found.place, rank=again.rank or found.rank)
    return longer if longer != found else _where(words, found)


def _leads_to(words: Words, found: Description) -> bool:
    """Pass over where a door leads, which the player cannot know."""
    pattern = (
        f"(?:(?:that|which) leads? |leading )(?:back |out )?(?:in)?to the(?: {UNKNOWN_WORD}| room| {HALL})+"
    )
    return found.kind in WAYS and bool(words.take(pattern))


def _where(words: Words, found: Description) -> Description | None:
    start = words.at
    if wall := words.choose(_WALLS):
        return replace(found, wall=int(wall))
    if point := words.take(
        f"(?:on|in|to|at) the ({POINT})(?: wall| side| end|(?! {UNKNOWN_WORD}))|({POINT}) of (?:you|here)"
    ):
        return replace(found, compass=COMPASS[point[1] or point[2]])
    away = words.take(f"(?:about )?({NUMBER}|an?) {UNIT}(?: away)?")
    if bearing := words.choose(_BEARINGS):
        distance = away and (1 if away[1] in ("a", "an") else number(away[1]))
        is_second = found.bearing is not None and bearing == "0"
        if not (away and found.kind in PLACES):
            return found if is_second else replace(found, bearing=int(bearing), distance=distance)
    words.at = start
    if found.bearing == 0 and (
        side := words.take("and (?:a little |slightly )?(?:on|to) (?:the|your) (left|right)")
    ):
        return replace(found, bearing=SIDES[side[1]])
    if words.take("(?:nearest|closest)(?: to)? you"):
        return replace(found, rank=("near", 1))
    if end := words.take("(?:(?:on|at) the far|furthest(?: to the| on the)?) (left|right)"):
        return replace(found, rank=(end[1], 1))
    if words.take("furthest(?: away)?(?: from you)?(?! (?:to|on|from) )"):
        return replace(found, rank=("far", 1))
    if found.rank and (end := words.take("(?:counting )?from (?:the |your )?(left|right|top|bottom)")):
        return replace(found, rank=(end[1], found.rank[1]))
    if words.take(
        f"(?:in|of|from|among) (?:the|that|this|those)(?: (?:{_GROUP}) of)?(?: (?:{NUMBER}))?(?= "
        "(?:\\w+ )?(?:buttons|ones))"
    ):
        found = replace(found, colour=words.choose(COLOURS) or found.colour)
        return found if words.take("buttons|ones") else None
    if counted := _counted(words):
        return replace(found, rank=counted)
    if relation := _relation(words, found):
        return replace(found, relations=(*found.relations, relation))
    if words.take(
        rf"(?:(?:off|over) )?(?:on|at|in|to) the(?! \w+ of (?!(?:the|that|this) (?:{_GROUP}) ))|on"
        r"(?= top [.,])"
    ) and (place := _place(words)):
        words.take("corner|side|row|end")
        if place in SIDES and (found.kind not in ("button", "one") or found.rank):
            return replace(found, bearing=SIDES[place])
        return replace(found, place=place)
    words.at = start
    return None


def _counted(words: Words) -> tuple[str, int] | None:
    """Read "second from the left" after a noun."""
    start = words.at
    words.take("the")
    ordinal = words.choose(lexicon.ORDINALS)
    if ordinal and (end := words.take("(?:one )?from (?:the |your )?(left|right|top|bottom)")):
        return end[1], int(ordinal)
    words.at = start
    return None


def _relation(words: Words, found: Description) -> Relation | None:
    start = words.at
    if side := words.take("(?:to|on) its (left|right)"):
        return Relation("left" if side[1] == "left" else "right", (IT,))
    if words.take("(?:in )?between"):
        if words.take("(?:the )?two") and (both := head(words)):
            return Relation("between", (both, both))
        if (one := head(words)) and words.take("and") and (other := head(words)):
            return Relation("between", (one, other))
    words.back_to(start)
    if words.take("in|at") and (anchor := head(words)) and anchor.kind in PLACES - {"wall"}:
        return Relation("at", (_nested(words, anchor) if anchor.kind == "room" else anchor,))
    for name, pattern in _RELATIONS.items():
        words.back_to(start)
        # Whatever follows an anchor describes the thing sought, but what follows "not" is ruled out.
        if words.take(pattern) and (anchor := IT if words.take("it") else head(words)):
            if name == "with":
                anchor = _nested(words, anchor) if found.kind in PLACES else anchor
                words.take("is(?: located| standing)?|stands|sits|(?:next to|beside|below|under|above) it")
            elif name == "not" and not words.peek(_RELATIONS["not"]):
                anchor = _where(words, anchor) or anchor
            return Relation(name, (anchor,))
    words.back_to(start)
    return None


def _nested(words: Words, anchor: Description) -> Description:
    if words.depth >= DEEPEST:
        return anchor
    words.depth += 1
    anchor = located(words, anchor)
    words.depth -= 1
    return anchor
