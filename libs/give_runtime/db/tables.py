"""The tables as they are today. A change here needs a migration.

Times are Unix seconds. JSON is stored as text, byte for byte: `jsonb` would reject some strings, and
re-encoding would drop the fields of later versions.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    text,
)

from give_runtime.db.challenge_tables import challenges as challenges
from give_runtime.db.challenge_tables import evaluations as evaluations
from give_runtime.db.challenge_tables import submissions as submissions
from give_runtime.db.challenge_tables import team_invitations as team_invitations
from give_runtime.db.challenge_tables import team_members as team_members
from give_runtime.db.challenge_tables import team_runs as team_runs
from give_runtime.db.challenge_tables import team_systems as team_systems
from give_runtime.db.challenge_tables import teams as teams
from give_runtime.db.challenge_tables import test_sets as test_sets
from give_runtime.db.metadata import metadata as metadata

secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

studies = Table(
    "studies",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("launched_at", Double),
    Column("launched_version", Integer),
    # JSON: the `Analysis` that the launch froze.
    Column("plan", Text),
    Column("owner", Text),
)

study_versions = Table(
    "study_versions",
    metadata,
    Column("study", Text, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("data", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)

systems = Table(
    "systems",
    metadata,
    Column("name", Text, primary_key=True),
    Column("task", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("revoked_at", Double),
    Column("owner", Text),
    # JSON, for a system that the gateway calls: its `Endpoint`.
    Column("endpoint", Text),
    # True while the broker may have an account for it.
    Column("broker_account", Boolean),
)

system_tokens = Table(
    "system_tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("system", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)

participations = Table(
    "participations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("study", Text, nullable=False),
    Column("study_version", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("step", Integer, nullable=False),
    Column("step_at", Double, nullable=False),
    # The episode of the current step, once there is one.
    Column("episode", Text),
    Column("last_outcome", Text),
    Column("exit", Text),
    Column("mode", Text, nullable=False, server_default="live"),
    Column("consented_at", Double),
    Index("participations_by_study", "study"),
)

answers = Table(
    "answers",
    metadata,
    Column("participation", Text, primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("item", Text, primary_key=True),
    Column("questionnaire", Text, nullable=False),
    # Where the item stood on the page, from 0.
    Column("position", Integer, nullable=False),
    Column("value", Text, nullable=False),
    # The episode that the answer is about, if it came after one.
    Column("episode", Text),
    Column("created_at", Double, nullable=False),
)

# Each step that a participant has finished, and how long it took on the server's clock.
steps = Table(
    "steps",
    metadata,
    Column("participation", Text, primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("page", Text, nullable=False),
    Column("questionnaire", Text),
    Column("answered", Integer, nullable=False),
    Column("failed_checks", Integer, nullable=False),
    Column("seconds", Double, nullable=False),
    # Of an episode's step; empty if it never took place.
    Column("episode", Text),
)

runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("task", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    # Empty while the run goes on, and if it was cut short.
    Column("finished_at", Double),
    # When the process that plays it last said so. Empty once that has let go.
    Column("alive_at", Double),
    Column("player", Text, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("settings", Text, nullable=False),
    Column("notes", Text, nullable=False),
)

unfinished = text("NOT complete")
"""The condition that lets a query use the small index of episodes that are not complete."""

episodes = Table(
    "episodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("task", Text, nullable=False),
    Column("purpose", Text, nullable=False),
    Column("material", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("study", Text),
    Column("study_version", Integer),
    Column("run", Text),
    Column("participation", Text),
    Column("system", Text),
    Column("system_version", Text),
    Column("worker", Text),
    Column("created_at", Double, nullable=False),
    # The first event, kept until it is in the log so that a lost `Start` can be sent again.
    Column("unsent", Text),
    Column("outcome", Text),
    Column("ended_at", Double),
    Column("last_seq", Integer),
    # The episode has ended, and every one of its events is stored.
    Column("complete", Boolean, nullable=False),
    Index("episodes_unfinished", "created_at", postgresql_where=unfinished, sqlite_where=unfinished),
    Index("episodes_by_study", "study"),
    Index("episodes_by_run", "run", "system", "material"),
    Index("episodes_by_participation", "participation"),
)

events = Table(
    "events",
    metadata,
    Column("episode", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("type", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("wall", Double, nullable=False),
    Column("data", Text, nullable=False),
    Column("v", Integer, nullable=False),
    Column("client_at", Double),
    Column("cause", Integer),
    sqlite_with_rowid=False,
)

# What the measures need of a complete episode. A row can always be made again from the log.
summaries = Table(
    "summaries",
    metadata,
    Column("episode", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("data", Text, nullable=False),
)

dead_letters = Table(
    "dead_letters",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("created_at", Double, nullable=False),
    Column("reason", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

assignments = Table(
    "assignments",
    metadata,
    Column("participation", Text, primary_key=True),
    Column("study", Text, nullable=False),
    Column("study_version", Integer, nullable=False),
    Column("mode", Text, nullable=False),
    # Counts the study's assignments in this mode, from 0.
    Column("number", Integer, nullable=False),
    Column("condition", Text, nullable=False),
    # JSON: the systems in the order in which they are met, and the material.
    Column("systems", Text, nullable=False),
    Column("material", Text, nullable=False),
    # active, completed or dropped
    Column("status", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("block", Integer, nullable=False, server_default="0"),
    # JSON: the systems that the draw could have given.
    Column("eligible", Text, nullable=False, server_default="[]"),
    Index("assignments_by_study", "study", "mode"),
)

# Who has been given which item. One that is left unrated loses its row.
item_allocations = Table(
    "item_allocations",
    metadata,
    Column("participation", Text, primary_key=True),
    Column("item", Text, primary_key=True),
    Column("study", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("episode", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
    Index("item_allocations_by_study", "study", "mode"),
)

recruits = Table(
    "recruits",
    metadata,
    Column("study", Text, primary_key=True),
    Column("mode", Text, primary_key=True),
    # The recruitment platform's id for the person. Only `givers` holds others.
    Column("recruit_id", Text, primary_key=True),
    Column("participation", Text, nullable=False, unique=True),
    # JSON: the link's other parameters.
    Column("parameters", Text, nullable=False),
)

# People who give instructions.
givers = Table(
    "givers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("study", Text, nullable=False),
    Column("study_version", Integer, nullable=False),
    Column("mode", Text, nullable=False),
    # Who they are: a member, a recruit, or neither on an open link. The log has only `id`.
    Column("account", Text),
    Column("recruit_id", Text),
    # JSON: the link's other parameters.
    Column("parameters", Text),
    Column("created_at", Double, nullable=False),
    Column("consented_at", Double),
    # Their newest socket, while it is open, and when its matchmaker last vouched for it.
    Column("socket", Text),
    Column("seen_at", Double, nullable=False),
    # Set while they are in the waiting room.
    Column("ready_at", Double),
    # Their latest episode, the system's name in it, and its outcome once they have been told.
    Column("game", Text),
    Column("system", Text),
    Column("outcome", Text),
    Column("games", Integer, nullable=False),
    Column("exit", Text),
    Index("givers_by_account", "study", "mode", "account", unique=True),
    Index("givers_by_recruit", "study", "mode", "recruit_id", unique=True),
)

uploads = Table(
    "uploads",
    metadata,
    Column("digest", Text, primary_key=True),
    # JSON: the items, as read from the file.
    Column("data", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)

study_pins = Table(
    "study_pins",
    metadata,
    Column("study", Text, primary_key=True),
    Column("system", Text, primary_key=True),
    Column("version", Text, nullable=False),
)

tombstones = Table(
    "tombstones",
    metadata,
    Column("participation", Text, primary_key=True),
    Column("study", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("condition", Text),
    # researcher or withdrawn
    Column("reason", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)

# Each time that results were seen before the sample was complete. The same data make one look.
looks = Table(
    "looks",
    metadata,
    Column("study", Text, primary_key=True),
    Column("episodes", Integer, primary_key=True),
    Column("participants", Integer, primary_key=True),
    Column("account", Text),
    Column("created_at", Double, nullable=False),
)

erased_episodes = Table(
    "erased_episodes",
    metadata,
    Column("episode", Text, primary_key=True),
    # Nothing more can be on its way to the database, but for what the logger filters out.
    Column("settled", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
)

accounts = Table(
    "accounts",
    metadata,
    Column("name", Text, primary_key=True),
    # A hash, with its method and salt. Empty until the invitation is taken up.
    Column("password", Text),
    Column("admin", Boolean, nullable=False),
    Column("disabled", Boolean, nullable=False),
    # False for an account that a team's invitation made.
    Column("researcher", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
)

credentials = Table(
    "credentials",
    metadata,
    Column("digest", Text, primary_key=True),
    # session, token or link
    Column("kind", Text, nullable=False),
    # Empty in the link that makes the first account.
    Column("account", Text),
    Column("label", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("expires_at", Double),
)

sign_in_attempts = Table(
    "sign_in_attempts",
    metadata,
    # Of the name that was typed, which might be a password in the wrong box.
    Column("digest", Text, primary_key=True),
    Column("attempts", Integer, nullable=False),
    Column("since", Double, nullable=False),
)

collaborators = Table(
    "collaborators",
    metadata,
    Column("study", Text, primary_key=True),
    Column("account", Text, primary_key=True),
)
