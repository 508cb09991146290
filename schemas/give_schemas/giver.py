"""What a human instruction giver's browser and the matchmaker say to each other.

The page is `g/STUDY`. A recruit's link has `?key=KEY`; the console's has a token after `#`.

- `POST api/studies/STUDY/givers` with the participants' `Join` gives `Admitted`, or a `Problem`.
- `api/giver` is a WebSocket of JSON text frames. The first frame is `Enter`, and is answered by `Standing`.
- `POST api/withdraw` takes a giver's key too.

`Do`, `Ping`, `Pong`, `Update`, `Link` and `Error` are the participants' frames, with the system's commands
and events. A `Do` needs a `key`, which rises through the game. The fatal `Error` code `withdrawn` says that
the giver has been erased.
"""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from give_schemas.base import Outcome, Role
from give_schemas.browser import Do, Error, Frame, Link, Ping, Pong, Shown, Update
from give_schemas.hunt import Pose
from give_schemas.study import Exit

VERSION = "person"
"""What stands for a system's version in the log."""
SYSTEM: Role = "system"
"""A giver's seat in an episode whose first event has no `seats`."""

Stage = Literal["consent", "idle", "waiting", "game", "final"]


class Admitted(Struct):
    token: str


class Enter(Frame, tag="enter"):
    token: Annotated[str, Meta(max_length=100)]


class Consent(Frame, tag="consent"):
    agree: bool


class Ready(Frame, tag="ready"):
    """Go into the waiting room."""


class Rest(Frame, tag="rest"):
    """Leave the waiting room."""


class Finish(Frame, tag="finish"):
    """Give no more instructions. A game in progress ends as `system_failed`.

    A recruit who has waited, and for whom no player has come, leaves as `waited_too_long`.
    """


class Standing(Frame, tag="standing", kw_only=True, omit_defaults=False):
    """Where the giver is. It is sent first, and whenever that changes."""

    stage: Stage
    title: str
    consent: str
    instructions: str
    """The researcher's briefing."""
    recruited: bool
    games: int
    """How many they have been given, with the one in progress."""
    games_each: int | None
    """After so many, a recruit has finished."""
    away_seconds: float
    withdrawal: str
    """The key in the giver's own link for withdrawing."""
    seconds_left: float | None = None
    """Of a recruit's wait."""
    episode: str | None = None
    """The game in progress, or the one that has just ended."""
    last_outcome: Outcome | None = None
    exit: Exit | None = None
    code: str | None = None
    redirect: str | None = None
    last_erased: bool = False
    """The last game was stopped because its player withdrew or was erased."""
    has_waited: bool = False
    """They have spent time in the waiting room."""
    task: str = "hunt"
    seat: Role = SYSTEM
    """Theirs in `episode`."""
    markdown: bool = False
    images: dict[str, str] = {}
    """As on a participant's page."""


class Opening(Frame, tag="opening", omit_defaults=False):
    """A game as it stands after the event `seq`. It comes once the player is there, and on each socket."""

    episode: str
    seq: int
    at: float
    seconds: float
    """The time limit."""
    view: Raw
    """The view of the giver's seat. In the hunt, a `hunt.SystemView` without the player's answers."""
    key: int
    """A `Do` whose key is not above this has been applied."""
    conversation: list[Shown]
    """The latest instructions, utterances and requests for help."""
    away_seconds: float = 120.0
    """How long the player may be disconnected."""


class Step(Struct, frozen=True):
    kind: str
    target: str | None
    after: Pose


class Plan(Frame, tag="plan", omit_defaults=False):
    """A shortest safe way to win. It is empty if there is none."""

    steps: list[Step]


FromGiver = Enter | Consent | Ready | Rest | Finish | Do | Ping
ToGiver = Standing | Opening | Plan | Update | Pong | Link | Error
