"""Commands to turn, walk and use things. Each rule returns its steps, or None if it does not apply."""

from give_agents.players.english.descriptions import SIDES, description, located
from give_agents.players.english.words import NUMBER, Words, number
from give_agents.players.meaning import (
    DOORWAY,
    IT,
    TROPHY,
    WALL,
    Approach,
    Cross,
    Description,
    Face,
    Mention,
    Step,
    Turn,
    Use,
    Walk,
)

Steps = list[Step] | None

PRESS = (
    "(?:press|push|click|tap|hit|touch|activate|use|select|choose|try)(?:ing)?"
    "(?: or (?:tap|click|press))?(?: on)?"
)
REACH = (
    "(?:reach|hit|get to|come to|arrive at|bump into|touch|are (?:standing )?"
    "(?:at|next to|beside|by|level with|in front of|facing))"
)
PURPOSE = "to (?:open|close|move|switch off|turn off|disarm|disable|unlock|reveal) (?:the|an?) \\w+(?: tile)?"

_TURN = "(?:keep )?(?:turn|rotat|spin|swing|pivot|fac|look|veer|bear)(?:e|n?ing)?(?: yourself)?"
_SIDE = (
    "(?:(?:to|toward) )?(?:the |your )?(left|right|(?:anti|counter) ?clockwise|clockwise)(?:ward)?"
    "(?! (?:wall|door|doorway|button|one) )"
)
_AROUND = (
    "(?:all the way |right |back )?a?round|about|back|behind you|(?:to face )?the (?:opposite|other) "
    "(?:way|direction)"
)
_ANGLE = "(?:by )?(?:an? )?(90|ninety|quarter|180|half|270)(?: degrees?)?(?: a)?(?: turn)?"
_SLIGHTLY = "slightly|a (?:little bit|little|bit)"
_TURNINGS = {"next": 1, "first": 1, "second": 2, "third": 3, "fourth": 4}
_GO = (
    "(?:(?:keep(?: on)?|carry on|continue|start) )?(?:going|walking|moving|heading|stepping)"
    "|go|walk|move|head|proceed|continue|advance|run|come|carry on|keep(?= straight| on)|get"
    "(?= to| closer)|make your way|return|exit|leave"
)
_FORWARD = "straight(?: on| ahead| forward)?|forward|ahead|onward|on(?! (?:the|your|to) )|further(?! back)"
_BACKWARD = "(?:further )?back(?:ward| up)?|reverse"
_UNIT = "(?:step|tile|square|pace|space|block|cell|time)s?"
_CORRIDOR = "(?:corridor|hall|hallway|passage|room)"


def command(words: Words) -> Steps:
    start = words.at
    for rule in (_turning, _use, _turn, _face, _leave, _walk):
        if steps := rule(words):
            words.take("(?:, )?(?:using|with) the \\w+ (?:arrow|key)(?: key)?|(?:, )?without turning")
            words.take("again|first|next|instead|too|as well|for me|here|there")
            return steps
        words.at = start
    return None


def _times(words: Words) -> int:
    if words.take("(?:, )?(?:once(?: more| again)?(?! you)|again|a second time)"):
        return 1
    if words.take("twice(?: more)?"):
        return 2
    match = words.take(f"({NUMBER}) (?:more )?times?")
    return number(match[1]) if match else 1


def _use(words: Words) -> Steps:
    if words.take("take|grab|get|collect|fetch|claim|pick up|pick"):
        what = description(words)
        words.take("up|out")
        words.take("to (?:win|finish)(?: the game)?")
        if what and what.kind in ("door", "doorway"):
            return [Cross(what)]
        return [Use(TROPHY)] if what and what.kind in ("trophy", "it") else None
    if not words.take(PRESS):
        return None
    what = description(words) or (IT if words.peek("again|once more") else None)
    if what and what.kind in ("door", "doorway"):
        return [Cross(what)]
    if not what or what.kind not in ("button", "trophy", "it"):
        return None
    times = _times(words)
    words.take(PURPOSE)
    steps: list[Step] = [Use(located(words, what), times)]
    while True:
        start = words.at
        joined = words.take("(?:, )?(?:and then|and|then|followed by)|,")
        more = joined and description(words)
        if not more or more.kind != "button" or words.peek("is|are|will|opens|sets"):
            words.at = start
            return steps
        steps.append(Use(more, _times(words)))


def _side(words: Words) -> int:
    match = words.take(_SIDE)
    return 0 if not match else SIDES.get(match[1], 1 if match[1] == "clockwise" else -1)


def _angle(words: Words) -> int:
    match = words.take(_ANGLE)
    return 0 if not match else {"180": 2, "half": 2, "270": 3}.get(match[1], 1)


def _turn(words: Words) -> Steps:
    if words.take("(?:(?:make|do) an? )?(?:u turn|about (?:turn|face)|180(?! degree))"):
        return [Turn(2)]
    verb = words.take(f"{_TURN}|(?:make|take|do|hang) (?:an?|another|one)(?: sharp)?(?: turn)?|another")
    if verb and words.take(f"(?:{_AROUND})(?! for )"):
        return [Turn(2)]
    words.take("sharply")
    slight = words.take(_SLIGHTLY)
    times = _times(words) if verb else 1
    angle = _angle(words)
    if not verb and not words.peek("left|right|to (?:the|your) (?:left|right) [.,]"):
        return None
    side = _side(words)
    words.take("turn")
    slight = slight or words.take(_SLIGHTLY)
    quarters = (angle or _angle(words) or 1) * times * _times(words)
    if verb and words.take("until you (?:can )?(?:see|face|are facing)") and (what := description(words)):
        return [Face(what, side or 1)]
    if not side:
        return [Turn(2)] if quarters == 2 else None
    turn = Turn(2 if quarters % 4 == 2 else side * (quarters if quarters % 4 != 3 else -1), bool(slight))
    if words.take("at|by|(?:when|once) you " + REACH):
        return [Walk(goal=goal), turn] if (goal := description(words)) else None
    if match := words.take(f"(?:after|in) ({NUMBER}) (?:more )?{_UNIT}"):
        return [Walk(number(match[1])), turn]
    if words.take("(?:, )?(?:to face|toward|so (?:that )?you (?:face|are facing))"):
        return [turn, Mention(what)] if (what := description(words)) else None
    return [turn] if verb or not words.peek(f"(?:{NUMBER}) .*") else None


def _turning(words: Words) -> Steps:
    match = words.take(
        f"take the ({'|'.join(_TURNINGS)})(?: (?:turning|turn|corridor) (?:on|to) (?:the|your))? (left|right)"
        "(?= (?:[.,]|and|then) )"
    )
    if not match:
        return None
    side = SIDES[match[2]]
    return [Walk(goal=Description("turning", rank=("near", _TURNINGS[match[1]]), bearing=side)), Turn(side)]


def _face(words: Words) -> Steps:
    if words.take(
        "turn (?:to face|toward|to|so (?:that )?you (?:face|are facing))|face"
        "|look (?:at|(?:a?round )?for|toward)"
        "|find|locate"
    ):
        return [Face(what)] if (what := description(words)) else None
    return None


def _leave(words: Words) -> Steps:
    if words.take(
        "(?:leave|exit|(?:go|walk|get) out of) (?:the|this) room|enter the (?:next |other )?" + _CORRIDOR
    ):
        what = description(words) if words.take("through|by|via") else DOORWAY
        return [Cross(what)] if what else None
    if words.take("approach|stand (?:in front of|at|by|next to)"):
        return [Approach(what)] if (what := description(words)) else None
    if words.take(f"follow (?:the|this) {_CORRIDOR}(?: to (?:the|its) end)?|cross the room"):
        return [Walk(goal=WALL)]
    if words.take("follow (?:the|this|my) arrow(?: on the floor)?"):
        return [Approach(Description("arrow"))]
    if words.take("pass(?! through)"):
        return [Walk(goal=what, until="past")] if (what := description(words)) else None
    return None


def _count(words: Words) -> int | None:
    if match := words.take(
        f"(?:for |by )?(?:about )?(?:another |a further )?({NUMBER})(?: more)?(?: {_UNIT})?(?: more)?"
    ):
        return number(match[1])
    if words.take(
        f"(?:a|another|a single)(?: more| small)? {_UNIT}|once(?: more)?(?! you)|a (?:little )?bit|a little"
    ):
        return 1
    return 2 if words.take("twice") else None


def _walk(words: Words) -> Steps:
    """A verb and, in any order, a direction, a count and a goal. Any one of them may stand alone."""
    verb = words.take(f"{_GO}|(step)|(take|make)|pass")
    single, needs_count = (bool(verb[1]), bool(verb[2])) if verb else (False, False)
    steps, way, straight = None, 0, False
    end: Step | None = None
    while True:
        start = words.at
        if steps is None and (steps := _count(words)) is not None:
            continue
        if words.take(_BACKWARD):
            way = 2
        elif words.take(f"{_FORWARD}|(?:down|along|up|across) (?:the|this) (?:{_CORRIDOR}|wall)|all the way"):
            straight = True
        elif not end and (end := _goal(words, straight=straight or steps is not None)):
            continue
        elif not way and (side := _side(words)):
            way = side
        elif not (end and words.take(f"(?:and )?into the (?:next |other )?{_CORRIDOR}")):
            words.at = start
            break
    # Without a verb, a bare number is no command.
    has_unit = words.text.endswith(("step ", "steps ", "more "), 0, words.at)
    if (needs_count and steps is None) or not (verb or straight or way == 2 or (steps and (way or has_unit))):
        return None
    turn: list[Step] = [Turn(way)] if way in (-1, 1) else []
    if steps is not None:
        return [*turn, Walk(steps, way == 2, end.goal if isinstance(end, Walk) else None)]
    if isinstance(end, Walk) and way == 2:
        return [Walk(None, True, end.goal, end.until)]
    return [*turn, end or Walk(1 if single or way == 2 else None, way == 2)]


def _goal(words: Words, *, straight: bool) -> Step | None:
    start = words.at
    words.take(",")
    what: Description | None
    if words.take(
        "as far as (?:you can(?: go)?|possible)|until you (?:cannot|can go no)(?: go| walk| move)?"
        "(?: any)?(?: further| farther| more)?"
    ):
        return Walk(goal=WALL)
    if words.take("until i (?:say|tell you)(?: to)?(?: stop| so)?"):
        return Walk()
    if words.take(f"(?:into|to) the (?:next |other )?{_CORRIDOR}"):
        if not words.take("through|via"):
            return Cross(DOORWAY)
        if what := description(words):
            return Cross(what)
    elif words.take("(?:out |in )?through"):
        if (what := description(words)) and what.kind in ("door", "doorway", "it"):
            return Cross(what)
    elif words.take("until you (?:can )?see"):
        if what := description(words):
            return Walk(goal=what, until="seen")
    elif words.take("past|beyond|over(?! to)|across(?! to)|until you (?:pass|have passed|are past)"):
        if what := description(words):
            return Walk(goal=what, until="past")
    elif words.take(f"as far as|until(?: you {REACH})?|and stop (?:at|by|next to|beside|in front of)"):
        if what := description(words):
            return Walk(goal=what)
    elif words.take("(?:up |over |across |closer |on )?to|toward|for") and (what := description(words)):
        if what.kind == "wall" or (straight and what.kind not in ("button", "trophy", "safe", "it")):
            return Walk(goal=what)
        return Approach(what)
    words.at = start
    return None
