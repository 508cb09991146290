"""Researchers' decisions about people, and the payment lists as the console shows them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_REASON_CHARS = 500

Verdict = Literal["approved", "rejected", "excluded"]
"""`approved`: paid. `rejected`: not paid, and out of the results. `excluded`: only out of the results."""

BulkList = Literal["approve", "bonus", "waiting"]
"""A list to paste into a recruitment platform."""


class Decide(Struct, frozen=True, forbid_unknown_fields=True):
    decision: Verdict
    reason: str


class Decision(Struct, frozen=True):
    decision: Verdict
    reason: str
    decided_by: str | None
    """The account's name, or None for the `give` command."""
    created_at: float

    @property
    def excludes(self) -> bool:
        return self.decision != "approved"


class MarkPaid(Struct, frozen=True, forbid_unknown_fields=True):
    list: BulkList
    text: Annotated[str, Meta(max_length=1_000_000)]
    """The lines that were paid, as the list gave them."""
    undo: bool = False


class Marked(Struct, frozen=True):
    changed: int
    """The people whose record changed."""


class Payee(Struct, frozen=True):
    """One person's row in the payment list. Amounts are decimal text."""

    participation: str
    recruit_id: str | None
    approve: bool
    reason: str
    outcomes: list[str]
    effort: str
    flags: list[str]
    bonus: str
    owed_minutes: float
    owed: str
    decision: Decision | None
    paid: list[BulkList]
    """The lists on which something has been marked as paid."""


class Payroll(Struct, frozen=True):
    people: list[Payee]
    lists: dict[BulkList, list[str]]
    """What is still to be paid, in parts that the recruitment platform takes at once."""
    notes: list[str]
    """What the lists leave to the researcher."""
