"""The console's API for hosting a challenge. It follows the conventions of `give_schemas.console`.

A challenge, team, system, run or game that is not the caller's is a 404. An entailment challenge has
the routes of `give_schemas.submissions` in place of those for worlds, systems, runs, games and the ranking.

    Open to anybody. An invitation's link is `console/join#KEY`.
    POST   invitation                                   LinkKey -> Invitation
    POST   join                                         Join -> Account, and the cookie

    For the organiser:
    GET    challenges                                   -> [ChallengeRow]
    POST   challenges                                   NewChallenge -> Challenge
    GET    challenges/{challenge}                       -> Challenge
    PUT    challenges/{challenge}?after=                Rules -> Challenge; only in development;
                                                        409 `stale` unless `after` is the `rules_version`
    DELETE challenges/{challenge}                       with its teams; not while its study is under way
    POST   challenges/{challenge}/teams                 NewTeam -> InvitedTeam
    DELETE challenges/{challenge}/teams/{team}          revokes its systems; only in development
    POST   challenges/{challenge}/evaluation            NewEvaluation -> Challenge; makes the study, a draft
    GET    challenges/{challenge}/ranking               -> Ranking, as the teams will see it; once closed
    POST   challenges/{challenge}/release               -> Challenge; once the study is closed

    GET    teams                                        -> [TeamRow], the caller's own

    For a team's members, and for its challenge's organiser:
    GET    teams/{team}                                 -> Team
    POST   teams/{team}/invitations                     -> OneTimeLink, for one more member
    DELETE teams/{team}/invitations                     withdraws the links that are still unused
    DELETE teams/{team}/members/{name}
    GET    teams/{team}/worlds/{world}                  -> a world's file; a private one after the release
    POST   teams/{team}/systems                         NewSystem -> SystemAccess
    POST   teams/{team}/systems/{name}/credentials      -> SystemAccess; the earlier ones stop working
    DELETE teams/{team}/systems/{name}/credentials      revokes the system until it gets new ones
    POST   teams/{team}/systems/{name}/play             Play -> PlayLink; only in development
    GET    teams/{team}/runs                            -> [Run], the latest first
    POST   teams/{team}/runs                            NewRun -> Run; only in development; 409 `busy`
    GET    teams/{team}/runs/{run}                      -> Run
    DELETE teams/{team}/runs/{run}                      stops it
    GET    teams/{team}/episodes?kind=&run=&system=&outcome=&offset=&limit=     -> Games, the latest first
    GET    teams/{team}/episodes/{episode}              -> Game
    GET    teams/{team}/episodes/{episode}/records?after=                       -> [Record]
    GET    teams/{team}/ranking                         -> Ranking; 403 `embargoed` before the release
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from give_schemas.base import Name, Text
from give_schemas.console import AccountName, EpisodeRow, OneTimeLink, Secret
from give_schemas.study import Prose, Status, WorldText
from give_schemas.submissions import SubmissionRules, TestSet

MAX_TEAMS = 200
MAX_MEMBERS = 20
"""In a team, counting its unused invitations."""
MAX_SYSTEMS = 5
"""Of a team, counting the revoked ones."""
MAX_RUN_GAMES = 200

Phase = Literal["development", "evaluation", "open", "closed", "released"]
"""A hunt has development and evaluation. An entailment challenge is open until its deadline, then closed."""
GameKind = Literal["played", "practice", "qualifying", "evaluation"]
"""`played`: by a team's member, in the browser. `practice` and `qualifying`: by a simulated player."""
RunGames = Annotated[int, Meta(ge=1, le=MAX_RUN_GAMES)]
Worlds = Annotated[tuple[str | WorldText, ...], Meta(max_length=50)]
"""Names of built-in worlds, or worlds written out."""
TeamName = Annotated[str, Meta(min_length=1, max_length=100)]


class Qualifying(Struct, frozen=True, forbid_unknown_fields=True):
    player: Literal["careful", "noisy"] = "careful"
    games: RunGames = 20
    """In all, going round the public worlds."""
    min_success: Annotated[float, Meta(ge=0, le=1)] = 0.5


class Rules(Struct, kw_only=True, forbid_unknown_fields=True):
    title: Text
    description: Prose = ""
    public_worlds: Worlds = ()
    private_worlds: Worlds = ()
    qualifying: Qualifying = Qualifying()
    submissions: SubmissionRules | None = None
    """An entailment challenge needs these, and has no worlds."""


class NewChallenge(Rules, kw_only=True):
    id: Name
    task: Name = "hunt"
    """Any task whose spec has a `challenge`."""


class ChallengeRow(Struct):
    id: str
    title: str
    task: str
    phase: Phase


class TeamSystem(Struct):
    name: str
    revoked: bool
    workers: int
    capacity: int
    versions: list[str]
    """Of the workers that are connected."""
    admitted: str | None
    """The version that last passed a qualifying run."""


class Team(Struct):
    id: str
    name: str
    challenge: ChallengeRow
    description: str
    qualifying: Qualifying
    worlds: list[str]
    """The public worlds' names."""
    released_worlds: list[str]
    """The private ones', after the release."""
    members: list[str]
    invitations: int
    """Links that are still unused."""
    systems: list[TeamSystem]
    submissions: SubmissionRules | None = None
    test_set: TestSet | None = None


class TeamRow(Struct):
    id: str
    name: str
    challenge: ChallengeRow


class Challenge(ChallengeRow):
    rules: Rules
    public_worlds: list[str]
    private_worlds: list[str]
    """Their names, in the order of `rules`."""
    teams: list[Team]
    study: str | None
    study_status: Status | None
    test_set: TestSet | None = None
    rules_version: str = ""
    """Changes with the rules. Send it as `after`, and a change made meanwhile is not overwritten."""


class NewTeam(Struct):
    name: TeamName


class InvitedTeam(Struct):
    team: Team
    link: OneTimeLink


class Invitation(Struct):
    challenge: str
    """Its title."""
    team: str


class Join(Struct):
    """A new name makes a team account. An account that exists joins with its own password."""

    key: Secret
    name: AccountName
    password: Secret


class NewSystem(Struct):
    name: Name


class SystemAccess(Struct):
    """Shown only this once."""

    name: str
    token: str
    url: str
    """The platform's root, for a worker's WebSocket. Empty unless `GIVE_PUBLIC_URL` is set."""
    amqp_url: str | None
    """For a queue consumer, where the platform has a broker."""
    commands: dict[str, str] = {}
    """The shell command that starts a worker: `websocket`, and with an `amqp_url` also `queue`."""


class Play(Struct):
    world: str


class PlayLink(Struct):
    url: str
    """Absolute if `GIVE_PUBLIC_URL` is set; otherwise relative to the platform's root."""


class NewRun(Struct, forbid_unknown_fields=True):
    """A qualifying run follows the challenge's rule, and ignores `player`, `games` and `worlds`."""

    system: Name
    kind: Literal["practice", "qualifying"] = "practice"
    player: Literal["careful", "noisy"] = "careful"
    games: RunGames = 10
    worlds: Annotated[tuple[str, ...], Meta(max_length=50)] = ()
    """By default, all the public ones."""


class Tally(Struct):
    text: str
    count: int


class Run(Struct):
    id: str
    kind: Literal["practice", "qualifying"]
    system: str
    version: str
    player: str
    created_at: float
    state: Literal["running", "finished", "stopped"]
    games: int
    """As many as were asked for."""
    outcomes: dict[str, int]
    """Of those that have ended."""
    passed: bool | None
    """For a qualifying run that has finished."""
    problem: str | None
    """Why it stopped."""
    failures: list[Tally]
    unparsed: list[Tally]
    """The commonest instructions that the player could not parse."""


class Game(EpisodeRow):
    kind: GameKind
    run: str | None
    detail: str
    """Why it ended, such as a system's traceback."""


class Games(Struct):
    total: int
    episodes: list[Game]


class NewEvaluation(Struct):
    study: Name
    """The new study's id."""
    pairs: Annotated[int, Meta(ge=1, le=10_000)] = 100
    """In an entailment challenge: how many pairs are drawn, whose justifications are then rated."""


class Standing(Struct):
    rank: int | None
    """Equal values share a rank. Empty with no games, and for a measure that has no better end."""
    team: str
    system: str
    version: str
    games: int
    value: float | None
    low: float | None
    high: float | None
    """The 95% interval."""
    letters: str
    """Systems that share a letter were not shown to differ."""


class Ranking(Struct):
    measure: str
    """The label of the study's primary measure."""
    share: bool
    """Whether the values are proportions, from 0 to 1."""
    standings: list[Standing]
