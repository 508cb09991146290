"""Reads a command's phrases, and turns what they say into steps."""

from dataclasses import replace

from give_agents.players.english.frame import Command
from give_agents.players.english.lexicon import UNKNOWN_WORD
from give_agents.players.english.phrases import fill
from give_agents.players.english.words import NUMBER, Words
from give_agents.players.meaning import (
    DOORWAY,
    END,
    ENTRANCE,
    IT,
    PLACES,
    TROPHY,
    USABLE,
    WAYS,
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

MOST_PHRASES, MOST_UNKNOWN = 20, 3
# After a comma or "and", only these go on with the same command.
_GOES_ON = (
    "(?:to (?:the|an?)|until|as far as|past|passing|through|toward|into|all the way|about|for"
    f"|away from|so that|via|with|keeping|using|without turning|once [.,]|twice|(?:{NUMBER}) times)"
)
_STOPS = "(?:, )?(?:and )?stop(?:ping)?(?= (?:at|in|on|by|next|beside|when|once|before|between|near) )"
_OWN_WAY = frozenset(("button", "trophy", "safe", "picture", "arrow", "one", "it", *WAYS))
"""The player finds its own way to these, and faces them."""


def command(words: Words, verb: str | None = None) -> Steps:
    """Read one command. Returns None, and reads nothing, if the next words make none."""
    start, said, unknown = words.at, Command(verb), 0
    for _ in range(MOST_PHRASES):
        at = words.at
        if fill(words, said) or _goes_on(words, said):
            continue
        if (
            said == Command(verb)
            or unknown == MOST_UNKNOWN
            or not words.skip(f"(?!before |after |because |now ){UNKNOWN_WORD}|the|an?")
        ):
            words.back_to(at)
            break
        unknown += 1
    steps = None if unknown and not said.verb else _steps(said)
    if steps is None:
        words.back_to(start)
    return steps


def _goes_on(words: Words, said: Command) -> bool:
    start = words.at
    is_walk = said.verb in ("go", "follow", "step") or said.walk.straight
    if is_walk and not said.walk.goal and words.take(_STOPS):
        verb, said.verb = said.verb, "stop"
        filled = fill(words, said)
        said.verb = verb
        return filled
    if said != Command() and words.take("(?:, )?(?:and|or)|,") and words.peek(_GOES_ON) and fill(words, said):
        return True
    words.back_to(start)
    return False


def _steps(said: Command) -> Steps:
    before: list[Step] = [said.when] if said.when else []
    before += [Face(said.stance)] if said.stance else []
    main = _use(said) if _is_use(said) else _motion(said)
    if main is None or not (before or main):
        return None
    return before + main


def _is_use(said: Command) -> bool:
    kind = said.thing and said.thing.kind
    if said.verb == "press":
        return kind not in (*WAYS, *PLACES)
    return (
        kind in (*USABLE, "one", "it")
        and said.verb in ("take", None)
        and said.side is None
        and not said.walk.goal
    )


def _use(said: Command) -> Steps:
    what = said.thing
    if said.verb == "take" and what and what.kind == "one" and what.rank:
        return None
    if said.verb == "take":
        return [Use(TROPHY)] if what and what.kind in ("trophy", "it") else [Use(what)] if what else None
    if not said.verb:
        return [Use(what, said.times or 1, implied=True)] if what else None
    if what and what.kind not in (*USABLE, "it", "one"):
        return None
    return [Use(what or IT, said.times or 1)] if what or said.again or said.times else None


def _motion(said: Command) -> Steps:
    verb, thing = said.verb, said.thing
    if verb == "find":
        return [Face((thing,))] if thing else None
    turn = _turn(said)
    if verb in ("turn", "face"):
        return _turning(said, turn)
    if (
        thing
        and thing.kind in ("turning", "hall")
        and thing.bearing in (-1, 1)
        and verb in ("take", "enter", "press")
    ):
        way = Walk(goal=thing, may_stay=not thing.rank)
        onward = _walking(replace(said, thing=None, verb=None))
        return [way, Turn(thing.bearing), *(onward or [])]
    walk = _walking(said)
    if walk is None:
        return None
    if turn and not walk and said.toward is None:
        turn = [
            replace(step, into_way=verb is not None or said.is_way) if isinstance(step, Turn) else step
            for step in turn
        ]
    return turn + walk


def _turn(said: Command) -> list[Step]:
    if said.compass is not None:
        return [Turn(said.compass, compass=True)]
    is_walk = said.verb in ("go", "step", "follow") or said.walk.straight
    quarters = (said.quarters or 1) * (1 if is_walk else said.times or 1)
    if said.side is None:
        return [Turn(2)] if quarters == 2 and (said.verb in ("turn", "face") or said.quarters) else []
    quarters = 2 if said.side == 2 else (said.side * quarters + 1) % 4 - 1
    return [Turn(quarters, said.slight and not is_walk)]


def _turning(said: Command, turn: list[Step]) -> Steps:
    """Make the steps of "turn" or "face", with any walk that follows in the same breath."""
    if said.thing == Description("corner"):
        return [Walk(goal=said.thing, may_stay=True), *(turn or [Face((Description("hall"),))])]
    if said.when and not (turn or said.result or said.thing or said.toward):
        return [Face((Description("hall"),))]
    targets = (*said.result, *filter(None, (said.thing, said.toward)), *said.walk.heading)
    rest = replace(
        said,
        verb=None,
        thing=None,
        toward=None,
        times=None,
        slight=False,
        until=False,
        walk=replace(said.walk, heading=()),
    )
    onward = _walking(rest)
    if onward is None or (said.walk.straight and not turn and not targets):
        return None if onward is None else []
    if said.thing and said.thing.kind in ("wall", "hall") and said.thing.bearing and not turn:
        return [Turn(said.thing.bearing), *onward]
    if targets and (said.until or not turn):
        return [Face(targets, said.side if said.side in (-1, 1) else 0), *onward]
    if not (turn or said.stance):
        return None
    expected = (replace(each, bearing=each.bearing or 0) for each in targets if each.kind != "it")
    return [*turn, *(Mention(each, expected=True) for each in expected), *onward]


def _walking(said: Command) -> Steps:
    """Make the steps of a walk. They are empty if the command has none, and None if it makes no sense."""
    verb, thing, walk = said.verb, said.thing, said.walk
    count = (
        said.count
        if said.count is not None
        else said.times
        if verb or walk.straight or walk.backward
        else None
    )
    if said.side is not None and verb == "take" and said.count is None:
        count = None
    goal = walk.goal
    if thing and thing.kind in WAYS and verb not in ("approach", "follow"):
        return [Cross(thing)] if verb else [Mention(thing)]
    if (
        verb in ("leave", "enter")
        and not goal
        and count is None
        and not (thing and thing.kind == "hall" and verb == "enter")
    ):
        return [Cross(said.through or _way_to(thing if verb == "enter" else None, back=walk.backward))]
    if thing and thing.kind == "arrow":
        return [Approach(thing)]
    if thing and verb == "approach":
        goal = thing
    elif thing and verb == "cross":
        said.endless, walk = (
            thing.kind in ("room", "hall"),
            replace(walk, passing=() if thing.kind in ("room", "hall") else (thing,)),
        )
    elif thing and thing.kind == "hall" and thing != Description("hall"):
        walk = replace(walk, heading=(*walk.heading, thing))
    elif thing and (not verb or thing.kind not in ("hall", "it", "room")):
        return [Mention(thing)] if not verb and walk == Walk() else None
    if goal and goal.kind == "room" and count is None:
        return [Cross(said.through or _way_to(goal, back=walk.backward or verb == "return"))]
    if (
        said.toward
        and not goal
        and count is None
        and not said.endless
        and not walk.passing
        and said.toward.kind != "hall"
    ):
        goal, walk = said.toward, replace(walk, roughly=True)
    elif said.toward:
        walk = replace(walk, heading=(*walk.heading, said.toward))
    if goal is None and count is None and walk.passing and not said.endless:
        goal, walk = walk.passing[-1], replace(walk, offset=1, passing=walk.passing[:-1])
    if said.unknown_goal and goal is None and count is None:
        return None
    if goal is None and count is None and (said.endless or (verb == "follow" and not said.through)):
        goal = END
    if said.through and count is None:
        rest = (
            _walking(replace(said, through=None, thing=None, verb="go"))
            if goal and goal.kind != "hall"
            else []
        )
        return [Cross(said.through), *(rest or [Walk()] * said.until_told)]
    if (
        goal
        and count is None
        and goal.kind in _OWN_WAY
        and not (walk.offset or said.until or (walk.straight and goal.kind in WAYS))
    ):
        return [Approach(goal)]
    if walk.winding and said.one_bend and count is None and not goal:
        return [Walk(goal=Description("corner"), may_stay=True), Face((Description("hall"),))]
    if (
        count is None
        and not goal
        and (verb == "step" or walk.backward or (said.slight and said.side is None))
    ):
        count = 1
    is_bare = not (walk.straight or walk.backward or walk.heading or walk.winding)
    if count is None and not goal and is_bare:
        has_turn = said.side is not None or said.compass is not None
        if has_turn or verb not in ("go", "follow"):
            return [] if has_turn or verb is None or (verb == "stop" and said.stance) else None
    if not verb and is_bare and not goal and (said.remains or not (said.side or said.counted)):
        return None
    if goal and walk.backward and goal.kind != "wall" and not said.until:
        walk = replace(walk, backward=count is not None)
    return [replace(walk, steps=count, goal=goal, winding=walk.winding or verb == "follow")]


def _way_to(room: Description | None, *, back: bool) -> Description:
    """Describe the door into a room."""
    if back or (room and room.used is not None):
        return ENTRANCE
    return (
        replace(DOORWAY, bearing=room.bearing, relations=room.relations)
        if room and room.kind != "it"
        else DOORWAY
    )
