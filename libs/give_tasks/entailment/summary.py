"""The summary and the measures of one entailment pair. docs/reference/entailment.md defines them."""

import hashlib

import msgspec
from msgspec.structs import replace

from give_core.measures import RESPONSE_TIME, Measure
from give_core.summary import Summariser, Summary
from give_core.timeline import Timeline
from give_schemas.entailment import Decision, EntailmentConfig, Gold, Ways
from give_schemas.episode import Started
from give_tasks.entailment.marking import right, right_two_way


class Detail(msgspec.Struct, frozen=True):
    id: str
    task: str
    length: str
    gold: Gold | None
    """None if the pairs had no key."""
    decision: Decision | None
    """None if the system failed."""
    ways: Ways | None


MEASURES = (
    Measure(
        "accuracy",
        "Accuracy",
        "",
        "binary",
        "all assigned",
        "higher",
        "Whether the decision is the key's: three-way, or two-way on a two-way key. No decision is wrong.",
    ),
    Measure(
        "two_way_accuracy",
        "Two-way accuracy",
        "",
        "binary",
        "all assigned",
        "higher",
        "Whether the decision is the key's, with NO and UNKNOWN both taken as “not entailed”.",
    ),
    Measure("success", "Answered", "", "binary", "all assigned", "higher", "Whether a decision was given."),
    replace(RESPONSE_TIME, definition="The time from a pair to its decision, at the world service."),
)


def detail_of(summary: Summary) -> Detail:
    return msgspec.json.decode(summary.detail, type=Detail)


class EntailmentSummariser(Summariser[EntailmentConfig]):
    version = 1
    measures = MEASURES
    successes = frozenset({"completed"})

    def material(self, started: Started) -> EntailmentConfig:
        return msgspec.json.decode(started.config, type=EntailmentConfig)

    def summarise(self, timeline: Timeline) -> Summary:
        config = self.material(timeline.started)
        pair = config.pair
        decision = next((event.decision for _, event in timeline.events(frozenset({"decided"}))), None)
        values: dict[str, float] = {}
        if pair.gold:
            values["accuracy"] = float(right(pair.gold, decision))
            values["two_way_accuracy"] = float(right_two_way(pair.gold, decision))
        if (seconds := timeline.response_seconds("decided", answering="posed")) is not None:
            values["response_seconds"] = seconds
        # The key is part of the item, so that a three-way mark is never paired with a two-way one.
        item = msgspec.json.encode((pair.id, pair.text, pair.hypothesis, pair.gold, config.ways))
        detail = Detail(pair.id, pair.task, pair.length, pair.gold, decision, config.ways)
        return Summary(
            seed=timeline.started.seed,
            seconds=timeline.seconds,
            material_hash=hashlib.sha256(item).hexdigest()[:16],
            values=values,
            confounds=timeline.confounds,
            detail=msgspec.Raw(msgspec.json.encode(detail)),
        )
