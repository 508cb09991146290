"""The nouns and adjectives that the grammar knows. Each value is a regular expression for whole words."""

from give_agents.players.english.words import HALL, NUMBER, POINT

COLOURS = {
    "red": "red|crimson|scarlet",
    "green": "green",
    "blue": "blue",
    "yellow": "yellow",
    "purple": "purple|violet",
    "white": "white",
}
FURNITURE = {
    "chair": "(?:arm)?chairs?|seats?",
    "couch": "couch(?:es)?|sofas?|settees?|bench(?:es)?",
    "lamp": "(?:floor |standing )?lamps?(?: ?post)?|lights?",
    "flower": "flower ?pots?|flowers?|(?:pot |potted |house ?)?plants?|vase",
    "table": "tables?|desks?",
    "bookshelf": "book ?(?:shelf|shelves|case)|shelf|shelves",
    "clock": "(?:grandfather )?clocks?",
    "statue": "statues?|sculptures?|bust",
    "furniture": "(?:piece of )?furniture|objects?|items?",
}
NOUNS = {
    "button": "(?:button|switch|knob)s?|switches",
    "doorway": "(?:door ?way|opening|archway|arch|exit|entrance|gap)s?|way out",
    "door": "doors?",
    "alarm_tile": "(?:alarm|glowing|red|dark) (?:red |alarm |floor )*(?:tile|square)s?|alarm",
    "picture": "pictures?|paintings?",
    "safe": "safe|vault",
    "trophy": "trophy|cup|prize|treasure",
    **FURNITURE,
    "arrow": "arrow(?! key)(?: on the floor)?",
    "junction": "(?:intersection|junction|crossing|cross ?road|fork)s?|(?:t|tee)(?! intersection| junction)",
    "dead_end": "dead end(?:ed)?|cul de sac|alcove|nook",
    "corner": "corners?|bend|elbow|curve",
    "wall": "walls?",
    "end": "end|(?:other|far|opposite) side(?= of (?:the|this) room)",
    "turning": "turnings?|turn(?= (?:on|to) (?:the|your) )",
    "hall": f"{HALL}s?",
    "room": "rooms?|chamber",
    "spot": "spot|place|point|position|location|area|space|square|tile|section|segment|block|stop|node",
}
QUALITIES = {
    "empty": "empty|vacant|unoccupied",
    "long": "long(?:er|est)?",
    "short": "short(?:er|est)?",
    "tee": "(?:t|tee|three way|3 way)(?: shaped)?(?= intersection| junction)",
    "cross": "four way|4 way",
}
_ORDINALS = "first|1st second|2nd third|3rd fourth|4th fifth|5th sixth|6th seventh|7th eighth|8th ninth|9th"
ORDINALS = {str(n): pattern for n, pattern in enumerate(_ORDINALS.split(), 1)}
EXTREMES = {
    "left": "leftmost|(?:far|furthest) left",
    "right": "rightmost|(?:far|furthest) right",
    "top": "topmost|uppermost|highest",
    "bottom": "bottommost|lowest",
    "near": "nearest|closest|nearer|closer|near(?! (?:the|a|to|you) )|next(?! to)|adjacent(?! to)|following",
    "far": "furthest|further|far|last|final",
}
ROWS = {"top": "top|upper|higher", "bottom": "bottom|lower"}
COLUMNS = {"left": "left", "right": "right", "centre": "middle|centre|central"}
PLAIN_ADJECTIVES = (
    "of (?:the|those|these)(?: two| three| four)?|big|large|small|little|round|golden|gold|wooden|tall|single"
    "|lone|shiny|nearby|main|narrow|wide|whole|entire|current|new|connecting|intersecting|crossing(?= hall)"
    "|perpendicular|side(?= hall| corr| pass| alley)|square(?= area| button| room)|winding|twisting|correct"
)
PRESS = (
    "(?:press|push|click|tap|tapp|hit|hitt|touch|activat|punch|poke|smash|bop|select|choos|try|use|using)"
    "(?:e|ing)?(?: or (?:tap|click|press))?(?: on| down)?"
)
TELLING = "|".join(
    [
        r"left\w*|right\w*|forward|ahead|straight|backward|around|behind|turn(?:ing)?|steps|press|push|click",
        rf"unless|until|twice|{POINT}|[a-z]\d+|^(?:if|go|walk|move|head|step|enter|leave|follow|face)",
        "^(?:take|grab|get|pick|collect) .*trophy",
        *COLOURS.values(),
    ]
)
"""A clause with one of these words is a command, as far as the player can tell, and no small talk."""
_KNOWN = "|".join([TELLING, "back|go|walk|move|step|not|if|take|face", *NOUNS.values()])
UNKNOWN_WORD = (
    f"(?!(?:{_KNOWN}|{NUMBER}|and|then|but|so|or|the|an?|to|at|in|on|of|by|with|is|are|you|your|it|that|this"
    "|which|will|should|from|past|through|into|toward|when|for|there|here|way|direction|followed) )[^ .,]+"
)
