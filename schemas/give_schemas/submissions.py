"""The routes that only an entailment challenge has. `give_schemas.challenge` has the others.

    For the organiser:
    PUT    challenges/{challenge}/test-set              NewTestSet -> TestSet
    GET    challenges/{challenge}/submissions           -> [Submission], every accepted run
    GET    challenges/{challenge}/leaderboard           -> Leaderboard, as the teams will see it
    POST   challenges/{challenge}/release               -> Challenge; after the deadline
    POST   challenges/{challenge}/evaluation            NewEvaluation -> Challenge; makes the rating study

    For a team's members, and for its challenge's organiser:
    GET    teams/{team}/pairs                           -> the pairs as XML, with no labels
    POST   teams/{team}/submissions                     NewSubmission -> Receipt; 201, or 422 if rejected
    GET    teams/{team}/submissions                     -> [Submission], the latest first
    GET    teams/{team}/submissions/{submission}        -> Receipt
    GET    teams/{team}/submissions/{submission}/file   -> an accepted run's file
    DELETE teams/{team}/submissions/{submission}        withdraws a run; only before the deadline
    GET    teams/{team}/leaderboard                     -> Leaderboard; 403 `embargoed` before the release
    GET    teams/{team}/key                             -> `id label` lines; likewise

A file's `content` is in base64.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from give_schemas.entailment import Fault, Ways
from give_schemas.errors import UserError

MAX_FILE_BYTES = 7_000_000
"""Two such files fit into one request."""
MAX_DAILY_SUBMISSIONS = 50
"""Of a team in 24 hours, accepted or not."""
MAX_TESTED_RUNS = 50
"""Only so many of the best runs are tested against each other."""

Verdict = Literal["accepted", "rejected", "withdrawn"]
Mailing = Literal["off", "waiting", "sent", "failed"]
"""`off`: no mail server is set, or the contact's address is not one."""
Line = Annotated[str, Meta(max_length=254)]


class SubmissionRules(Struct, frozen=True, forbid_unknown_fields=True):
    deadline: Annotated[float, Meta(ge=0, lt=10**10)]
    """A submission must have arrived in full by then."""
    runs_per_team: Annotated[int, Meta(ge=1, le=10)] = 3


class File(Struct, forbid_unknown_fields=True):
    name: Line
    content: bytes

    def check_size(self) -> None:
        if len(self.content) > MAX_FILE_BYTES:
            raise UserError(f"{self.name}: the file is larger than the limit of {MAX_FILE_BYTES:,} bytes")


class NewTestSet(Struct, forbid_unknown_fields=True):
    pairs: File
    key: File | None = None
    """Its labels replace any that the pairs have."""
    ways: Ways | None = None
    """Needed only for labels that could be two-way or three-way."""
    encoding: str | None = None
    """Of both files. Needed only if it is not UTF-8, UTF-16 or Windows-1252."""


class TestSet(Struct):
    pairs: int
    ways: Ways
    labels: dict[str, int]
    """How many pairs have each. Empty for a team, as are the notices."""
    notices: tuple[str, ...]
    """What had to be assumed in reading the key."""


class NewSubmission(Struct, kw_only=True, forbid_unknown_fields=True):
    organisation: Line
    contact: Line
    """The address to which the receipt is mailed."""
    tag: Line
    description: Annotated[str, Meta(max_length=4_000)]
    automatic_decisions: bool
    """A run is rejected unless this is true."""
    automatic_justifications: bool | None = None
    """Must be given for a run that has justifications."""
    file: File


class Submission(Struct, kw_only=True):
    id: str
    challenge: str
    """Its title at the time."""
    team: str
    account: str
    received_at: float
    verdict: Verdict
    organisation: str
    contact: str
    tag: str
    description: str
    justifications: Literal["none", "automatic", "manual"]
    file: str
    sha256: str
    mail: Mailing


class Receipt(Struct):
    submission: Submission
    faults: list[Fault]
    text: str
    """All of it in plain text, as it is mailed."""


class Figure(Struct):
    value: float
    low: float
    high: float
    """The 95% interval."""


class Entry(Struct, kw_only=True):
    rank: int
    """Equal accuracies share a rank."""
    tag: str
    team: str
    organisation: str
    description: str
    justifications: Literal["none", "automatic", "manual"]
    accuracy: Figure
    """Three-way, unless the key is two-way."""
    two_way: Figure
    letters: str
    """Runs that share a letter were not shown to differ. Empty for a run that was not tested."""


class PairedTest(Struct):
    a: str
    b: str
    difference: Figure
    p: float | None
    p_holm: float | None
    differs: bool


class Leaderboard(Struct):
    pairs: int
    ways: Ways
    entries: list[Entry]
    tests: list[PairedTest]
