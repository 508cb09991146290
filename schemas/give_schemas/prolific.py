"""What the console and the `give` command say about a study on Prolific. Sums are decimal text."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from give_schemas.payments import BulkList

ProlificId = Annotated[str, Meta(pattern="^([0-9a-fA-F]{24})?$")]


class ProlificToken(Struct, frozen=True, forbid_unknown_fields=True):
    token: str


class ProlificDraft(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What Prolific needs that a study's file does not say."""

    reward: Annotated[float, Meta(ge=0.01, le=10_000)]
    """For each participant, in the currency of the Prolific workspace."""
    minutes: Annotated[int, Meta(ge=1, le=1_440)]
    places: Annotated[int, Meta(ge=1, le=1_000_000)]
    description: Annotated[str, Meta(max_length=20_000)] = ""
    """By default the study's introduction."""
    project: ProlificId = ""
    filter_set: ProlificId = ""
    """The id of a set of screeners that is saved at Prolific."""


class ProlificSubmission(Struct, frozen=True):
    participant: str
    status: str
    exit: str | None
    """The exit whose code they entered."""
    bonus: str


class UnconfirmedPayment(Struct, frozen=True):
    """Bonuses that were sent to Prolific with no clear answer. They count as paid until they are settled."""

    id: str
    people: int
    amount: str
    sent_at: float


class ProlificListing(Struct, frozen=True):
    id: str
    status: str
    places: int
    reward: str
    minutes: int
    currency: str
    counts: dict[str, int]
    """Submissions by status."""
    submissions: list[ProlificSubmission]


class ProlificState(Struct, frozen=True):
    enabled: bool
    """Whether the operator has set `GIVE_PROLIFIC_URL`."""
    has_token: bool
    listing: ProlificListing | None = None
    unconfirmed: UnconfirmedPayment | None = None


class Quote(Struct, frozen=True):
    """What an action would spend. With no `people` there is nothing to do."""

    summary: str
    people: int
    total: str
    currency: str
    key: str
    """Sent back to agree. It changes with the sum and with the people."""
    notes: list[str] = []


class Spend(Struct, frozen=True, forbid_unknown_fields=True):
    """Without `key` this asks for a quote. With a quote's key it spends that sum."""

    action: Literal["publish"] | BulkList
    key: str = ""


class Settle(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    paid: bool
