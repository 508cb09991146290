"""Cuts an instruction into clauses, and puts their steps in order."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest

from give_agents.players.english import statements
from give_agents.players.english.commands import Steps, command
from give_agents.players.english.descriptions import PURPOSE, description, located
from give_agents.players.english.goals import SEE
from give_agents.players.english.lexicon import PRESS, TELLING, UNKNOWN_WORD
from give_agents.players.english.words import BOUNDARY, Words
from give_agents.players.meaning import (
    IT,
    PLACES,
    USABLE,
    WAYS,
    Approach,
    Cross,
    Description,
    Face,
    If,
    Mention,
    Reading,
    Signal,
    Step,
    Turn,
    Use,
    Walk,
)

_JOINS = (
    r"[.,]|and|then|or(?! you| it| the)|next(?= [.,]| (?:turn|go|walk|press|push|take|head|move|you|we"
    r"|i) )|so|but|followed by"
    r"|first(?! (?:\w+ )?(?:button|one|left|right|door\w*) )|after (?:that|this|which)|afterward"
    r"|finally|lastly|regardless"
    "|try this|once more(?= [.,] \\w)|from t?here|at (?:this|that) point|(?:when|once) (?:you (?:are"
    "|get) )?t?here"
    "|(?:when|once) you (?:have done|do) (?:that|this|so)|there(?= [.,])|here(?= [.,])|again(?= [.,] \\w)"
    r"|(?:i|we) (?:believe|think|guess|suggest|said|(?:am )?(?:\w+ )?sure)(?: that)?|(?:make|be) sure "
    r"(?:to|you)|remember to"
    "|(?:you|we) (?:will |are going to |would )?(?:need to|have to|want to|ought to)(?! start| see| be)"
    "|you (?:will|should|must|can|may|are going to|are to)(?= (?:then )?(?:go|walk|move|turn|take|make"
    "|head|press|push|follow"
    "|continue|keep|step|proceed|grab|pick) )(?! walk over| press h)|you(?= (?:go|walk|move|turn|take"
    "|make|follow) )"
    "|(?:can|could|would|will) you(?! see)(?: mind)?|(?:i want|i need|i would like) you to|try (?:to|and)"
    "|let us(?= (?:go|walk|move|turn|head|press|push|start|begin|step|grab|continue|try|take (?:a|the"
    "|one|two|three)) )(?! go (?:[.,]|find|get|and)| try (?:that |this )?again)|(?:start|begin) by|"
    "(?:it is )?time to|all you (?:have|need) to do is"
    f"|go ahead and|go(?: and)?(?= (?:{PRESS}|get|grab|fetch) (?!to ))|{PURPOSE}"
)
_CORRECTION = (
    "(?:no|sorry|oops|wait|whoops)(?: [.,])?(?: (?:no|sorry|wait)(?: [.,])?)?|actually|rather|correction"
)
_I_MEAN = "i meant?(?: to say)?|make that|scratch that"
_TELLING = re.compile(rf"\b(?:{TELLING})\b")
DEEPEST = 3


@lru_cache(maxsize=4096)
def read(text: str) -> Reading:
    """Parse an instruction as far as the first clause that seems to matter and is not understood."""
    words = Words(text)
    # An opening "Right, ..." is no turn, unless a list of moves goes on from it.
    words.take(r"right [,.](?= \w)(?! (?:then|and|left|right|forward|\d) )|right then [,.]")
    steps, complete = _clauses(words, "\0")
    is_blank = not words.text.strip(" .,")
    return Reading(_tidied(steps), complete and not is_blank, certain=complete and not words.skipped)


def _clauses(words: Words, end: str) -> tuple[list[Step], bool]:
    """Read clauses up to `end`. Returns their steps, and whether all that matters was understood."""
    steps: list[Step] = []
    last: list[Step] = []
    corrects = is_open = has_small_talk = False
    while words and not words.peek(end):
        goes_on, is_open = is_open and not words.peek(BOUNDARY), False
        if words.take(_I_MEAN):
            corrects = True
            steps += [] if steps else [Signal("instead")]
        elif last and words.take(_CORRECTION):
            corrects = True
        elif words.take("namely"):
            # What follows a colon says how, as in "Go to the door: turn left and take two steps."
            if last and isinstance(aim := steps[-1], Approach | Cross) and words.peek("turn|go|walk|take"):
                steps[-1] = Mention(aim.what if isinstance(aim, Approach) else aim.doorway)
        elif not words.take(_JOINS):
            start, clause = words.at, _clause(words, last)
            if clause is None and _TELLING.search(words.rest()):
                # What could not be read may have been a part of the last clause, and changed its sense.
                return steps[: -len(last)] if goes_on else steps, False
            has_small_talk |= clause is None
            if not clause and goes_on:
                words.skipped.add(start)
            if corrects and clause and last and type(clause[0]) is type(last[0]):
                del steps[-len(last) :]
            if clause:
                steps, last, corrects, is_open = steps + clause, clause, False, True
    if has_small_talk and not steps:
        words.skipped.add(0)
    return steps, True


def _clause(words: Words, last: list[Step]) -> Steps:
    start = words.at
    rules = (
        statements.signal,
        statements.compass,
        _condition,
        statements.arrival,
        statements.warning,
        statements.interjection,
    )
    for rule in (*rules, statements.statement, statements.remark, _commands):
        if (steps := rule(words)) is not None and words.at > start:
            return _in_list(steps, last)
        words.back_to(start)
    # Unknown words may open a clause that is clear without them, as in "righty ho turn left".
    for _ in range(3):
        if words.take(UNKNOWN_WORD) and (steps := _commands(words)):
            if not isinstance(steps[0], Mention):
                return steps
            break
    words.back_to(start)
    return None


def _in_list(steps: list[Step], last: list[Step]) -> list[Step]:
    """Give "the red one" the verb of "press the blue button, then the red one"."""
    match steps, last:
        case [Use(implied=True) as use], [Use(implied=False) as earlier] if use.what.colour not in (
            None,
            earlier.what.colour,
        ):
            return [replace(use, implied=False)]
    return steps


def _commands(words: Words) -> Steps:
    """Read one command, or two that "before" or "after" puts in order."""
    if (first := command(words)) is None:
        opening = words.take("(before|after|once|when)(?: you(?: have)?)?")
        first = command(words) if opening else None
        if not opening or first is None:
            return None
        words.take(",")
        second = command(words) if opening[1] == "before" else []
        return None if second is None else second + first
    start = words.at
    if (link := words.take("(?:, )?(before|after)(?: you)?(?! that)")) and (second := command(words)):
        return first + second if link[1] == "before" else second + first
    words.back_to(start)
    return first


def _condition(words: Words) -> Steps:
    """Read "if the door is open, go through it, otherwise turn left"."""
    if words.depth >= DEEPEST or not (word := words.take("if|unless")):
        return None
    start = words.at
    lead = words.take(f"you (?:(cannot|do not) )?(?:{SEE}|face|are facing)|there is(?: (no|not))?")
    what, holds = description(words), (word[0] == "if ") != bool(lead and (lead[1] or lead[2]))
    if what and not lead:
        verb = words.take("is(?: still)?( not)?")
        state = words.take("(open)|closed|shut")
        what = (replace(what, is_open=bool(state[1])) if state else located(words, what)) if verb else None
        holds ^= bool(verb and verb[1])
    if not what:  # Advice such as "if you get lost, press H" asks for nothing now.
        words.back_to(start)
        advice = words.rest("[.]")
        return (
            []
            if re.search(r"\b(?:press h|help|ask|too far|lost|stuck|alarm|wrong|lose|missed)\b", advice)
            else None
        )
    if lead and "fac" in lead[0]:
        what = replace(what, bearing=0)
    words.depth += 1
    branches = [_clauses(words, "[.]|otherwise|else|if not")]
    if words.take("(?:[.] )?(?:otherwise|else|if not)"):
        branches.append(_clauses(words, "[.]"))
    words.depth -= 1
    if not all(complete for _, complete in branches):
        return None
    return [If(what, holds, *(_tidied(steps) for steps, _ in branches))]


def _tidied(steps: list[Step]) -> tuple[Step, ...]:
    """Read each step in the light of those around it."""
    found: list[Step] = []
    has_moved = False
    acts = [
        at
        for at, step in enumerate(steps)
        if isinstance(step, Turn | Walk | Cross | Face | Approach)
        or (isinstance(step, Use) and not step.implied)
    ]
    for at, (step, after) in enumerate(zip_longest(steps, steps[1:])):
        match step:
            case Walk(None, False, None) if isinstance(after, Use | Cross | Approach):
                continue  # In "walk on and press the blue button", the button says how far to walk.
            case Walk(None, False, None, heading=()) if any(
                isinstance(each, Walk) and each.steps for each in (*steps[at - 1 : at], after)
            ):
                continue  # In "keep going, two more steps", the count does.
            case Use(what, implied=True) | Mention(what) if joined := _joined(found[-1:], what):
                found[-1] = joined
            case Use(what, implied=True) if acts and acts[-1] > at:
                found.append(Mention(what))
            case Mention(what, expected=True) if not has_moved and _is_scenery(what.kind):
                match found[-1:]:
                    case [Face(earlier)]:
                        found[-1] = Face((*earlier, what), optional=True)
                    case _:
                        found.append(Face((what,), optional=True))
            case Turn(-1 | 1 as side, compass=False) if (
                found and isinstance(found[-1], Turn) and found[-1].quarters == -side
            ):
                found.append(replace(step, into_way=True))  # "Left and then right" is no way to stand still.
            case _:
                found.append(step)
        has_moved |= isinstance(step, Turn | Walk | Cross | Face | Approach)
    return tuple(found)


def _joined(last: list[Step], what: Description) -> Step | None:
    """Add a description that goes on about the last step's button, as "It is by the lamp" does."""
    if what.kind not in ("it", "one") or what.other or any(IT in each.anchors for each in what.relations):
        return None
    match last:
        case [Use() | Mention() | Approach() as step] if step.what.kind in (*USABLE, "one", "it"):
            if what.colour is None or step.what.colour in (None, what.colour):
                return replace(step, what=step.what.joined(what))
    return None


def _is_scenery(kind: str) -> bool:
    return kind in PLACES or kind not in (*USABLE, *WAYS, "it", "one", "alarm_tile", "safe", "picture")
