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

from give_store.account_tables import accounts as accounts
from give_store.account_tables import collaborators as collaborators
from give_store.account_tables import credentials as credentials
from give_store.account_tables import former_names as former_names
from give_store.account_tables import sign_in_attempts as sign_in_attempts
from give_store.challenge_tables import challenges as challenges
from give_store.challenge_tables import evaluations as evaluations
from give_store.challenge_tables import submissions as submissions
from give_store.challenge_tables import team_invitations as team_invitations
from give_store.challenge_tables import team_members as team_members
from give_store.challenge_tables import team_runs as team_runs
from give_store.challenge_tables import team_systems as team_systems
from give_store.challenge_tables import teams as teams
from give_store.challenge_tables import test_sets as test_sets
from give_store.metadata import metadata as metadata
from give_store.payment_tables import decisions as decisions
from give_store.payment_tables import payouts as payouts
from give_store.payment_tables import prolific_listings as prolific_listings
from give_store.payment_tables import prolific_tokens as prolific_tokens
from give_store.payment_tables import prolific_transfers as prolific_transfers
from give_store.people_tables import answers as answers
from give_store.people_tables import assignments as assignments
from give_store.people_tables import erased_episodes as erased_episodes
from give_store.people_tables import erased_recruits as erased_recruits
from give_store.people_tables import givers as givers
from give_store.people_tables import kept_outcomes as kept_outcomes
from give_store.people_tables import participations as participations
from give_store.people_tables import recruits as recruits
from give_store.people_tables import steps as steps
from give_store.people_tables import tombstones as tombstones
from give_store.system_tables import system_tokens as system_tokens
from give_store.system_tables import systems as systems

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
    # Its place among its participants' episodes, from 0. Empty outside a study, and in the rows of 0.1.0.
    Column("position", Integer),
    # JSON: the level of each of the study's own factors, if it has any.
    Column("factors", Text),
    Index("episodes_unfinished", "created_at", postgresql_where=unfinished, sqlite_where=unfinished),
    Index("episodes_by_study", "study"),
    Index("episodes_by_run", "run", "system", "material"),
    Index("episodes_by_participation", "participation"),
)

# Who holds each seat of an episode whose first event has `seats`. Other episodes have no rows here.
episode_seats = Table(
    "episode_seats",
    metadata,
    Column("episode", Text, primary_key=True),
    Column("seat", Text, primary_key=True),
    # person, system or simulated
    Column("kind", Text, nullable=False),
    Column("participation", Text),
    Column("system", Text),
    Column("version", Text),
    # For a person who came by the givers' link: their id.
    Column("worker", Text),
    Index("episode_seats_by_participation", "participation"),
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
    Column("seat", Text),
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
    # Of the item's content, by which ratings are counted.
    Column("fingerprint", Text),
    # Whether the analysis plan leaves the rater out for a flag, and at which of their steps that was judged.
    Column("flagged", Boolean),
    Column("judged_step", Integer),
    Index("item_allocations_by_study", "study", "mode"),
)

uploads = Table(
    "uploads",
    metadata,
    Column("digest", Text, primary_key=True),
    # JSON: the items, as read from the file.
    Column("data", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)

media = Table(
    "media",
    metadata,
    Column("name", Text, primary_key=True),
    # A file is kept in parts of one size, so that a range request reads only what it needs.
    Column("part", Integer, primary_key=True),
    Column("size", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# Ratings that no participant of this installation gave: those of model judges, and imported ones.
other_ratings = Table(
    "other_ratings",
    metadata,
    Column("study", Text, primary_key=True),
    # A judge's name, or the name under which a file was imported.
    Column("source", Text, primary_key=True),
    # A hash of all that was asked, and of whom.
    Column("request", Text, primary_key=True),
    Column("item", Text, primary_key=True),
    Column("data", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Index("other_ratings_by_request", "request"),
)

study_pins = Table(
    "study_pins",
    metadata,
    Column("study", Text, primary_key=True),
    Column("system", Text, primary_key=True),
    Column("version", Text, nullable=False),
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
