"""The phrases of a command. Each fills a slot of a `Command`, in any order."""

import re
from collections.abc import Callable

from give_agents.players.english.descriptions import PURPOSE, description
from give_agents.players.english.frame import Command
from give_agents.players.english.goals import JUNCTIONS, read_goal, read_path, read_stance, read_when
from give_agents.players.english.lexicon import ORDINALS, PRESS
from give_agents.players.english.words import COMPASS, HALL, NUMBER, POINT, SIDES, UNIT, Words, number
from give_agents.players.meaning import ENTRANCE, IT, WALL, Description, Walk

_VERBS = {
    "stop": "(?:stop|stopping|halt|wait|stand|end up|ending)(?= at| in| on| by| next| beside| when| once"
    "| before"
    "| after| between| near| one| as soon)",
    "leave": "(?:leave|leaving|exit|exiting|(?:go|walk|get|head|step) out(?: of)?|out(?: of)?(?= the))",
    "enter": "enter(?:ing)?",
    "find": "find|locate|(?:look|search)(?: a?round)? for|spot",
    "face": "fac(?:e|ing)|look(?:ing)? (?:at|down|along|into)",
    "turn": "(?:keep )?(?:turn|rotat|spin|spinn|swing|swivel|pivot|look|veer|bear|orient|position|align)"
    "(?:e|ing)?(?: yourself)?",
    "step": "step(?:ping)?|hop",
    "follow": "follow(?:ing)?|stay (?:on|in)",
    "approach": "approach",
    "cross": "cross(?:ing)?",
    "return": "return|retrace your steps",
    "go": "(?:(?:keep(?: on)?|carry on|continue|start) )?(?:going|walking|moving|heading|travell?ing"
    "|continuing)"
    "|go|walk|move|head|proceed|continue|advance|run|come|travel|stroll|march|wander|amble|shuffle"
    "|scoot|trot|stride|venture|carry on|keep(?= straight| on"
    "| forward| ahead)|get(?= to| closer| over| back| through| into)|(?:make|work) your way|press on"
    "(?= [.,])",
    "press": f"{PRESS}|give(?= it | that | the )",
    "take": "take|taking|grab|get|collect|fetch|claim|pick up|pick|make|making|do|hang|help yourself to",
}
_FILLER = (
    f"{PURPOSE}|(?:using|with) the \\w+ (?:arrow|key)(?: key)?|without turning|on the spot|in place"
    "|for me|yourself"
    "|instead|too|as well|first|next(?! to)|here|there|up|out|over|off|or|more|for|by|of|a total of"
    "|total|in all"
    "|sharp(?:ly)?|hard|quick|immediate|way|this way|that way|(?:in )?(?:that|this|the same) direction"
    "|from t?here"
    r"|(?:a|another|one more)(?: \w+)? (?:press|push|click|tap|try|go|poke)|if you (?:would|will|like"
    r"|can)|when you are ready"
)


def fill(words: Words, command: Command) -> bool:
    """Read one phrase into a command. Returns False, and reads nothing, if none fits a free slot."""
    start = words.at
    for rule in _RULES:
        if rule(words, command):
            return True
        words.back_to(start)
    return False


def _verb(words: Words, command: Command) -> bool:
    if (
        words.take("(?:(?:make|do|pull) an? )?(?:you turn|u turn|about (?:turn|face)|180(?! degree))")
        and command.side is None
    ):
        command.verb, command.side = "turn", 2
        return True
    if command.verb == "turn" and words.take("(?:and |to )?face"):
        command.verb = "face" if command.side is None else "turn"
        return True
    has_begun = (
        command.side is not None or command.count is not None or command.walk.straight or command.thing
    )
    if command.verb or has_begun or command.walk.goal or command.through:
        return False
    command.verb = words.choose(_VERBS)
    return command.verb is not None


def _turning(words: Words, command: Command) -> bool:
    """Read "the second left"."""
    if command.side is not None or not words.take("the|your"):
        return False
    rank = (
        ("far", 1)
        if words.take("last")
        else ("near", int(words.choose(ORDINALS | {"1": "next|first|1st"}) or 0))
    )
    side = words.take(r"(?:available |possible )?(left|right)(?: turn)?(?! (?:one|button|door\w*|wall) )")
    if not (rank[1] and side):
        return False
    command.side = SIDES[side[1]]
    command.when = Walk(
        goal=Description("turning" if rank[1] == 1 else "hall", rank=rank, bearing=command.side)
    )
    return True


def _side(words: Words, command: Command) -> bool:
    if command.side is not None or command.compass is not None or command.verb == "press":
        return False
    if command.walk.goal and command.verb != "turn":
        return False
    if point := words.take(f"(?:(?:to|toward) the )?(?:due )?({POINT})(?! wall| door| button)"):
        command.compass = COMPASS[point[1]]
        return True
    turns = command.verb in ("turn", "face")
    words.take("a?round(?= to (?:the|your) (?:left|right))")
    if words.take(
        "(?:all the way |right |back |completely )?a?round(?! (?:the|it|a|for|this|that) )|about"
        "(?! \\w+ \\w+s )|back|behind you"
        if turns
        else "(?:in )?the (?:opposite|other) (?:way|direction)"
    ) or (turns and words.take("(?:in )?the (?:opposite|other) (?:way|direction)")):
        command.side = 2
        return True
    if words.take("left or right|right or left"):
        return command.verb == "turn"
    to = words.take("to|toward|on")
    side = words.take(
        "(?:the |your |an? |another |one(?: more)? )?(?:(?:sharp|hard|quick|immediate) )?"
        r"(left|right|(?:anti|counter) ?clockwise|clockwise)(?:ward)?(?: turn(?! (?:left|right) ))?"
        rf"(?! (?:wall|door\w*|button|{HALL}|of) | one [.,])"
    )
    if not side or (command.walk.straight and command.count is not None and not to):
        return False
    command.remains = bool(words.text[: words.at].endswith(("steps left ", "more left ")))
    command.is_way = bool(re.match("an? |another ", side[0]))
    command.side = SIDES.get(side[1], 1 if side[1] == "clockwise" else -1)
    return True


def _angle(words: Words, command: Command) -> bool:
    if angle := words.take(
        "(?:an? )?(90|ninety|quarter|180|half|270)(?: degrees?)?(?: a)?(?: turn)?(?! way)"
    ):
        command.verb = "turn" if command.verb == "take" else command.verb
        command.quarters = {"180": 2, "half": 2, "270": 3}.get(angle[1], 1)
        return True
    if command.verb == "take" and words.take("an?(?: sharp)? turn"):
        command.verb = "turn"
        return True
    if words.take("slightly|a (?:little bit|little|bit|touch|tad)"):
        command.slight = True
        return True
    return False


def _direction(words: Words, command: Command) -> bool:
    if command.verb == "press" or (
        command.walk.straight and command.count is not None and words.peek(f"forward (?:{NUMBER})")
    ):
        return False
    if words.take("(?:back )?(?:the way|to where|where) you came(?: from| in)?"):
        command.side = 2
        return command.set(straight=command.verb != "turn")
    if words.take("(?:further )?back(?:ward| up)?|(?:in )?reverse"):
        return command.set(backward=True)
    if words.take(
        "straight(?: on| ahead| forward)?|forward|ahead|onward|on(?! (?:the|your|to|a) )|further"
        "|in front of you"
    ):
        return command.set(straight=True)
    if words.take(
        "(?:all the way|the (?:whole|entire|full) (?:way|length)(?: of)?|the length of)(?: down| up)?"
        "(?! a?round)"
    ):
        command.endless = True
        return True
    if bends := words.take(
        "(?:all the way )?a?round(?: (?:the|a|all the|both|two) (?:corner|bend|curve|turn)s?)?(?! the"
        "| it)|as it (?:winds|bends|turns|curves)(?: a?round)?"
    ):
        command.one_bend = bends[0].endswith("corner ")
        return command.set(winding=True)
    return False


def _count(words: Words, command: Command) -> bool:
    if times := words.take(
        f"(once)(?: more| again)?(?! you| at| past| in| there)|(twice)(?: more)?|({NUMBER}) (?:more )?times?"
    ):
        if command.times is not None:
            return False
        command.times = 1 if times[1] else 2 if times[2] else number(times[3])
        return True
    if words.take("again|a second time"):
        command.again = True
        return True
    if command.verb == "press":
        return False
    roughly = words.take("about|around|roughly|approximately|maybe|some")
    found = words.take(
        f"(?:another |a further |the )?({NUMBER})(?: (?:or|to) (?:{NUMBER}))?(?: more| full| small| short)?"
        f"(?: (?:{UNIT}|({JUNCTIONS})))?(?: more)?(?! of | (?:chair|lamp|couch|table|clock|statue"
        "|button)e?s )"
    ) or words.take(
        f"(?:an?|another|a single)(?: more| small)?() (?:{UNIT}|())(?! with| where| in between| between)"
    )
    if not found:
        return False
    count, in_junctions = number(found[1]) if found[1] else 1, bool(found[2])
    if relative := words.take("(?:forward |ahead )?(?:(past|beyond|after)|before|short of)(?= the| an?| it)"):
        if not (what := description(words)) or (command.walk.goal and not command.walk.passing):
            return False
        return command.set(goal=what, offset=count if relative[1] else -count, in_junctions=in_junctions)
    if command.count is not None:
        return False
    command.count, command.counted = count, found[0].strip() != found[1]
    return command.set(in_junctions=in_junctions, roughly=bool(roughly) or " or " in found[0])


def _thing(words: Words, command: Command) -> bool:
    if command.thing or command.walk.goal or command.count is not None or command.through:
        return False
    if command.side is not None and command.verb != "turn":
        return False
    if command.verb == "leave" and words.take("(?:the )?(?:same )?way (?:that )?you came(?: in)?"):
        command.through = ENTRANCE
        return True
    command.thing = description(words)
    if command.verb == "leave" and words.take("by|using"):
        command.through = description(words)
    if command.verb == "follow" and command.thing == WALL:
        command.thing = IT
    return command.thing is not None


def _filler(words: Words, _: Command) -> bool:
    return bool(words.take(_FILLER))


_RULES: tuple[Callable[[Words, Command], bool], ...] = (
    *(_verb, _turning, _angle, _side, _direction, _count),
    *(read_stance, read_goal, read_path, read_when, _thing, _filler),
)
