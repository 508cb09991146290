"""Studies, systems, participations and the log."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, Text, text

revision = "001"
down_revision = None


def upgrade() -> None:
    unfinished = text("NOT complete")
    op.create_table(
        "secrets",
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "studies",
        Column("id", Text, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("status", Text, nullable=False),
        Column("updated_at", Double, nullable=False),
        Column("launched_at", Double),
        Column("launched_version", Integer),
        Column("plan", Text),
        Column("owner", Text),
    )
    op.create_table(
        "study_versions",
        Column("study", Text, primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("data", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "systems",
        Column("name", Text, primary_key=True),
        Column("task", Text, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("revoked_at", Double),
        Column("owner", Text),
        Column("endpoint", Text),
        Column("broker_account", Boolean),
    )
    op.create_table(
        "system_tokens",
        Column("digest", Text, primary_key=True),
        Column("system", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "participations",
        Column("id", Text, primary_key=True),
        Column("study", Text, nullable=False),
        Column("study_version", Integer, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("step", Integer, nullable=False),
        Column("step_at", Double, nullable=False),
        Column("episode", Text),
        Column("last_outcome", Text),
        Column("exit", Text),
        Column("mode", Text, nullable=False, server_default="live"),
        Column("consented_at", Double),
        Index("participations_by_study", "study"),
    )
    op.create_table(
        "answers",
        Column("participation", Text, primary_key=True),
        Column("step", Integer, primary_key=True),
        Column("item", Text, primary_key=True),
        Column("questionnaire", Text, nullable=False),
        Column("position", Integer, nullable=False),
        Column("value", Text, nullable=False),
        Column("episode", Text),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "steps",
        Column("participation", Text, primary_key=True),
        Column("step", Integer, primary_key=True),
        Column("page", Text, nullable=False),
        Column("questionnaire", Text),
        Column("answered", Integer, nullable=False),
        Column("failed_checks", Integer, nullable=False),
        Column("seconds", Double, nullable=False),
        Column("episode", Text),
    )
    op.create_table(
        "runs",
        Column("id", Text, primary_key=True),
        Column("task", Text, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("finished_at", Double),
        Column("alive_at", Double),
        Column("player", Text, nullable=False),
        Column("seed", BigInteger, nullable=False),
        Column("settings", Text, nullable=False),
        Column("notes", Text, nullable=False),
    )
    op.create_table(
        "episodes",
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
        Column("unsent", Text),
        Column("outcome", Text),
        Column("ended_at", Double),
        Column("last_seq", Integer),
        Column("complete", Boolean, nullable=False),
        Index("episodes_unfinished", "created_at", postgresql_where=unfinished, sqlite_where=unfinished),
        Index("episodes_by_study", "study"),
        Index("episodes_by_run", "run", "system", "material"),
        Index("episodes_by_participation", "participation"),
    )
    op.create_table(
        "events",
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
    op.create_table(
        "summaries",
        Column("episode", Text, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("data", Text, nullable=False),
    )
    op.create_table(
        "dead_letters",
        Column("digest", Text, primary_key=True),
        Column("created_at", Double, nullable=False),
        Column("reason", Text, nullable=False),
        Column("body", LargeBinary, nullable=False),
    )
    op.create_table(
        "assignments",
        Column("participation", Text, primary_key=True),
        Column("study", Text, nullable=False),
        Column("study_version", Integer, nullable=False),
        Column("mode", Text, nullable=False),
        Column("number", Integer, nullable=False),
        Column("condition", Text, nullable=False),
        Column("systems", Text, nullable=False),
        Column("material", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("block", Integer, nullable=False, server_default="0"),
        Column("eligible", Text, nullable=False, server_default="[]"),
        Index("assignments_by_study", "study", "mode"),
    )
    op.create_table(
        "item_allocations",
        Column("participation", Text, primary_key=True),
        Column("item", Text, primary_key=True),
        Column("study", Text, nullable=False),
        Column("mode", Text, nullable=False),
        Column("episode", Text, nullable=False),
        Column("rated", Boolean, nullable=False),
        Index("item_allocations_by_study", "study", "mode"),
    )
    op.create_table(
        "recruits",
        Column("study", Text, primary_key=True),
        Column("mode", Text, primary_key=True),
        Column("recruit_id", Text, primary_key=True),
        Column("participation", Text, nullable=False, unique=True),
        Column("parameters", Text, nullable=False),
    )
    op.create_table(
        "givers",
        Column("id", Text, primary_key=True),
        Column("study", Text, nullable=False),
        Column("study_version", Integer, nullable=False),
        Column("mode", Text, nullable=False),
        Column("account", Text),
        Column("recruit_id", Text),
        Column("parameters", Text),
        Column("created_at", Double, nullable=False),
        Column("consented_at", Double),
        Column("socket", Text),
        Column("seen_at", Double, nullable=False),
        Column("ready_at", Double),
        Column("game", Text),
        Column("system", Text),
        Column("outcome", Text),
        Column("games", Integer, nullable=False),
        Column("exit", Text),
        Index("givers_by_account", "study", "mode", "account", unique=True),
        Index("givers_by_recruit", "study", "mode", "recruit_id", unique=True),
    )
    op.create_table(
        "uploads",
        Column("digest", Text, primary_key=True),
        Column("data", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "study_pins",
        Column("study", Text, primary_key=True),
        Column("system", Text, primary_key=True),
        Column("version", Text, nullable=False),
    )
    op.create_table(
        "tombstones",
        Column("participation", Text, primary_key=True),
        Column("study", Text, nullable=False),
        Column("mode", Text, nullable=False),
        Column("condition", Text),
        Column("reason", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "erased_episodes",
        Column("episode", Text, primary_key=True),
        Column("settled", Boolean, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "looks",
        Column("study", Text, primary_key=True),
        Column("episodes", Integer, primary_key=True),
        Column("participants", Integer, primary_key=True),
        Column("account", Text),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "accounts",
        Column("name", Text, primary_key=True),
        Column("password", Text),
        Column("admin", Boolean, nullable=False),
        Column("disabled", Boolean, nullable=False),
        Column("researcher", Boolean, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "credentials",
        Column("digest", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("account", Text),
        Column("label", Text, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("expires_at", Double),
    )
    op.create_table(
        "sign_in_attempts",
        Column("digest", Text, primary_key=True),
        Column("attempts", Integer, nullable=False),
        Column("since", Double, nullable=False),
    )
    op.create_table(
        "collaborators",
        Column("study", Text, primary_key=True),
        Column("account", Text, primary_key=True),
    )
    op.create_table(
        "challenges",
        Column("id", Text, primary_key=True),
        Column("task", Text, nullable=False),
        Column("owner", Text, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("rules", Text, nullable=False),
        Column("worlds", Text, nullable=False),
        Column("ranking", Text),
    )
    op.create_table(
        "evaluations",
        Column("challenge", Text, primary_key=True),
        Column("study", Text, nullable=False),
    )
    op.create_table(
        "teams",
        Column("id", Text, primary_key=True),
        Column("challenge", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "team_members",
        Column("team", Text, primary_key=True),
        Column("account", Text, primary_key=True),
    )
    op.create_table(
        "team_invitations",
        Column("digest", Text, primary_key=True),
        Column("team", Text, nullable=False),
        Column("expires_at", Double, nullable=False),
    )
    op.create_table(
        "team_systems",
        Column("system", Text, primary_key=True),
        Column("team", Text, nullable=False),
        Column("admitted", Text),
        Column("revoked_by", Text),
        Column("revoked_at", Double),
    )
    op.create_table(
        "team_runs",
        Column("run", Text, primary_key=True),
        Column("team", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("system", Text, nullable=False),
        Column("version", Text, nullable=False),
        Column("games", Integer, nullable=False),
        Column("stop", Boolean, nullable=False),
        Column("passed", Boolean),
    )
    op.create_table(
        "test_sets",
        Column("challenge", Text, primary_key=True),
        Column("summary", Text, nullable=False),
        Column("pairs", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "submissions",
        Column("id", Text, primary_key=True),
        Column("challenge", Text, nullable=False),
        Column("team", Text, nullable=False),
        Column("received_at", Double, nullable=False),
        Column("verdict", Text, nullable=False),
        Column("tag", Text),
        Column("file", LargeBinary),
        Column("form", Text, nullable=False),
        Column("faults", Text, nullable=False),
        Column("mail", Text, nullable=False),
        Column("mail_at", Double),
    )
    op.create_index("submissions_tag", "submissions", ["challenge", "tag"], unique=True)
    op.create_index("submissions_team", "submissions", ["team"])
    op.create_index("submissions_mail", "submissions", ["mail_at"])
