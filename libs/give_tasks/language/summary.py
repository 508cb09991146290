"""The summary and the measures of a language lesson. docs/reference/language.md gives the rules in full."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple, get_args

import msgspec

from give_core.measures import Measure, Population
from give_core.summary import Summariser, Summary
from give_core.timeline import Timeline
from give_schemas.base import Outcome
from give_schemas.episode import Started
from give_schemas.language import (
    DEFAULT_STEPS,
    FULL_POINTS,
    LanguageConfig,
    Planned,
    Responded,
    Stage,
)

STAGES: tuple[Stage, ...] = get_args(Stage)
BINS = 12


class Scored(msgspec.Struct, frozen=True, array_like=True):
    """A step with a question. One that was never reached has no points."""

    step: int
    stage: Stage
    unseen: bool
    points: int
    possible: int


class LanguageDetail(msgspec.Struct, frozen=True):
    steps: int
    questions: tuple[Scored, ...]


class CurvePoint(NamedTuple):
    """The questions after the previous point's step, up to this one's."""

    step: int
    points: int
    possible: int


def _share(id: str, label: str, of: str, population: Population = "games in which it occurs") -> Measure:
    # Not a proportion: points are no independent trials, so intervals come from the spread between lessons.
    definition = f"The share of the points earned {of}."
    return Measure(id, label, "", "continuous", population, "higher", definition, fraction=True)


MEASURES = (
    _share("last_quarter_share", "Last-quarter share", "in the last quarter of the steps", "all assigned"),
    _share("share", "Whole-lesson share", "over all the steps", "all assigned"),
    Measure("points", "Points", "", "count", "all assigned", "higher", "A question is worth 100."),
    _share("familiar_share", "Familiar combinations", "in the last quarter, on facts that had been told"),
    _share("unseen_share", "Unseen combinations", "on words that had been heard, but never together"),
    *(_share(f"{stage}_share", stage.capitalize(), f"on {stage}, review included") for stage in STAGES),
    Measure(
        "success", "Completion", "", "binary", "all assigned", "higher", "Whether every step was answered."
    ),
)


def detail_of(summary: Summary) -> LanguageDetail:
    return msgspec.json.decode(summary.detail, type=LanguageDetail)


class LanguageSummariser(Summariser[LanguageConfig]):
    version = 1
    measures = MEASURES
    successes = frozenset({"completed"})

    def material(self, started: Started) -> LanguageConfig:
        return msgspec.json.decode(started.config, type=LanguageConfig)

    def summarise(self, timeline: Timeline) -> Summary:
        plan, earned = Planned(0, ()), Counter[int]()
        for _, event in timeline.events(frozenset({"planned", "responded"})):
            if isinstance(event, Responded):
                earned[event.step] += event.points
            else:
                plan = event
        questions = tuple(
            Scored(each.step, each.stage, each.unseen, earned[each.step], FULL_POINTS)
            for each in plan.questions
        )
        late = [each for each in questions if each.step > plan.steps * 3 // 4]
        groups = {
            "last_quarter_share": late,
            "share": questions,
            "familiar_share": [each for each in late if not each.unseen],
            "unseen_share": [each for each in questions if each.unseen],
            **{f"{stage}_share": [each for each in questions if each.stage == stage] for stage in STAGES},
        }
        values = {"last_quarter_share": 0.0, "share": 0.0, "points": earned.total()} | {
            id: round(sum(each.points for each in group) / sum(each.possible for each in group), 6)
            for id, group in groups.items()
            if group
        }
        config, seed = self.material(timeline.started), timeline.started.seed
        lesson = "demo" if config.lesson == "demo" else f"{seed} {config.steps}"
        options = {"form": config.form, "lesson": config.lesson, "steps": str(config.steps)}
        defaults = {"simplified", "generated", str(DEFAULT_STEPS)}
        return Summary(
            seed=seed,
            seconds=timeline.seconds,
            material_hash=hashlib.sha256(lesson.encode()).hexdigest()[:16],
            values=values,
            confounds=timeline.confounds,
            options={name: value for name, value in options.items() if value not in defaults},
            detail=msgspec.Raw(msgspec.json.encode(LanguageDetail(plan.steps, questions))),
        )


class Curve:
    """Points by stretch of the lesson, pooled over lessons. Stretches without a question are left out."""

    def __init__(self, bins: int = BINS) -> None:
        self._bins = bins
        self._points, self._possible = Counter[int](), Counter[int]()

    def add(self, detail: LanguageDetail) -> None:
        for each in detail.questions:
            stretch = -(-each.step * self._bins // detail.steps)
            last = stretch * detail.steps // self._bins
            self._points[last] += each.points
            self._possible[last] += each.possible

    def points(self) -> list[CurvePoint]:
        return [CurvePoint(step, self._points[step], self._possible[step]) for step in sorted(self._possible)]


def learning_curve(details: Iterable[LanguageDetail], bins: int = BINS) -> list[CurvePoint]:
    curve = Curve(bins)
    for detail in details:
        curve.add(detail)
    return curve.points()


class LanguageTally:
    """One system's measures over a run: each is the mean over the lessons that have it."""

    def __init__(self) -> None:
        self._sums: dict[str, float] = {}
        self._counts = Counter[str]()
        self._curve = Curve()

    def add(self, summary: Summary, outcome: Outcome) -> None:
        detail = detail_of(summary)
        self._curve.add(detail)
        values = summary.values | {"success": outcome == "completed"}
        if detail.questions:
            values["possible"] = sum(each.possible for each in detail.questions)
        for id, value in values.items():
            self._sums[id] = self._sums.get(id, 0) + value
            self._counts[id] += 1

    def measures(self) -> dict[str, Any]:
        means = {
            id: round(self._sums[id] / self._counts[id], 6) if id in self._sums else None
            for id in (*(measure.id for measure in MEASURES), "possible")
        }
        curve = [
            {"step": step, "share": round(points / possible, 6)}
            for step, points, possible in self._curve.points()
        ]
        return {**means, "learning_curve": curve}
