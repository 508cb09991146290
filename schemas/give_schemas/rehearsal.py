"""A rehearsal: simulated people go through a study, in a database that is thrown away."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_PARTICIPANTS = 2_000

Share = Annotated[float, Meta(ge=0, le=1)]


class RehearsalOptions(Struct, frozen=True):
    participants: Annotated[int, Meta(ge=1, le=MAX_PARTICIPANTS)] = 40
    seed: Annotated[int, Meta(ge=0, le=2**53)] = 0
    drop_out: Share = 0.1
    """The share who close the page at some point."""
    screen_out: Share = 0.1
    """The share whose answers meet the study's `screen_out` rules, if it has any."""
    hourly_rate: Annotated[float, Meta(ge=0, le=10_000)] | None = None
    """By default the study's."""


class Balance(Struct, frozen=True):
    assigned: int
    completed: int


class Minutes(Struct, frozen=True):
    """How long those who finished took."""

    median: float
    shortest: float
    longest: float


class Cost(Struct, frozen=True):
    """In the study's currency, without a recruitment platform's fees."""

    hourly_rate: float
    reward: float
    """For one person: the median duration at the hourly rate."""
    approved: int
    bonuses: float
    """With the payments to those who were screened out."""
    waiting: float
    total: float


class Rehearsal(Struct, frozen=True, kw_only=True):
    study: str
    simulated: bool = True
    participants: int
    seed: int
    exits: dict[str, int]
    """People by their way out. `unfinished` stands for those who closed the page."""
    orders: dict[str, int]
    """Those who finished, by the systems that they met, joined by commas."""
    conditions: dict[str, Balance]
    outcomes: dict[str, int]
    """Episodes, without tutorials."""
    minutes: Minutes | None
    cost: Cost
    stand_ins: dict[str, str]
    """The baseline that played in place of each system that was not at hand."""
    notes: list[str]
    headline: list[str]
    """The specimen report's."""


class PreviewTargets(Struct, frozen=True):
    """What a preview link may name as its `page` and its `condition`."""

    pages: list[str]
    conditions: list[str]
