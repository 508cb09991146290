"""The tables of challenges and their teams. Import them from `tables`, whose rules they follow."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, LargeBinary, Table, Text

from give_store.metadata import metadata

challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    Column("task", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    # JSON: the `Rules`, and the names of their public and private worlds.
    Column("rules", Text, nullable=False),
    Column("worlds", Text, nullable=False),
    # JSON: the `Ranking` or `Leaderboard`, once it has been released.
    Column("ranking", Text),
)

# A challenge's study. The row goes if that is deleted as a draft, and a hunt's development resumes.
evaluations = Table(
    "evaluations",
    metadata,
    Column("challenge", Text, primary_key=True),
    Column("study", Text, nullable=False),
)

teams = Table(
    "teams",
    metadata,
    Column("id", Text, primary_key=True),
    Column("challenge", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)

team_members = Table(
    "team_members",
    metadata,
    Column("team", Text, primary_key=True),
    Column("account", Text, primary_key=True),
)

team_invitations = Table(
    "team_invitations",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("team", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
)

team_systems = Table(
    "team_systems",
    metadata,
    Column("system", Text, primary_key=True),
    Column("team", Text, nullable=False),
    # The version that last passed a qualifying run.
    Column("admitted", Text),
    # Who made the revocation of this time: team, organiser or operator. Any other is the operator's.
    Column("revoked_by", Text),
    Column("revoked_at", Double),
)

team_runs = Table(
    "team_runs",
    metadata,
    Column("run", Text, primary_key=True),
    Column("team", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("system", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("games", Integer, nullable=False),
    # The team has asked for it to stop.
    Column("stop", Boolean, nullable=False),
    Column("passed", Boolean),
)

test_sets = Table(
    "test_sets",
    metadata,
    Column("challenge", Text, primary_key=True),
    # JSON: the `TestSet`, and the pairs with their labels.
    Column("summary", Text, nullable=False),
    Column("pairs", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)

submissions = Table(
    "submissions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("challenge", Text, nullable=False),
    Column("team", Text, nullable=False),
    Column("received_at", Double, nullable=False),
    Column("verdict", Text, nullable=False),
    # In lower case. A rejected run takes no tag, and its file is not kept.
    Column("tag", Text),
    Column("file", LargeBinary),
    # JSON: the `Submission` as it was received, and its faults.
    Column("form", Text, nullable=False),
    Column("faults", Text, nullable=False),
    Column("mail", Text, nullable=False),
    # While the receipt is waiting: when to try next.
    Column("mail_at", Double),
    Index("submissions_tag", "challenge", "tag", unique=True),
    Index("submissions_team", "team"),
    Index("submissions_mail", "mail_at"),
)
