"""Cuts an instruction into commands, warnings, statements and remarks."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest

from give_agents.players.english.commands import PRESS, PURPOSE, REACH, Steps, command
from give_agents.players.english.descriptions import COLOURS, NOUNS, SIDES, description, located
from give_agents.players.english.words import NUMBER, Words, number
from give_agents.players.meaning import (
    IT,
    Avoid,
    Cross,
    Description,
    Mention,
    Reading,
    Signal,
    Step,
    Use,
    Walk,
)

_JOINS = (
    "[.,]|and|then|next(?! to)|first(?! \\w+ (?:button|one))|after that|afterward|finally|lastly|so|but"
    "|try this|i (?:meant?|said)|once more|from t?here|(?:when|once) you (?:are|get) there"
    "|you (?:will )?(?:need to|have to|should|must|can|want to)(?! see| not)"
    "|(?:can|could|would|will) you(?! see)|(?:i want|i need|i would like|i'd like) you to"
    "|we (?:need|have) to(?! start)|try (?:to|and)|let's|(?:start|begin) by"
    f"|go ahead and|go(?: and)?(?= (?:{PRESS}|get|grab|fetch) )|{PURPOSE}"
)
_END = "[.,]|and|then|but|so|before|after|once|when|because"
_REST = "(?:(?!then )[^ .,]+ )*?[^ .,]+(?= (?:[.,]|then) )"
_GETTING = "(?:you are |that is )?(?:getting |much |even |very |still )*"
_SIGNALS = {
    Signal("search"): "(?:[^ .,]+ )*(?:warm|hot)\\w* (?:or|and) cold\\w*",
    Signal("warmer"): f"{_GETTING}(?:warmer|warm|hotter|hot|closer)",
    Signal("colder"): f"{_GETTING}(?:colder|cold|cooler|freezing|further away)",
    Signal("stop"): (
        "stop(?: walking| moving| t?here)?|halt|wait(?: t?here| a (?:moment|second))?|hold (?:on|it)"
        "|freeze|stand still|stay (?:t?here|where you are|put)|do not move|not that way"
        "|(?:that is |that was |you are going |you are facing )?(?:the )?wrong way"
        "|(?:that was |that is |you went |you have gone )?too far"
    ),
    Signal(
        "repeat"
    ): "again|(?:do (?:that|it|the same)|same) again|one more time|repeat(?: that)?|keep turning",
    Signal("quit"): "(?:choose )?quit(?: the game| to finish)?|give up",
}
_NEGATION = (
    "do not|never|you (?:must|should) not|avoid|(?:keep|stay) (?:off|away from|clear of)"
    "|(?:be careful|try|make sure) not to"
)
_PRAISE = "good|great|nice|perfect|excellent|fine|correct|brilliant|super"
_REMARKS = (
    # Praise, greetings and corrections
    f"(?:very |that is |you are doing )?(?:{_PRAISE})(?: job| work| luck)?|well done|congratulations"
    "|ok|okay|yes|no|nope|oops|sorry|hello|hi|welcome(?: to the game)?|thanks|thank you|alright"
    "|(?:all|that is) right|that is it|not quite|never mind|no problem|hurry(?: up)?|whatever you do"
    "|(?:you are )?(?:almost|nearly) (?:there|done)|are you (?:still there|ready)|(?:whenever you are )?ready"
    "|you (?:won|win|did it|made it)|this is (?:it|the place)|wrong (?:button|one)|not (?:that|this) one"
    f"|(?:i am|i'm|i will|this game|we have to start|we are heading for) {_REST}"
    # Dangers, which the player keeps off anyway
    "|(?:be )?careful|watch out|look out|warning|(?:you can )?walk over it|it is safe"
    f"|(?:watch out for|look out for|beware of|mind|ignore) {_REST}"
    "|[^.,]* (?:sets|will set) off the alarm"
    # What has happened, and how things stand
    "|(?:that|this|it) (?:was|is not|opened|closed|opens|uncovered|switched|moved|turned|will|is an alarm)"
    f" {_REST}|(?:there is (?:no|one thing|an alarm)|there are) {_REST}"
    "|(?:the|a) (?:door|safe|picture|trophy|alarm|(?:\\w+ )?alarm tile) (?:is|has) "
    "(?:open|opened|closed|moved|waiting|off|on|safe|switched \\w+)"
    # The controls
    "|look at the wall you are standing at|use the (?:\\w+ arrow|arrow keys)(?: key)?(?: to \\w+)?"
    "|hold (?:an|the \\w+) arrow(?: key)?(?: down)?(?: to \\w+(?: or \\w+)?)?|click to press|once"
)
# An unknown clause with none of these words is taken for small talk.
_TELLING = re.compile(
    r"\b(?:left|right|forward|ahead|straight|back|backward|a?round|turn|go|walk|move|steps?|press"
    r"|push|click|not|if|unless"
    rf"|north|east|south|west|room|{'|'.join([*COLOURS.values(), *NOUNS.values()])})\b"
)


@lru_cache(maxsize=4096)
def read(text: str) -> Reading:
    """Parse an instruction as far as the first clause that seems to matter and is not understood."""
    words, small_talk = Words(text), False
    steps: list[Step] = []
    # An opening "Right, ..." is no turn, unless a list of moves goes on from it.
    words.take("right ,(?! (?:then|and|left|right|forward) )")
    while words:
        start = words.at
        if words.take(_JOINS):
            continue
        if (clause := _clause(words)) is not None:
            steps += clause
            continue
        words.at = start
        unknown = words.take(_REST)
        if not unknown or _TELLING.search(unknown[0]):
            return Reading(tuple(steps), complete=False)
        small_talk = True
    # In "walk on and press the blue button", the button says how far to walk.
    following = zip_longest(steps, steps[1:])
    steps = [step for step, after in following if step != Walk() or not isinstance(after, Use | Cross)]
    return Reading(tuple(steps), complete=bool(steps) or (not small_talk and words.text.strip(" .,") != ""))


def _clause(words: Words) -> Steps:
    start = words.at
    for rule in (_remark, _signal, _warning, _when, _commands, _statement):
        steps = rule(words)
        if steps is not None and (rule is _when or words.peek(_END)):
            return steps
        words.at = start
    return None


def _remark(words: Words) -> Steps:
    return [] if words.take(f"(?:{_REMARKS})(?= (?:[.,]|and|then|but|so) )|because {_REST}") else None


def _signal(words: Words) -> Steps:
    for signal, pattern in _SIGNALS.items():
        if words.take(f"(?:{pattern})(?= (?:{_END}) )"):
            return [signal]
    return None


def _warning(words: Words) -> Steps:
    """What is forbidden is never done. A forbidden button is also ruled out of the other descriptions."""
    if words.take("do not forget to"):
        return command(words)
    if not words.take(f"{_NEGATION}|not(?= the| left| right| forward| back)"):
        return None
    start = words.at
    words.take(PRESS)
    if (what := description(words)) and what.kind == "button":
        words.take("yet|again")
        return [Avoid(what)]
    words.at = start
    words.take(_REST)
    return []


def _when(words: Words) -> Steps:
    """A phrase that says how far to go before the command that follows it."""
    if match := words.take(f"(?:after|in) ({NUMBER}) (?:more )?(?:step|tile|square|pace)s?"):
        return [Walk(number(match[1]))]
    if words.take(f"at|(?:when|once|as soon as) you {REACH}") and (goal := description(words)):
        return [Walk(goal=goal)]
    return None


def _commands(words: Words) -> Steps:
    """One command, or two that "before" or "after" puts in order."""
    opening = words.take("(before|after)(?: you)?")
    if (first := command(words)) is None:
        return None
    link = opening or words.take("(?:, )?(before|after)(?: you)?(?! that)")
    if not link:
        return first
    words.take(",")
    if (second := command(words)) is None:
        return None
    return first + second if (link[1] == "after") == bool(opening) else second + first


def _statement(words: Words) -> Steps:
    """Draws attention to something, which "it" may then stand for."""
    if words.take(
        "(?:you|we) (?:need|want)|(?:it|the (?:next )?(?:one|button)(?: you (?:need|want))?) is(?= the)"
    ):
        what = description(words)
        return [Use(what)] if what and what.kind in ("button", "trophy") else None
    if words.take("the (?:next )?(?:one|button)(?: (?:that )?you (?:need|want)| to press) is"):
        what = located(words, Description("button"))
        return [Use(what)] if what != Description("button") else None
    if words.take("(?:that|this) one(?= [.,] )"):
        return [Use(IT)]
    if side := words.take("(?:on|to) your (left|right)(?: ,)?(?: there)? is"):
        return [Mention(replace(what, bearing=SIDES[side[1]]))] if (what := description(words)) else None
    if words.take("there is|(?:(?:do|can) you |you (?:will |should |can )?)?see|notice"):
        return [Mention(what)] if (what := description(words)) else None
    if (what := description(words)) and words.take("is"):
        if what.kind == "button" and words.take("the one(?: (?:that )?you (?:need|want)| to press)"):
            return [Use(what)]
        start = words.at
        what = located(words, what)
        return [Mention(what)] if words.at > start else None
    return [Use(what)] if what and what.kind == "button" and words.peek("[.,]") else None
