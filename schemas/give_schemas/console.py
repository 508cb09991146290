"""The console's HTTP API. Every path is under `console/api/`; times are Unix seconds.

A program sends `Authorization: Bearer TOKEN`. A browser has the session's cookie, and sends the header
`X-Give-Console: 1` with every request but a GET. Every error is a `Problem`. A study that is not the
caller's is a 404, like one that does not exist.

    Open to anybody:
    POST   session                              SignIn -> Account, and the cookie
    POST   link                                 LinkKey -> LinkDetails
    POST   redeem                               Redeem -> Account, and the cookie

    GET    session                              -> Account
    DELETE session                              signs out
    PUT    password                             NewPassword; ends the other sessions
    GET    tokens                               -> [Token]
    POST   tokens                               NewToken -> IssuedToken
    DELETE tokens/{token}
    GET    accounts                             -> [Account]                  (administrators)
    POST   accounts                             NewAccount -> OneTimeLink     (administrators)
    POST   accounts/{name}/link                 -> OneTimeLink, for a reset   (administrators)
    PUT    accounts/{name}                      AccountChange -> Account      (administrators)
    `give_schemas.ownership` has the routes that transfer work and remove accounts.

    GET    options                              -> Options
    POST   uploads?name=FILE&settings=JSON      the file's bytes -> Upload
    POST   check                                Draft -> Checked; stores nothing
    POST   translation                          Draft -> Translation; stores nothing
    GET    studies                              -> [StudyRow]
    POST   studies                              NewStudy -> StudyDetails
    GET    studies/{study}?version=             -> StudyDetails
    PUT    studies/{study}                      Save -> StudyDetails; 409 `stale` if saved meanwhile
    POST   studies/{study}/effects              Save -> Effects; stores nothing
    DELETE studies/{study}                      only before the launch; the owner's right
    GET    studies/{study}/yaml?version=        -> the study's file
    PUT    studies/{study}/status               StatusChange -> StudyDetails
    POST   studies/{study}/systems/{name}/check -> Connection
    POST   studies/{study}/check-system         SystemDraft -> Connection; stores nothing
    GET    studies/{study}/readiness            -> Readiness
    GET    studies/{study}/items?version=       -> ItemsInUse
    PUT    studies/{study}/collaborators/{name} -> Invited; the owner's right
    DELETE studies/{study}/collaborators/{name} the owner's right, or one's own

    GET    studies/{study}/progress?mode=       -> Progress
    GET    studies/{study}/episodes?mode=&system=&material=&outcome=&participation=&offset=&limit=
                                                -> Episodes, the latest first; `outcome` may be `running`
    GET    studies/{study}/episodes/{episode}   -> EpisodeRow
    GET    studies/{study}/episodes/{episode}/records?after=    -> [Record]
    GET    studies/{study}/participants?mode=&search=&flagged=&offset=&limit=   -> Participants
    GET    studies/{study}/participants/{participation}/answers -> [GivenAnswer]
    DELETE studies/{study}/participants/{participation}         erases them
    GET    studies/{study}/report?format=html|json&mode=
    GET    studies/{study}/export?format=csv|jsonl|parquet&mode=&recruitment_ids=  -> a zip file
    GET    studies/{study}/payments?list=all|approve|bonus&mode=  -> CSV
    GET    openapi.json

The pages are served at `console/` and at every other path under it. A one-time link is `console/welcome#KEY`.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from give_schemas.base import Name, Text
from give_schemas.questionnaire import Questionnaire
from give_schemas.rating import RatingItem
from give_schemas.study import Analysis, Mode, Status, StudyFile

MAX_REQUEST_BYTES = 20 << 20
MIN_PASSWORD_CHARS = 10

AccountName = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.+@-]{0,99}\Z")]
"""A short name or an email address. Case does not matter."""
Secret = Annotated[str, Meta(max_length=1_000)]


class Problem(Struct):
    code: str
    reason: str
    trail: tuple[str | int, ...] | None = None
    """Leads to the setting at fault, as in `["systems", 0, "url"]`."""


class Account(Struct):
    name: str
    admin: bool
    state: Literal["invited", "active", "disabled"]
    researcher: bool = True
    """False for a team account, which has only its teams. See `give_schemas.challenge`."""
    id: str = ""
    """Owns the account's work. A later account of the same name has another id."""


class SignIn(Struct):
    name: Secret
    password: Secret


class LinkKey(Struct):
    key: Secret


class LinkDetails(Struct):
    name: str | None
    """Empty for the first account, whose holder chooses the name."""


class Redeem(Struct):
    key: Secret
    password: Secret
    name: AccountName | None = None


class NewPassword(Struct):
    current: Secret
    password: Secret


class NewAccount(Struct):
    name: AccountName
    admin: bool = False


class AccountChange(Struct):
    admin: bool
    disabled: bool
    researcher: bool | None = None
    """True promotes a team account, as `admin` does. No account becomes a team account again."""


class OneTimeLink(Struct):
    url: str
    expires_at: float


class NewToken(Struct):
    label: Annotated[str, Meta(min_length=1, max_length=100)]


class Token(Struct):
    id: str
    label: str
    created_at: float


class IssuedToken(Token):
    secret: str
    """Shown only this once."""


class SystemOption(Struct):
    name: str
    task: str
    url: str | None
    """For one that the gateway calls."""
    workers: int
    capacity: int
    versions: list[str]
    pinned: str | None = None
    """In a study: the only version that its participants get."""
    usable: int | None = None
    """The places at workers of that version, or at all if none is pinned."""


class MeasureOption(Struct):
    id: str
    label: str


class Options(Struct):
    """What the forms offer to this account."""

    templates: dict[str, StudyFile]
    worlds: list[str]
    questionnaires: dict[str, Questionnaire]
    systems: list[SystemOption]
    measures: dict[str, list[MeasureOption]]
    """By task, the main one first. `Checked` has a study's own, with its questions."""


class Warned(Struct, kw_only=True):
    warnings: list[str] = []


class Upload(Warned):
    items: str
    """What to put in `rating.items`."""
    count: int
    gold: int


class ItemsInUse(Upload):
    first: list[RatingItem]


class Draft(Struct, kw_only=True, forbid_unknown_fields=True):
    """Exactly one of the two."""

    file: dict[str, Any] | None = None
    """A `StudyFile`."""
    yaml: str | None = None


class Checked(Struct):
    file: StudyFile
    yaml: str
    measures: list[MeasureOption]


class Translation(Struct):
    """The texts that a study's participants can meet."""

    texts: dict[str, str]
    """Each English text with its translation, which is empty where there is none."""
    missing: list[str]
    unknown: list[str]
    """Warnings about the study's own texts that replace nothing."""
    notes: list[str]


class NewStudy(Draft, kw_only=True):
    """A `template`, a `file` or `yaml`. `id` and `title` replace what that has."""

    template: str | None = None
    id: Name | None = None
    title: Text | None = None


class Save(Draft, kw_only=True):
    after: Annotated[int, Meta(ge=1)]
    """The version that was edited."""
    repin: bool = False
    """Agrees that a launched study takes the new version of each endpoint that this changes."""


class Effects(Struct):
    """What a save would do, in sentences. Both are empty before the launch."""

    notes: list[str]
    warnings: list[str]


class SystemDraft(Struct):
    system: str | dict[str, Any]
    """An entry of a study's `systems`."""


class Readiness(Struct):
    version: int
    status: Status
    systems: list[SystemOption]
    alarms: list[str]
    """As in `StudyRow`."""


class StatusChange(Struct):
    status: Status
    """The first `open` is the launch."""
    version: int | None = None
    """If given, the change is refused as `stale` unless this is the latest version. A pause never is."""


class _Alarmed(Struct, kw_only=True):
    alarms: list[str] = []
    """If an open study lacks a system: what happens to newcomers, and then each cause."""


class StudyRow(_Alarmed):
    id: str
    title: str
    task: str
    status: Status
    version: int
    owner: str | None
    updated_at: float
    launched_at: float | None
    arrived: int
    completed: int


class Version(Struct):
    version: int
    created_at: float


class Links(Struct):
    """A link is absolute if `GIVE_PUBLIC_URL` is set; otherwise it is relative to the platform's root."""

    live: str
    pilot: str
    preview: str
    giver: str | None = None
    giver_pilot: str | None = None
    """These two are for recruited instruction givers."""


class GiverLink(Struct):
    link: str


class StudyDetails(StudyRow):
    file: StudyFile
    versions: list[Version]
    next_statuses: list[Status]
    plan: Analysis | None
    """What the launch froze."""
    pins: dict[str, str]
    links: Links
    codes: dict[str, str]
    """The code for each way out."""
    giver_codes: dict[str, str]
    """Likewise for recruited givers."""
    collaborators: list[str]
    may_manage: bool
    """Whether the caller may change the collaborators and delete the draft."""
    measures: list[MeasureOption]


class Invited(Struct):
    link: OneTimeLink | None
    """For a collaborator who had no account: the owner passes it on."""


class Connection(Struct):
    ok: bool
    summary: str
    details: list[str]


class ConditionProgress(Struct):
    condition: str
    assigned: int
    active: int
    completed: int
    dropped: int
    quota: int | None
    erased: int = 0
    """They, or the human giver of their game, were erased. These are not among the `dropped`."""


class RatingProgress(Struct):
    wanted: int
    held: int
    """Given to participants who are still at work."""
    rated: int


class Progress(Struct):
    mode: Mode
    arrived: int
    under_way: int
    exits: dict[str, int]
    erased: int
    running: int
    """Episodes."""
    conditions: list[ConditionProgress]
    ratings: RatingProgress | None
    systems: list[SystemOption]


class EpisodeRow(Struct):
    id: str
    task: str
    purpose: str
    participation: str | None
    study_version: int | None
    system: str | None
    system_version: str | None
    material: str
    created_at: float
    ended_at: float | None
    outcome: str | None
    complete: bool


class Episodes(Struct):
    total: int
    episodes: list[EpisodeRow]


class ParticipantRow(Struct):
    id: str
    recruit_id: str | None
    study_version: int
    created_at: float
    condition: str | None
    exit: str | None
    flags: list[str]


class Participants(Struct):
    total: int
    participants: list[ParticipantRow]


class GivenAnswer(Struct):
    questionnaire: str
    item: str
    question: str
    value: Any
    episode: str | None
