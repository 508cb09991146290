"""The phrases of a command that say where: its goal, its path, and how the player stands."""

from dataclasses import replace

from give_agents.players.english.descriptions import description, located
from give_agents.players.english.frame import Command
from give_agents.players.english.lexicon import UNKNOWN_WORD
from give_agents.players.english.words import HALL, NUMBER, SIDES, UNIT, Words, number
from give_agents.players.meaning import END, IT, PLACES, WAYS, Description, Walk

REACH = (
    "(?:have |will |finally |first )*(?:reach(?:ed|ing)?|hit(?:ting)?|(?:get|got|getting|come|coming"
    "|came)(?: up)?"
    " (?:to|into|in|upon|across)|get(?= between| next| in)|arriv(?:e|ed|ing) (?:at|in)|(?:run|bump"
    "|walk) into|touch"
    "|find|encounter|meet|enter|approach|(?:are|be|stand|end up)(?: standing)?(?: (?:at|in|on|next to"
    "|beside|by"
    "|level with|even with|in front of|near|against|up against|facing))?)"
)
SEE = "(?:can |will |first )?(?:see|spot|notice)"
JUNCTIONS = f"(?:intersection|junction|crossing|opening|{HALL})s?"


def place(words: Words) -> Walk | None:
    """Read where a walk ends, as it follows "until", "when" or "once"."""
    if words.take(
        "(?:you |it )?(?:cannot|can (?:go |move |walk )?no|(?:are forced|have) to (?:stop|turn)|must "
        "(?:stop|turn)"
        f"|run out of \\w+)(?: (?:go|walk|move|any|further|more|longer|anymore|forward|straight|on))*"
        f"|(?:it|(?:the|this) {HALL}) (?:dead )?(?:ends|stops|turns|bends)|you dead end"
    ):
        return Walk(goal=END)
    if side := words.take("you (?:can|are able to) (?:turn|go|(?:take|make) a) (left|right)"):
        return Walk(goal=Description("hall", bearing=SIDES[side[1]]))
    sees = words.take(f"(?:you {SEE}|there is)")
    passes = not sees and words.take("(?:you )?(?:pass(?:ing)?|have passed|(?:are|get|go|walk) past|past)")
    if not (sees or passes):
        words.take(f"(?:you )?{REACH}|at")
    before = words.take(
        f"(?:({NUMBER}) (?:{UNIT}|{JUNCTIONS}) )?(?:(before)|past|after)(?: you (?:{SEE}|{REACH}))?"
    )
    what = _between(words) or description(words)
    if not what:
        return None
    if words.take("is|are|appears|comes into view"):
        what, sees = located(words, what), sees or words.take("visible")
    offset = 1 if passes else 0
    if before:
        offset = (number(before[1]) if before[1] else 1) * (-1 if before[2] else 1)
    return Walk(goal=what, offset=offset, until_seen=bool(sees))


def _between(words: Words) -> Description | None:
    return located(words, Description("spot")) if words.peek("(?:in )?between") else None


def _end(command: Command, end: Walk) -> bool:
    """Give the command its goal. Of two goals, an end that only comes with the other is dropped."""
    earlier = command.walk.goal
    if end.goal == IT and command.toward:
        end, command.toward = replace(end, goal=command.toward), None
    if earlier and end.goal and earlier.kind == "end" and end.goal.kind not in PLACES:
        return command.set(goal=end.goal, offset=end.offset)
    return not earlier and command.set(goal=end.goal, offset=end.offset, until_seen=end.until_seen)


def read_goal(words: Words, command: Command) -> bool:
    if command.verb == "press":
        return False
    if words.take("as far as (?:you can(?: go)?|possible|it goes)"):
        command.endless = True
        return True
    if words.take("until (?:i|you hear|told|further)"):
        words.rest()
        command.until_told = True
        return command.set(straight=True)
    words.take("until you (?:are|have (?:gone|passed))(?= through)")
    if words.peek("through"):
        return read_path(words, command)
    if words.take("until|as far as") or (
        command.verb == "stop"
        and words.take("when|once|as soon as|on|in(?! front| between)|by|beside|near|next to|in front of|at")
    ):
        if command.verb in ("turn", "face"):
            command.until = True
            return _result(words, command)
        command.until = True
        return _end(command, end) if (end := place(words)) else _unknown(words, command)
    if command.verb == "stop" and words.peek("before|after|between|in between") and (end := place(words)):
        return _end(command, end)
    if command.verb in ("go", "step") and not command.walk.goal and words.take("there(?= [.,])"):
        return command.count is not None or command.set(goal=IT)
    if to := words.take("(?:up |over |across |closer |on |down |out )?(?:to|(into)|onto|in to)|for(?= the)"):
        if words.take("where you (?:were|started|began)(?: before| from)?") and command.walk.backward:
            return command.set(goal=Description("spot", used=-1))
        what = _between(words) or description(words)
        if to[1] and what == Description("hall") and command.side is None and command.verb != "turn":
            what = Description("room")
        if what and what.kind in ("room", "hall") and command.through:
            return True
        is_way = (
            what
            and what.kind == "hall"
            and not what.rank
            and (command.side or command.verb in ("turn", "face"))
        )
        if what and (is_way or command.verb in ("turn", "face")) and not command.toward:
            command.toward = what
            return True
        return (
            _end(command, Walk(goal=what)) and command.set(up_to=not command.walk.straight)
            if what
            else _unknown(words, command)
        )
    return False


def _unknown(words: Words, command: Command) -> bool:
    """Pass over a goal that the player has no word for, such as "the kitchen"."""
    if not words.skip(
        rf"(?:the |an? )?(?:{UNKNOWN_WORD})(?: {UNKNOWN_WORD})?(?: room| \d)?|(?:position |number )?\d"
    ):
        return False
    command.unknown_goal = not command.through
    return True


def read_path(words: Words, command: Command) -> bool:
    walk = command.walk
    if command.verb == "press":
        return False
    if words.take("(?:out |in |pass )?through|via"):
        what = description(words) or (IT if words.peek("[.,]|and|then|into|to") else None)
        if what and what.kind in (*WAYS, "it", "one"):
            is_free, command.through = not command.through, command.through or what
            return is_free
        return bool(what) and command.set(
            passing=(*walk.passing, what) if what and what.kind not in ("hall", "room") else walk.passing
        )
    if words.take(
        "(?:(?:you will|you should|going|walking) )?(?:past|pass(?:ing)?(?: by| through| over)?|beyond"
        "|over|across|crossing)(?! to)"
    ):
        what = description(words)
        if what and what.kind == "room":
            command.endless = True
            return True
        if not what:
            return False
        passed = [what]
        while words.peek("(?:, |and )+(?:the|an?)") and (start := words.at):
            words.take("(?:, )?and|,")
            if not (more := description(words)) or words.peek("is|will|should|are"):
                words.back_to(start)
                break
            passed.append(more)
        return command.set(passing=(*walk.passing, *passed))
    if words.take("toward|(?:in )?the direction (?:of|with|that has|where you see)"):
        what = description(words)
        is_free, command.toward = not command.toward, command.toward or what
        return is_free and (bool(what) or _unknown(words, command))
    if words.take("away from") and (what := description(words)):
        return command.set(heading=(*walk.heading, replace(what, bearing=2)))
    if words.take("down|along|up|in(?= the| this)"):
        start, what = words.at, description(words)
        if what and what.kind not in ("hall", "room", "wall", "it", "dead_end"):
            words.back_to(start)
        elif what and what.kind == "hall" and what != Description("hall"):
            return command.set(heading=(*walk.heading, what))
        command.verb = command.verb or (None if command.when else "go")
        return True
    return False


def stance(words: Words) -> tuple[Description, ...]:
    """Read how the player stands, as in "the wall is on your left and the lamp is behind you"."""
    found: list[Description] = []
    while len(found) < 4:
        start = words.at
        if found:
            words.take("(?:, )?and|,")
        what, bearing = None, 0
        if back := words.take(
            "your (back|left|right)(?: side)?(?: is)? (?:to|against|toward|facing|faces|at|on)"
        ):
            what, bearing = description(words), SIDES.get(back[1], 2)
        elif words.take(
            f"you (?:{SEE}|face|are facing|are looking (?:at|down))|there is|facing|locate|find|see"
        ):
            what = description(words)
        elif (what := description(words)) and (words.take("is|are|will be") or what.bearing is not None):
            what = what if words.take("visible|in view|in sight") else located(words, what)
        else:
            what = None
        if not what:
            words.back_to(start)
            break
        found.append(what if what.bearing is not None else replace(what, bearing=bearing))
    return tuple(found)


def _result(words: Words, command: Command) -> bool:
    command.result += (found := stance(words))
    return bool(found)


def read_stance(words: Words, command: Command) -> bool:
    if command.verb in ("turn", "face", "stop") and words.take(
        "so(?: that)?|such that|to(?= locate| find| see| put| have)"
    ):
        return _result(words, command)
    if words.take("with|keeping|keep|put|putting|place|placing|stand with|have") and (found := stance(words)):
        command.stance += found
        return True
    return False


def read_when(words: Words, command: Command) -> bool:
    if command.when or command.verb == "press":
        return False
    if count := words.take(f"(?:after|in) (?:about )?({NUMBER}|a) (?:more )?(?:{UNIT}|({JUNCTIONS}))"):
        command.when = Walk(1 if count[1] == "a" else number(count[1]), in_junctions=bool(count[2]))
        return True
    word = words.take(
        "when|once|as soon as|where|upon|on(?= reach| the| a)|at|from|by|after|before|in(?= the| a)"
    )
    if not word:
        return False
    is_noun = words.peek("the|an?")
    if words.peek("(?:you )?turn(?:ing)?"):
        return False
    if not (end := place(words)):
        return False
    offset = {"after ": 1, "before ": -1}.get(word[0], 0) if is_noun or word[0] == "before " else 0
    command.when = replace(end, offset=end.offset or offset, may_stay=not offset)
    return True
