"""The summary of a treasure hunt."""

import hashlib
from collections import Counter, defaultdict
from functools import lru_cache

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from give_analysis.summaries.base import Summariser, Summary, middle
from give_analysis.summaries.hunt_measures import MEASURES
from give_analysis.summaries.hunt_references import References
from give_analysis.summaries.timeline import Timeline
from give_schemas import hunt
from give_schemas.base import Event, tag_of
from give_schemas.episode import Record, Started
from give_tasks.hunt.geometry import tile_of
from give_tasks.hunt.mechanics import mechanics

_ACTIONS = (hunt.Moved, hunt.Turned, hunt.Pressed, hunt.Taken)
_READ = frozenset(tag_of(kind) for kind in (*_ACTIONS, hunt.HelpRequested, hunt.Instructed, hunt.Displayed))

Log = list[tuple[Record, Event]]


class Trail(Struct, frozen=True, gc=False):
    """Where things happened: the `detail` of a hunt's summary."""

    seconds: list[tuple[int, int, float]]
    """x, y and the time spent there while connected."""
    help: list[hunt.Tile]
    """One tile for each request."""
    end: hunt.Tile


_decode_trail = msgspec.json.Decoder(Trail).decode


def trail_of(summary: Summary) -> Trail:
    return _decode_trail(summary.detail)


class HuntSummariser(Summariser[hunt.World]):
    version = 1
    measures = MEASURES
    successes = frozenset({"won"})

    def material(self, started: Started) -> hunt.World:
        return mechanics(msgspec.json.decode(started.config, type=hunt.HuntConfig).world).world

    def summarise(self, timeline: Timeline) -> Summary:
        world = self.material(timeline.started)
        log: Log = list(timeline.events(_READ))
        counts = Counter(record.type for record, _ in log)
        shown = _shown(log, simulated=timeline.started.player != "person")
        references = References(world)
        for record, event in log:
            if record.seq in shown:
                references.show(shown[record.seq])
            elif isinstance(event, hunt.Pressed):
                references.press(event)
        reactions, superseded = _reactions(timeline, log, shown)
        values = {
            "seconds": timeline.seconds,
            "instructions": counts["instructed"],
            "steps": counts["moved"],
            "actions": counts["pressed"] + counts["taken"],
            "help_requests": counts["help_requested"],
            "reaction_seconds": middle(reactions),
            "response_seconds": timeline.response_seconds("instructed"),
        }
        return Summary(
            seed=timeline.started.seed,
            seconds=timeline.seconds,
            material_hash=_hash(world),
            values={id: value for id, value in values.items() if value is not None},
            parts=references.parts() | {"superseded": (superseded, len(shown))},
            confounds=timeline.confounds,
            detail=Raw(msgspec.json.encode(_trail(timeline, log, world))),
        )


@lru_cache(maxsize=256)
def _hash(world: hunt.World) -> str:
    """Of all that a player or a system can tell apart, which the world's name and description are not."""
    return hashlib.sha256(msgspec.json.encode(replace(world, name="", description=""))).hexdigest()[:16]


def _shown(log: Log, *, simulated: bool) -> dict[int, hunt.Instructed]:
    """The instructions by the `seq` at which they first reached the player. A reload shows them again."""
    sent = {record.seq: event for record, event in log if isinstance(event, hunt.Instructed)}
    waiting = {event.number: event for event in sent.values()}
    shown = {
        record.seq: waiting.pop(event.number)
        for record, event in log
        if isinstance(event, hunt.Displayed) and event.number in waiting
    }
    return sent if simulated and not shown else shown


def _reactions(timeline: Timeline, log: Log, shown: dict[int, hunt.Instructed]) -> tuple[list[float], int]:
    """The reaction times, and how many instructions were superseded."""
    person = timeline.started.player == "person"
    longest = timeline.started.limits.seconds  # Or else the browser's clock was set meanwhile.
    times: list[float] = []
    superseded = 0
    waiting: Record | None = None
    for record, event in log:
        if record.seq in shown:
            superseded += waiting is not None
            waiting = record
        elif isinstance(event, hunt.HelpRequested):
            waiting = None
        elif waiting and isinstance(event, _ACTIONS):
            start, end = (waiting.client_at, record.client_at) if person else (waiting.at, record.at)
            timed = timeline.undisturbed("participant", waiting.seq, record.seq)
            if timed and start is not None and end is not None and 0 <= end - start <= longest:
                times.append(end - start)
            waiting = None
    return times, superseded


def _trail(timeline: Timeline, log: Log, world: hunt.World) -> Trail:
    seconds: defaultdict[hunt.Tile, float] = defaultdict(float)
    help: list[hunt.Tile] = []
    here, since = tile_of(world.start.pose), 0.0
    for record, event in log:
        if isinstance(event, hunt.Moved):
            now = timeline.attended(record)
            seconds[here] += now - since
            here, since = tile_of(event.pose), now
        elif isinstance(event, hunt.HelpRequested):
            help.append(here)
    seconds[here] += timeline.attended(timeline.last) - since
    return Trail([(x, y, round(spent, 3)) for (x, y), spent in seconds.items()], help, here)
