"""Works out which of the common questions a player has asked."""

import re
from typing import Literal, NamedTuple, get_args

from give.geometry import Colour, LandmarkKind

Kind = Literal[
    "this_one", "this_way", "which", "where", "again", "lost", "safe", "next", "thanks", "hello", "unknown"
]


class Question(NamedTuple):
    kind: Kind
    colour: str | None = None
    place: str | None = None
    """Of a button among others: `left`, `right`, `top`, `bottom` or `middle`."""
    turn: int = 0
    """Of `this_way`, in quarters: -1, 0, 1 or 2."""
    about: str | None = None
    """A kind of furniture, `trophy` or `door`."""


_SPELLINGS = {
    **dict.fromkeys(("wich", "witch", "whitch", "whcih"), "which"),
    **dict.fromkeys(("were", "wher", "wheres", "whereabouts"), "where"),
    **dict.fromkeys(("wat", "whats", "wut"), "what"),
    **dict.fromkeys(("dis", "his", "tihs", "thsi"), "this"),
    **dict.fromkeys(("1", "won", "ones", "button", "buttons", "switch"), "one"),
    **dict.fromkeys(("upper", "topmost"), "top"),
    **dict.fromkeys(("lower", "lowest"), "bottom"),
    **dict.fromkeys(("centre", "center"), "middle"),
    **dict.fromkeys(("doorway", "doors"), "door"),
    **dict.fromkeys(("cannot", "cant", "dont", "didnt"), "not"),
    "leftmost": "left hand",
    "rightmost": "right hand",
    "sofa": "couch",
    "plant": "flower",
    "treasure": "trophy",
}
_FILLERS = (
    "a|ah|am|and|are|at|can|correct|do|er|erm|hand|hm+|i|in|is|isnt|it|its|me|mean|meant|need|not|now|of|oh|ok"
    "|okay|on|please|shall|should|side|so|sorry|sure|the|then|to|u|uh|um|want|we|yes|you|going|im|my"
)
_POINTING = "this|that|thats|these|those|here|there|one|press|push|click|tap|hit|front"
_MOVING = "way|direction|go|walk|turn|keep|move|through|door|straight|ahead|forwards?|back|a?round"
_PLACES = "left|right|top|bottom|middle"
_COLOURS = "|".join(get_args(Colour))
_PHRASES: dict[Kind, str] = {
    "lost": r"not (?:\w+ )?(?:understand|get it|follow|know)|confus\w+|lost|stuck|help|what do you mean"
    r"|no idea|^how(?! far| are)",
    "again": r"(?<!press )(?<!it )(?<!one )again|say (?:\w+ )?again|repeat|pardon|once more|one more time"
    r"|what (?:did you say|was that)|missed|^(?:what|huh|eh|sorry|sorry what|excuse me)$",
    "safe": r"(?<!the )safe|danger\w*|alarm|(?:step|walk) (?:on|over)",
    "where": r"where|(?:which|what) (?:way|direction|room|door)|how far|not (?:see|find)|^left or right$",
    "which": r"which|what (?:one|colou?r)|what (?:\w+ )*(?:press|push|click)|or",
    "next": r"what (?:\w+ )*(?:now|next|do)|(?:now|then) what|^(?:and )?(?:now|next|then)$|done|did it|ready",
    "thanks": r"thanks?|thx|ty|cheers",
    "hello": r"^(?:hello|hi|hey|good (?:morning|afternoon|evening))|are you there",
}
_NODS = r"(?:(?:ok|okay|k|yes|yeah|yep|sure|alright|all right|got it|good|great|cool|nice|i see) ?)+"


def understand(text: str) -> Question:
    """A guess is put to the test only if every word of it is known. Any other is taken for "which one?"."""
    words = re.findall(r"\w+", re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", text.casefold()))
    said = " ".join(_SPELLINGS.get(word, word) for word in words)
    if not said:
        return Question("again" if "?" in text else "unknown")
    for kind, pattern in _PHRASES.items():
        if _find(pattern, said):
            return Question(kind, about=_subject(said))
    if re.fullmatch(_NODS, said):
        return Question("next")
    if _only(f"{_MOVING}|left|right|this|that|here", said) and _find(f"{_MOVING}|^left$|^right$", said):
        return _way(said)
    if not _find(f"{_POINTING}|{_PLACES}|{_COLOURS}|correct|is it$", said):
        return Question("unknown")
    if _only(f"{_POINTING}|{_PLACES}|{_COLOURS}|again", said):
        return _guess(said)
    return Question("which" if _find(f"one|press|push|click|{_COLOURS}", said) else "unknown")


def _guess(said: str) -> Question:
    said = re.sub(r"\bright (?=here|there|in front)", "", said)
    if not _find("(?:on|to|at) (?:the|my) right|right (?:hand|side)|(?:top|bottom) right", said):
        if not _find("this|that|thats|it", said) and _find("right", said):
            return Question("which")  # "The right one" may be the correct one or the right-hand one.
        said = said.replace("right", "")
    colours, places = (re.findall(rf"\b(?:{pattern})\b", said) for pattern in (_COLOURS, _PLACES))
    if len(colours) > 1 or len(places) > 1:
        return Question("which")
    return Question("this_one", next(iter(colours), None), next(iter(places), None))


def _way(said: str) -> Question:
    if said == "right":
        return Question("next")  # It may be a nod, a check or a direction.
    said = re.sub(r"right (?=way|direction|door)", "", said)
    turns = {"left": -1, "right": 1, "back|a?round": 2}
    turn = next((turn for pattern, turn in turns.items() if _find(pattern, said)), 0)
    if not turn and _find("turn", said):
        return Question("next")
    return Question("this_way", turn=turn, about=_find("door", said))


def _subject(said: str) -> str | None:
    return "trophy" if _find("trophy|the safe", said) else _find("|".join(get_args(LandmarkKind)), said)


def _find(pattern: str, said: str) -> str | None:
    match = re.search(rf"\b(?:{pattern})\b", said)
    return match[0] if match else None


def _only(pattern: str, said: str) -> bool:
    return all(re.fullmatch(f"{_FILLERS}|{pattern}", word) for word in said.split())
