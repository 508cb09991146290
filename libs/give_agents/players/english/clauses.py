"""Cuts an instruction into commands, warnings, statements and remarks."""

import re
from functools import lru_cache

from give_agents.players.english.commands import PRESS, REACH, Steps, command
from give_agents.players.english.descriptions import COLOURS, NOUNS, description, located
from give_agents.players.english.words import NUMBER, Words, number
from give_agents.players.meaning import Avoid, Mention, Reading, Signal, Step, Use, Walk

_JOINS = (
    "[.,]|and|then|next(?! to)|first(?! \\w+ (?:button|one))|after that|afterward|finally|lastly|so"
    "|but|try this|i (?:meant?|said)|once more"
    "|from (?:t?here)|(?:when|once) you (?:are|get) there"
    "|you (?:will )?(?:need to|have to|should|must|can|want to)(?! see| not)|"
    "(?:can|could|would|will) you(?! see)"
    "|i (?:want|need|would like) you to|i'd like you to|we (?:need|have) to(?! start)|try (?:to|and)"
    "|let's|go ahead and"
)
_END = "[.,]|and|then|but|so|before|after|once|when|because"
_REST = "(?:(?!then )[^ .,]+ )*?[^ .,]+(?= (?:[.,]|then) )"
_SIGNALS = {
    Signal("search"): f"(?:{_REST} )?(?:[^ .,]+ )*(?:warm|hot)\\w* (?:or|and) cold\\w*",
    Signal(
        "warmer"
    ): "(?:you are |that is )?(?:getting |much |even |very |still )*(?:warmer|warm|hotter|hot|closer)",
    Signal(
        "colder"
    ): "(?:you are |that is )?(?:getting |much |even |very |still )*(?:colder|cold|cooler|freezing|further away)",
    Signal("stop"): (
        "stop(?: walking| moving| t?here)?|halt|wait(?: t?here| a (?:moment|second))?|hold (?:on|it)"
        "|freeze|stand still"
        "|stay (?:t?here|where you are|put)|do not move|(?:that is |that was |you are going )?"
        "(?:the )?wrong way"
        "|not that way|(?:that was |that is |you went |you have gone )?too far"
    ),
    Signal("repeat"): "again|(?:do (?:that|it|the same)|same) again|one more time|repeat(?: that)?",
    Signal("quit"): "(?:choose )?quit(?: the game| to finish)?|give up",
}
_NEGATION = (
    "do not|never|you (?:must|should) not|avoid|keep (?:off|away from|clear of)|stay "
    "(?:off|away from|clear of)|(?:be careful|try) not to"
)
_REMARKS = (
    "(?:very |that is |you are doing )?(?:good|great|nice|perfect|excellent|fine|correct|brilliant"
    "|super)(?: job| work| luck)?"
    "|well done|ok|okay|yes|no|oops|sorry|hello|hi|welcome(?: to the game)?|thanks|thank you"
    "|congratulations|alright"
    "|(?:all|that is) right|that is it|not quite|never mind|no problem|(?:be )?careful|watch out"
    "|look out|warning|hurry(?: up)?"
    "|(?:you are )?(?:almost|nearly) (?:there|done)|are you (?:still there|ready)"
    "|whenever you are ready|ready"
    "|whatever you do|you (?:won|win|did it|made it)|this is (?:it|the place)|wrong (?:button|one)"
    "|not (?:that|this) one"
    f"|i (?:am|will) {_REST}|i'm {_REST}|(?:watch out for|look out for|beware of|mind|ignore) {_REST}"
    "|(?:that|this|it) (?:was|is not|opened|closed|opens|uncovered|switched|moved|turned|will|sets"
    f"|is an alarm) {_REST}"
    "|(?:the|a) (?:door|safe|picture|trophy|alarm|(?:\\w+ )?alarm tile) (?:is|has) "
    "(?:open|opened|closed|moved|waiting|off|on|safe|switched \\w+)"
    "|another button here sets off the alarm|one step too many will set off the alarm|"
    "(?:you can )?walk over it|it is safe"
    f"|there is (?:no|one thing|an alarm) {_REST}|there are {_REST}|this game {_REST}"
    f"|we have to start {_REST}"
    "|look at the wall you are standing at|use the (?:\\w+ arrow|arrow keys)(?: key)?(?: to \\w+)?"
    "|click to press|once"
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
    if words.take("there is|(?:(?:do|can) you |you (?:will |should |can )?)?see|notice"):
        return [Mention(what)] if (what := description(words)) else None
    if (what := description(words)) and words.take("is"):
        start = words.at
        what = located(words, what)
        return [Mention(what)] if words.at > start else None
    return [Use(what)] if what and what.kind == "button" and words.peek("[.,]") else None
