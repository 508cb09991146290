"""Logs of games, scripted to the second and played through the real rules."""

import msgspec
from msgspec import Raw

from give_schemas.base import FORMAT_VERSION, tag_of
from give_schemas.episode import Connected, Ended, Record, Started, SystemRef, Tick
from give_schemas.hunt import Display, HuntOptions, Instruct
from give_tasks.hunt import worldfile
from tests.support.hunts import HUNT, Play

encode = msgspec.json.encode
WALL, BROWSER = 1_700_000_000, 1_600_000_000
# All the buttons are at the middle tile. b1 may come before, within or after the code.
WORLD = worldfile.parse("""
world corridor
0 | a a b
start 0,0 east
door d1 1,0 east open
safe 2,0 east
button b1 red 1,0 north: move picture
button b2 blue 1,0 north
button b3 green 1,0 north
button b4 yellow 1,0 north
button b5 white 1,0 south: alarm
button b6 purple 1,0 south: close d1
code b2 b3
""")


class Script:
    """`log` grows with each call. The browser's clock keeps step, unless `client` says otherwise."""

    def __init__(
        self, world="classic", *, id="e1", system="guide", version="1", seed=0, options=None, **started
    ):
        self.id, self.play, self.log = id, Play(world, options=options or HuntOptions()), []
        defaults = {"material": self.play.world.name, "system": SystemRef(system, version, "w1")}
        if isinstance(system, SystemRef):
            defaults["system"] = system
        config = Raw(encode(self.play.config))
        self.started = Started(
            task="hunt", config=config, seed=seed, platform_version="0", **defaults | started
        )
        self.emit(0, self.started).emit(0, Connected("system")).emit(0, Connected("participant"))

    def emit(self, at, event, client_at=None, cause=None):
        fields = (tag_of(event), at, WALL + at, Raw(encode(event)), FORMAT_VERSION, client_at, cause)
        self.log.append(Record(self.id, len(self.log) + 1, *fields))
        return self

    def do(self, at, *commands, client=None):
        client_at = BROWSER + (at if client is None else client) if self.started.player == "person" else None
        for command in commands:
            self._apply(at, command, client_at=client_at)
        return self

    def say(self, at, text="Go on.", refers_to=None, *, cause=None, shown=True, **pointers):
        self._apply(at, Instruct(text, refers_to, **pointers), cause=cause)
        return self.do(at, Display(self.play.state.progress.instruction_count)) if shown else self

    def idle(self, until):
        """Let the once-a-second status go out."""
        while (due := HUNT.deadline(self.play.state)) is not None and due <= until:
            self._apply(due, Tick())
        return self

    def end(self, at, outcome="cancelled"):
        return self.emit(at, Ended(outcome))

    def log_until_quit(self):
        """The log, ended now if it has not ended."""
        return (self if self.log[-1].type == "ended" else self.end(self.log[-1].at)).log

    def _apply(self, at, command, **stamps):
        self.play.now = at
        for event in self.play.do(command):
            self.emit(at, event, **stamps)
