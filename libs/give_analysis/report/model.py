"""What a report says. Every form of it is made from a `Report`, whose field names are those of the JSON."""

from dataclasses import dataclass, field, fields
from typing import Any

from give_analysis.flow import Group
from give_analysis.plan import Look, Plan, Progress
from give_analysis.report.blocks import Sample, Section
from give_core.measures import Measure

BY_MATERIAL = "material"
"""The id of the breakdown by world, or by whatever else a task's episodes are about."""


@dataclass(frozen=True)
class Request:
    """What the reader asks for, beyond the usual."""

    by: tuple[str, ...] = ()
    """Breakdowns to put first."""
    differences: tuple[float, ...] = ()
    """In the primary measure, to find sample sizes for. That of a share lies between 0 and 1."""
    measure: str | None = None
    """To lead with, in place of the planned one."""


@dataclass(frozen=True)
class Estimate:
    value: float | None
    low: float | None
    high: float | None
    n: int
    letters: str = ""
    """Systems that share no letter differ."""


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    difference: Estimate
    """`a` minus `b`, in the measure's unit."""
    effect: Estimate
    p: float | None
    p_holm: float | None
    differ: bool


@dataclass(frozen=True)
class Result:
    measure: Measure
    primary: bool
    estimates: dict[str, Estimate]
    medians: dict[str, Estimate]
    pairs: list[Pair]
    effect_name: str
    interval_method: str
    test_method: str
    notes: list[str]
    answers: dict[str, list[int]] = field(default_factory=dict)
    """For an ordinal measure, how often each level was chosen."""


@dataclass(frozen=True)
class Effect:
    """The measures by the place in the order, or by one of a study's own factors."""

    label: str
    levels: list[str]
    measures: dict[str, Result]


@dataclass(frozen=True)
class System:
    system: str
    version: str
    player: str
    games: int
    """Counted episodes."""
    successes: int
    success_rate: float | None
    assigned: int
    left_out: dict[str, int]
    outcomes: dict[str, int]
    answered: int
    devices: dict[str, int]
    seats: dict[str, str] = field(default_factory=dict)
    """Who holds each seat, if the episodes name them."""
    unparsed_share: float | None = None
    """Of its instructions, those that a simulated player could not parse."""
    stuck: int = 0
    """Failed episodes whose last instruction was one of those."""


@dataclass(frozen=True)
class Breakdown:
    """The primary measure, by answer or world and then by system."""

    id: str
    label: str
    groups: dict[str, dict[str, Estimate]]
    interaction_p: float | None
    """Of the test that the differences between systems are the same in every group."""
    interaction_method: str
    notes: list[str]
    interaction_scale: str = ""
    """The effect size in which those differences are measured."""


@dataclass(frozen=True)
class Need:
    """How many episodes it takes to show a difference in the primary measure."""

    difference: float
    per_system: int | None
    total: int | None
    baseline: float | None
    method: str
    notes: list[str]


@dataclass(frozen=True)
class Pick:
    """An episode that is worth replaying."""

    episode: str
    system: str
    world: str
    why: str


@dataclass(frozen=True)
class Unparsed:
    system: str
    text: str
    count: int


@dataclass(frozen=True)
class Run:
    seed: int
    finished: bool
    clock: str | None
    unparsed: list[Unparsed] | None
    inputs: tuple[str, ...] = ()
    """Of the runs of an automatic task: the file and the seed of each that differs."""
    unparsed_totals: dict[str, int] = field(default_factory=dict)
    stuck: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Predicted:
    people: Estimate
    simulated: float
    n: int
    """Simulated episodes."""


@dataclass(frozen=True)
class Prediction:
    """How one simulated player's run compares with a study's people."""

    run: str
    player: str
    measure: Measure
    systems: dict[str, Predicted]
    mean_error: float
    pairs: int
    pairs_alike: int
    """The pairs of systems that the simulation put in the people's order."""
    cells: int
    correlation: float | None
    """Over the cells of system and material."""


@dataclass(frozen=True, slots=True)
class Comment:
    participation: str
    system: str
    text: str


@dataclass(frozen=True)
class Answers:
    """To a question that gives no measure of a system."""

    id: str
    text: str
    n: int
    counts: dict[str, int] = field(default_factory=dict)
    mean: float | None = None
    comments: list[Comment] = field(default_factory=list)
    mean_ranks: dict[str, float] = field(default_factory=dict)
    """Of a ranking, whose `counts` are of first places."""


@dataclass(frozen=True)
class Nouns:
    episode: str = "episode"
    material: str = "item"
    success: str = "successful"
    """Said of an episode whose `success` is 1."""
    system: str = "system"
    """What is compared. It is `condition` where several holders share the seats."""

    def say(self, text: str) -> str:
        """Words about games, as this task would put them."""
        return text.replace("successful game", f"{self.success} game").replace("game", self.episode)


@dataclass
class Report:
    title: str
    subtitle: str
    study: str | None
    run: str | None
    task: str
    nouns: Nouns
    simulated: bool
    interim: bool
    plan: Plan
    primary_measure: Measure
    request: Request
    games: int
    materials: list[str]
    systems: dict[str, System]
    measures: dict[str, Result]
    arrivals: int | None
    unassigned: dict[str, int]
    breakdowns: list[Breakdown]
    sample_sizes: list[Need]
    detectable_difference: float | None
    replays: list[Pick]
    unparsed: list[Unparsed] | None
    """None unless a simulation recorded them."""
    pilot: bool
    planned_measure: str
    """The plan's primary measure, even where another was asked for."""
    progress: Progress | None
    looks: list[Look]
    conditions: dict[str, Group]
    versions: dict[int, dict[str, int]]
    """Counted episodes, by the study's version and then by system."""
    other_answers: list[Answers]
    runs: tuple[str, ...] = ()
    automatic: bool = False
    """Whether the systems answered the same items, with no player."""
    unshared: int = 0
    """How many of those items some system lacks."""
    partner: str = ""
    """What must be said of an automatic task's partner."""
    simulated_players: list[str] = field(default_factory=list)
    """The programs that stood in for people."""
    has_people: bool = False
    screening: dict[str, int] = field(default_factory=dict)
    """How many people each rule, quota or quiz sent away."""
    effects: dict[str, Effect] = field(default_factory=dict)
    """By `position`, `factor_NAME` or `system`."""
    without_exclusions: Result | None = None
    """The primary measure with the excluded put back, if there are any."""
    invalid_pairs: list[tuple[str, str]] = field(default_factory=list)
    """The systems whose difference the simulated player's English could explain."""
    predictions: list[Prediction] = field(default_factory=list)
    headline: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    """The task's own figures."""
    task_sections: list[Section] = field(default_factory=list)
    """The task's own part of the page. It is not in the JSON."""
    samples: list[Sample] = field(default_factory=list)
    """Transcripts, which are not in the JSON either."""
    task_answers: list[tuple[str, int]] = field(default_factory=list)
    """The open questions in the task's own sections, with their numbers of answers. Not in the JSON."""

    @property
    def primary(self) -> Result | None:
        return self.measures.get(self.plan.primary)

    @property
    def mark(self) -> str:
        """What every table and figure must say, wherever it is pasted."""
        simulated = "Some players are simulated." if self.has_people else "Simulated players, not people."
        marks = [self.partner, simulated * self.has_programs, "Pilot." * self.pilot]
        return " ".join(filter(None, [*marks, "Interim look." * self.interim]))

    @property
    def has_programs(self) -> bool:
        """Whether programs stood in for players."""
        return bool(self.simulated_players)

    @property
    def excluded(self) -> int:
        """How many participants the plan excludes."""
        return sum(group.excluded for group in self.conditions.values())

    def group(self, name: str) -> list[Result]:
        return [result for result in self.measures.values() if result.measure.group == name]

    def as_json(self) -> dict[str, Any]:
        """Return the report's data, for msgspec to encode."""
        page_only = ("task_sections", "samples", "task_answers")
        return {f.name: getattr(self, f.name) for f in fields(self) if f.name not in page_only}
