"""The summary of a treasure hunt."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from give_core.summary import GAVE_UP, Conduct, Summariser, Summary, waited_for_system
from give_core.timeline import Timeline, middle
from give_schemas import hunt
from give_schemas.base import Event, tag_of
from give_schemas.episode import Record, Started
from give_tasks.hunt.analysis.dwell import follow
from give_tasks.hunt.analysis.measures import MEASURES
from give_tasks.hunt.analysis.references import References
from give_tasks.hunt.mechanics import mechanics
from give_tasks.hunt.options import chosen

_ACTIONS = (hunt.Moved, hunt.Turned, hunt.Walked, hunt.Pressed, hunt.Taken)
_QUESTIONS = (hunt.HelpRequested, hunt.Said)
_GUIDANCE = (hunt.Instructed, hunt.PointerRefused, hunt.Displayed)
_READ = frozenset(tag_of(kind) for kind in (*_ACTIONS, *_QUESTIONS, *_GUIDANCE))
_STILL_SECONDS = 0.5
"""In free movement, a player has stopped once no walk has been logged for this long."""
REAL_TRY = 3
"""The fewest moves that make a real try of a game that was given up."""

Log = list[tuple[Record, Event]]


class HuntSummariser(Summariser[hunt.World]):
    version = 3
    measures = MEASURES
    successes = frozenset({"won"})
    effort_unit = "move"

    def material(self, started: Started) -> hunt.World:
        return mechanics(_config(started).world).world

    def options(self, started: Started) -> dict[str, str]:
        return chosen(_config(started).options)

    def bonuses(self, outcomes: Sequence[str | None], *, flagged: bool) -> int:
        return outcomes.count("won")

    def summarise(self, timeline: Timeline) -> Summary:
        config = _config(timeline.started)
        world = mechanics(config.world).world
        log: Log = list(timeline.events(_READ))
        counts = Counter(record.type for record, _ in log)
        shown = first_shown(log, simulated=timeline.started.player != "person")
        references = References(world)
        for record, event in log:
            if record.seq in shown:
                references.show(shown[record.seq])
            elif isinstance(event, hunt.Pressed):
                references.press(event)
        reactions, superseded = _reactions(timeline, log, shown)
        optional, shares = _of_options(timeline, log, config.options)
        values = {
            "seconds": timeline.seconds,
            "instructions": counts["instructed"],
            "steps": counts["moved"],
            "actions": counts["pressed"] + counts["taken"],
            "help_requests": counts["help_requested"],
            "reaction_seconds": middle(reactions),
            "response_seconds": timeline.response_seconds("instructed"),
            **optional,
        }
        return Summary(
            seed=timeline.started.seed,
            seconds=timeline.seconds,
            material_hash=_hash(world),
            values={id: value for id, value in values.items() if value is not None},
            parts=references.parts() | {"superseded": (superseded, len(shown))} | shares,
            confounds=timeline.confounds,
            conduct=_conduct(timeline, log, instructed=bool(counts["instructed"])),
            options=chosen(config.options),
            giver=timeline.started.system.giver if timeline.started.system else None,
            detail=Raw(msgspec.json.encode(follow(timeline, log, config))),
        )


def _conduct(timeline: Timeline, log: Log, *, instructed: bool) -> Conduct:
    """A move is a step, a turn, a press, an utterance or a request for help."""
    moves = sum(
        len(event.tiles) if isinstance(event, hunt.Walked) else 1
        for _, event in log
        if isinstance(event, (*_ACTIONS, *_QUESTIONS))
    )
    let_down = not instructed and waited_for_system(timeline)
    return Conduct(effort=moves, idle=timeline.outcome in GAVE_UP and moves < REAL_TRY and not let_down)


def _config(started: Started) -> hunt.HuntConfig:
    return msgspec.json.decode(started.config, type=hunt.HuntConfig)


@lru_cache(maxsize=256)
def _hash(world: hunt.World) -> str:
    """Of all that a player or a system can tell apart, which the world's name and description are not."""
    return hashlib.sha256(msgspec.json.encode(replace(world, name="", description=""))).hexdigest()[:16]


def first_shown(log: Log, *, simulated: bool) -> dict[int, hunt.Instructed]:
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
    walked_at, moving = float("-inf"), False
    for record, event in log:
        if isinstance(event, hunt.Walked):
            walked_at = record.at
        if record.seq in shown:
            superseded += waiting is not None
            waiting, moving = record, record.at - walked_at < _STILL_SECONDS
        elif isinstance(event, _QUESTIONS):
            waiting = None
        elif waiting and isinstance(event, _ACTIONS):
            start, end = (waiting.client_at, record.client_at) if person else (waiting.at, record.at)
            timed = not moving and timeline.undisturbed("participant", waiting.seq, record.seq)
            if timed and start is not None and end is not None and 0 <= end - start <= longest:
                times.append(end - start)
            waiting = None
    return times, superseded


def _answers(timeline: Timeline, log: Log) -> list[float]:
    """Time the answers, from the first of each run of utterances to the next instruction."""
    times: list[float] = []
    asked: Record | None = None
    for record, event in log:
        if isinstance(event, hunt.Said):
            asked = asked or record
        elif asked and isinstance(event, hunt.Instructed):
            if timeline.started.clock != "simulated" and timeline.undisturbed(
                "system", asked.seq, record.seq
            ):
                times.append(record.at - asked.at)
            asked = None
    return times


def _of_options(
    timeline: Timeline, log: Log, options: hunt.HuntOptions
) -> tuple[dict[str, float | None], dict[str, tuple[int, int]]]:
    """The values and the proportions that only some games have."""
    values: dict[str, float | None] = {}
    parts = {}
    if options.movement == "free":
        walks = [event for _, event in log if isinstance(event, hunt.Walked)]
        values["steps"] = sum(len(walk.tiles) for walk in walks)
        values["distance"] = round(sum(walk.distance for walk in walks), 3)
    if options.talk:
        said = [event for _, event in log if isinstance(event, hunt.Said)]
        values |= {"utterances": len(said), "answer_seconds": middle(_answers(timeline, log))}
        parts["spoken"] = sum(each.spoken for each in said), len(said)
    sent = [event for _, event in log if isinstance(event, hunt.Instructed)]
    pointers = [(each.arrow is not None) + (each.highlight is not None) for each in sent]
    if options.arrows or options.highlights:
        parts["pointed"] = sum(map(bool, pointers)), len(sent)
    refused = sum(isinstance(event, hunt.PointerRefused) for _, event in log)
    if tried := sum(pointers) + refused:
        parts["pointers_refused"] = refused, tried
    return values, parts
