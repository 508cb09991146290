"""Clauses that ask for nothing: remarks, signals, warnings and statements of where things are."""

from dataclasses import replace

from give_agents.players.english.commands import Steps, command
from give_agents.players.english.descriptions import description, located
from give_agents.players.english.goals import JUNCTIONS, SEE, place
from give_agents.players.english.lexicon import COLOURS, PRESS, UNKNOWN_WORD
from give_agents.players.english.words import BOUNDARY, COMPASS, NUMBER, POINT, UNIT, Words, number
from give_agents.players.meaning import (
    IT,
    PLACES,
    USABLE,
    Anchor,
    Avoid,
    Description,
    Mention,
    Signal,
    Use,
    Walk,
)

_GETTING = "(?:you are |that is )?(?:getting |much |even |still )*"
_SIGNALS = {
    Signal("search"): r"(?:[^ .,]+ ){0,8}(?:warm|hot)\w* (?:or|and) cold\w*",
    Signal("warmer"): f"{_GETTING}(?:warmer|warm|hotter|hot|closer)",
    Signal("colder"): f"{_GETTING}(?:colder|cold|cooler|freezing|further away)",
    Signal(
        "stop"
    ): "stop(?: walking| moving| t?here)?|halt|wait(?: t?here| a (?:moment|second))?|hold (?:on|it|up)"
    "|hang on|whoa|freeze|stand still|stay (?:t?here|where you are|put)|do not move|not (?:that|this) way"
    "|(?:that is |that was |you are (?:going|facing|heading) )?(?:the )?wrong (?:way|direction)"
    "|(?:that was |that is |you went |you have gone )?(?:a bit |a little )?too far",
    Signal(
        "repeat"
    ): "again|(?:do (?:that|it|the same)|same) again|one more time|once more(?= [.] )|repeat(?: that)?"
    "|keep turning",
    Signal("quit"): "(?:choose )?quit(?: the game| to finish)?|give up",
}
_NEGATION = (
    "do not|never(?! mind)|(?:you|we) (?:must|should|do|will) not|no need to|avoid(?:ing)?|without"
    "|ignor(?:e|ing)|skip"
    "|(?:keep|stay|steer)(?:ing)? (?:well )?(?:off|away from|clear of)|(?:be careful|careful|try"
    "|make sure|take care) not to"
    "|(?:watch|look) out for|beware(?: of)?|(?:be )?careful (?:of|with)|mind|watch(?= the| your)"
)
_INTERJECTIONS = (
    "(?:that is |you are doing |so )?(?:good|great|nice|perfect|excellent|fine|correct|brilliant|super"
    "|lovely|awesome"
    "|cool|sweet|wonderful|splendid|fantastic)(?: job| work| luck| one| going| stuff)?|(?:well|nicely) done"
    "|congratulations|congrats|ok|okay|yes|yeah|yep|yup|no|nope|nah|oops|whoops|sorry|hello|hi|hey"
    "|thanks|thank you"
    "|alright|oh|ah|um|uh|hmm|well|wow|(?:all|that is) right|that is it|not quite|never mind|no "
    "(?:problem|worries)"
    "|hurry(?: up)?|whatever you do|(?:almost|nearly) (?:there|done)|(?:be )?careful|watch out"
    "|look out|warning"
    "|(?:whenever you are )?ready|wrong (?:button|one)|not (?:that|this)(?: one| button)?(?= [.,])|keep it up"
    "|(?:let us )?try (?:that |this )?again(?= [.,])|(?:press|push|touch) (?:the )?buttons? (?:that "
    "|when |if )?i(?: \\w+)+"
    "|(?:here|there|off) (?:we|you) go|let us go(?= [.,])|come on|take your time|go for it|way to go|got it"
)
_REMARK_OPENINGS = (
    "because|since|as (?:it|that|they)|which|otherwise (?:it|the|you will)|or (?:you|it|the)|although"
    "|though|welcome"
    "|are you|let (?:me|us)|i (?:am|will|have|can)|we (?:have|must start|need to start)|this game"
    "|there (?:is no|are|is one thing)"
    "|(?:that|this|it|they|these|those|you|we)(?: have| has)? (?:was|were|is not|are not|did|does|won"
    "|win|made|went|got"
    r"|took|hit|set|sets|opens|lost|shut|slid|\w+ed)|(?:opened|closed|switched|turned|moved|pressed"
    r"|uncovered|revealed)"
    f"|(?:{NUMBER}) (?:more )?(?:buttons?|press(?:es)?|to go|down [.,]|left [.,])|"
    "(?:you can )?walk over it|click to press"
    r"|look at the wall you are standing at|(?:use|hold) (?:an|the)(?: \w+)? arrow(?= key| down| to)"
    r"|you can (?:quit|press h)"
)
_BE = "(?:is|are|(?:will|should|would|must|may|might) be|lies|sits|stands|hangs)(?: located| waiting| found)?"
_DESTINATION = (
    r"(?:(?:position|pos|number|spot|location|place|point) )?(?:\d|one(?= is| will)|two|three|four"
    r"|five|six|seven)|x"
    "|(?:the|your) (?:destination|goal|target|position|spot)"
)
_TARGET = (
    "(?:the|your|our) (?:next |first |last |final |right |correct )?(?:one|button|target|goal|stop)"
    "(?: (?:that )?(?:you|we|i) (?:need|want|mean|are after)(?: next)?| to (?:press|push))?"
)


def interjection(words: Words) -> Steps:
    return [] if words.take(f"(?:{_INTERJECTIONS})(?! (?:of|with|not|for|further|more|need) )") else None


def remark(words: Words) -> Steps:
    """Pass over talk of what has happened, and of reasons."""
    if words.take(_REMARK_OPENINGS):
        words.rest()
        return []
    return None


def signal(words: Words) -> Steps:
    for found, pattern in _SIGNALS.items():
        if words.take(f"(?:{pattern})(?= (?:{BOUNDARY}|turn|go|press|you) )"):
            return [found]
    return None


def warning(words: Words) -> Steps:
    """What is forbidden is never done. A forbidden button is also ruled out of the other descriptions."""
    if words.take("do not forget to"):
        return command(words)
    if not words.take(f"{_NEGATION}|not"):
        return None
    words.take(PRESS)
    what = description(words)
    words.rest("[.,]|then|but|so|and(?! the| an?)")
    return [Avoid(what)] if what and what.kind in ("button", "one") and what != Description(what.kind) else []


def compass(words: Words) -> Steps:
    """Read "you are facing north" and "north is to your left"."""
    if point := words.take(
        f"you (?:are (?:facing|looking|heading)|face|start(?: out)? facing) (?:due )?({POINT})"
    ):
        return [Anchor(COMPASS[point[1]])]
    if point := words.take(f"({POINT}) is|(?:this|that) (?:way|direction) is ({POINT})"):
        bearing = located(words, IT).bearing if point[1] else 0
        return None if bearing is None else [Anchor((COMPASS[point[1] or point[2]] - bearing) % 4)]
    return None


def arrival(words: Words) -> Steps:
    """Read a statement that says where to walk, such as "you will come to a lamp"."""
    start = words.at
    if words.take(
        "you (?:will|should)(?: then| soon)?(?= reach| hit| come| arrive| get to| run into| end up"
        "| be (?:at|in|on|standing|next))"
    ):
        end = place(words)
        return [replace(end, may_stay=True)] if end and end.goal != IT else None
    if words.take(f"(?:{_DESTINATION}) {_BE}"):
        words.take("at|in|on|by|where")
        if count := words.take(f"({NUMBER}) {UNIT} (?:ahead|forward|away|down|in front of you)"):
            return [Walk(number(count[1]))]
        return command(words, "go") if words.peek(f"{NUMBER}|down|all the way") else _to(place(words))
    words.take("at|in|on")
    count = words.take(f"({NUMBER}) (?:{UNIT}|{JUNCTIONS}) (?:(past)|before)")
    if (
        (goal := description(words))
        and goal != IT
        and words.take(f"(?:, )?(?:that |there |this )?{_BE} (?:{_DESTINATION})(?= [.,])")
    ):
        return [Walk(goal=goal, offset=number(count[1]) * (1 if count[2] else -1) if count else 0)]
    words.back_to(start)
    return None


def _to(end: Walk | None) -> Steps:
    return [end] if end and end.goal != IT else None


def statement(words: Words) -> Steps:
    """Read a clause that draws attention to something, which "it" may then stand for."""
    start = words.at
    for rule in (_wanted, _existence, _location):
        if (steps := rule(words)) is not None:
            return steps
        words.back_to(start)
    return None


def _wanted(words: Words) -> Steps:
    if words.take(
        f"(?:you|we|i) (?:need|want|mean|meant|are after)|(?:it|{_TARGET}) is(?= the| that)|next (?:is|up)"
    ):
        what = description(words)
        return [Use(what, implied=True)] if what and what.kind in (*USABLE, "one") else None
    if words.take(
        r"(?:we|i|let us(?: go)?(?: and)?(?= find| get| look)|our \w+(?: \w+)?|you are (?:looking"
        r"|heading|aiming|making)(?= for))"
    ):
        # Whatever else the guide says of itself, an object that it names is the topic.
        while not words.peek(BOUNDARY) and not words.peek("left|right|forward|turn|go|walk|press"):
            if words.peek("the|an?") and (what := description(words)):
                words.rest()
                return [Mention(what)]
            words.take(r"\S+")
        return [] if words.peek(BOUNDARY) else None
    if words.take(f"(?:{_TARGET}) is"):
        button = located(words, Description("button"))
        return [Use(button, implied=True)] if button != Description("button") else None
    return None


def _existence(words: Words) -> Steps:
    where = located(words, IT) if words.peek("on|to|in|ahead|behind|straight|at|up|over|off") else IT
    words.take(",")
    verb = words.take(
        f"there {_BE}|(?:(?:do|can) you |you (?:will |should |can |would )?)?(?:be able to )?(?:{SEE})"
        "|you (?:will|should) find"
        "|you (?:will|should) (?:be facing|face|have)|you are facing|you (?:are|should be) looking "
        "(?:at|down)" + (f"|{_BE}" if where != IT else "")
    )
    if not verb or not (what := description(words)):
        return None
    faces = "fac" in verb[0] or "looking" in verb[0]
    bearing = next((each for each in (what.bearing, where.bearing) if each is not None), 0 if faces else None)
    what = replace(what, bearing=bearing, wall=where.wall if what.wall is None else what.wall)
    words.rest()
    return [Mention(what, expected=" should " in verb[0] or " will " in verb[0])]


def _location(words: Words) -> Steps:
    if words.take(
        f"you (?:are|have reached|(?:will|may|might) (?:not )?(?:have|{UNKNOWN_WORD}))|(?:that|this"
        "|it) is not"
    ):
        words.rest()
        return []
    what = description(words)
    if not (
        what or words.take(f"(?:the |your |our |my |an? )?{UNKNOWN_WORD}(?: {UNKNOWN_WORD})?|they|here|there")
    ):
        return None
    if not (
        verb := words.take(rf"{_BE}|will|would|has|have|was|were|can|does|sets|opens|leads|\w+ed(?<!red)")
    ):
        return None
    if (
        what
        and what.kind == "button"
        and words.take("the one(?: (?:that )?(?:you|we) (?:need|want)| to press)?(?= [.,])")
    ):
        return [Use(what, implied=True)]
    start = words.at
    colour = words.choose(COLOURS)
    longer = located(words, replace(what, colour=colour or what.colour)) if what else None
    rest = words.rest()
    if not what or not longer or any(word in rest for word in ("alarm", "wrong", "trap")):
        return []
    if longer.compass is not None and what.compass is None and what.kind != "it":
        return [Anchor(longer.compass, what, " wall " in words.text[start : words.at])]
    if longer == what and what.kind in ("it", "one", *PLACES):
        return []
    return [Mention(longer, expected=verb[0].startswith(("should", "will")))]
