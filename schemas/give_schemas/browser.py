"""What a participant's browser and the matchmaker say to each other.

Addresses are relative to the page's `<base>`, so the platform works under any path. A study's page is
`s/STUDY`, and `/` redirects to the only or the latest open study.

- `POST api/studies/STUDY/join` with `Join` gives `Joined`. The browser keeps the token.
- `GET api/page` gives the current `Page`. While waiting, it answers as soon as there is news, or after
  2 to 13 seconds, or up to 50 with `?patient`.
- `POST api/page` with `Reply` gives the next `Page`. A reply to a past step changes nothing.
- `POST api/withdraw` with `Withdraw` erases a participation. The page that asks first is `withdraw#KEY`.
- `api/episode` is a WebSocket of JSON text frames. The first frame is `Enter`.

The two `api/page` routes take `Authorization: Bearer TOKEN`. Errors are `Problem`s. The token of somebody who
was erased gets 401 with the code `withdrawn`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from give_schemas.base import Outcome, Refusal, Role
from give_schemas.questionnaire import Answer, Questionnaire
from give_schemas.study import Device, Exit, Mode

MAX_FRAME_BYTES = 16_384
MAX_REQUEST_BYTES = 262_144

Count = Annotated[int, Meta(ge=0, le=2**53)]
OwnOutcome = Literal[Outcome, "partner_left"]
"""How an episode ended for one of its people. `partner_left`: another quit, stayed away or never came."""

PARTICIPANT: Role = "participant"
"""A participant's seat in an episode whose first event has no `seats`."""


class Problem(Struct):
    code: str
    reason: str
    item: str | None = None
    """The questionnaire item at fault."""


class Join(Struct):
    token: Annotated[str, Meta(max_length=100)] | None = None
    """From an earlier visit. If this study knows it, that participation goes on."""
    parameters: dict[str, str] = {}
    """The link's query: a recruit's id, which outranks the token, and the `pilot` or `preview` key.

    A newcomer may be refused as `no_such_study`, `bad_link`, `missing_id`, `not_open`, `paused`, `closed`,
    `withdrawn` or `too_many_joins`.
    """


class Withdraw(Struct):
    key: Annotated[str, Meta(max_length=100)]


class Reply(Struct):
    step: int
    answers: dict[str, Answer] = {}
    agree: bool | None = None
    """The answer to the consent page."""
    skip: bool = False
    """In a preview: pass over the tutorial, or an episode that has not begun."""
    leave: Literal["unsuitable_device", "waited_too_long"] | None = None
    """`waited_too_long` is for the waiting page, and is ignored on any other."""
    attempt: int | None = None
    """Of a quiz. With it, a reply that is sent twice uses up only one attempt."""


class BasePage(Struct, tag_field="page", kw_only=True):
    step: int
    steps: int
    title: str
    """The study's."""
    task: str
    mode: Mode = "live"
    last_outcome: OwnOutcome | None = None
    """How the last episode that was not a tutorial ended."""
    guide_erased: bool = False
    """That episode was erased with the data of its human giver, or of another of its people."""
    withdrawal: str = ""
    """The key in the participant's own link for withdrawing."""
    markdown: bool = False
    """Whether the study's texts are Markdown, and not plain."""
    images: dict[str, str] = {}
    """The `data:` address of each image that this page's texts name by its file."""


class IntroductionPage(BasePage, tag="introduction", kw_only=True):
    text: str
    device: Device
    """What the browser checks before it goes on."""


class ConsentPage(BasePage, tag="consent", kw_only=True):
    text: str
    withdrawal: str


class InstructionsPage(BasePage, tag="instructions", kw_only=True):
    text: str


class Met(Struct):
    """A system that the participant has met, under its neutral name."""

    letter: str
    view: Raw = Raw(b"null")
    """The task's view for the participant at that episode's end."""


class QuestionnairePage(BasePage, tag="questionnaire", kw_only=True):
    questionnaire: Questionnaire
    """With its items in this participant's order."""
    about: str | None = None
    """The letter of the system that it is about, if the participant meets several."""
    met: list[Met] = []
    """What its A/B items choose among."""
    attempt: int = 1
    """Of a quiz, which `Reply.attempt` repeats."""
    wrong: list[str] = []
    """The items that the quiz's last attempt got wrong."""
    instructions: str = ""
    """The study's, to read again during a quiz that follows them."""


class Lobby(Struct, frozen=True):
    """The people who are waiting to form a group."""

    present: int
    """With the one who reads this."""
    seats: tuple[str, ...]
    """The label of each seat that needs a person. Who gets which is drawn once all are there."""


class WaitingPage(BasePage, tag="waiting", kw_only=True):
    seconds_left: float
    later: bool = False
    """An episode has been had. If this one does not begin in time, the study goes on without it."""
    paused: bool = False
    """The study is paused. The wait has no limit until it goes on, and `seconds_left` then starts again."""
    lobby: Lobby | None = None
    """Set while the wait is for other participants."""
    paid: bool = False
    """The study pays for the time spent waiting."""


class EpisodePage(BasePage, tag="episode", kw_only=True):
    """Once the socket has delivered `ended`, `GET api/page` gives the next page."""

    episode: str
    tutorial: bool
    seconds: float
    """The time limit."""
    letter: str | None = None
    """The system's neutral name, if the participant meets several."""
    number: int = 1
    of: int = 1
    instructions: str = ""
    seat: Role = PARTICIPANT
    """The participant's own, which `Enter` must name."""
    labels: dict[Role, str] = {}
    """What to call the holder of each other seat. A person and a program look the same here."""


class FinalPage(BasePage, tag="final", kw_only=True):
    exit: Exit
    closed: bool = False
    """With `study_full`: the researchers have closed the study, whether or not it was full."""
    no_effort: bool = False
    """With `completed`: they made no real try, so the code and the redirect are those of `left`."""
    may_repeat: bool = False
    """The study lets the same browser join again, without its token."""
    saving: bool = False
    """Something is not stored yet, so there is neither code nor redirect. Ask again."""
    code: str | None = None
    """An open link has none, unless the study gives codes or a redirect."""
    redirect: str | None = None
    withdrawal: str


Page = (
    IntroductionPage
    | ConsentPage
    | InstructionsPage
    | QuestionnairePage
    | WaitingPage
    | EpisodePage
    | FinalPage
)


class Joined(Struct):
    token: str
    page: Page


class Frame(Struct, tag_field="type", omit_defaults=True):
    pass


class Enter(Frame, tag="enter"):
    token: Annotated[str, Meta(max_length=100)]
    episode: Annotated[str, Meta(max_length=100)]
    seat: Annotated[Role, Meta(max_length=100)] = PARTICIPANT


class Do(Frame, tag="do"):
    """A command. `n` is the browser's own number for it, rising within one socket."""

    n: Count
    command: Raw
    client_at: Annotated[float, Meta(ge=0, le=1e11)] | None = None
    """Unix seconds on the browser's clock."""
    key: Count | None = None
    """For texts and answers, which are sent again on a new socket: rises through the episode, and a key
    that is not above `Snapshot.key` has been applied already."""


class Ping(Frame, tag="ping"):
    t: float


class Snapshot(Frame, tag="snapshot"):
    """The participant's view after the event `seq`. It is the first frame on each socket."""

    seq: int
    at: float
    view: Raw
    key: int = 0


class Shown(Struct):
    seq: int
    at: float
    event: Raw


class Update(Frame, tag="update"):
    """New events; once they are applied, every command up to `acked` is accounted for."""

    events: list[Shown] = []
    acked: int = 0
    refusals: list[Refusal] = []


class Pong(Frame, tag="pong"):
    t: float


class Link(Frame, tag="link"):
    """Whether the platform behind this socket is answering. While it is not, show "reconnecting"."""

    healthy: bool
    away: tuple[Role, ...] = ()
    """The other roles that have disconnected or gone silent. A person and a program look the same here."""


class Error(Frame, tag="error"):
    """A frame was refused before it could be numbered, or, with `fatal`, the socket is about to close.

    Fatal codes: `replaced` (the episode was opened in another tab: do not reconnect unasked), `over` and
    `unauthorised` (ask for the page), `too_large` and `too_fast` (reconnect).
    """

    code: str
    reason: str
    fatal: bool = False


FromBrowser = Enter | Do | Ping
ToBrowser = Snapshot | Update | Pong | Link | Error
