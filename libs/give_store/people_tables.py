"""The tables of participants and human givers. Import them from `tables`, whose rules they follow."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, Table, Text, false

from give_store.metadata import metadata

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
    # Seconds for which the platform has kept them waiting, in all.
    Column("waited", Double, nullable=False, server_default="0"),
    # Up to when `waited` has been counted, so that two tabs do not count twice.
    Column("waited_until", Double, nullable=False, server_default="0"),
    # They were waiting during a pause, so their waiting limit starts again after it.
    Column("paused", Boolean, nullable=False, server_default=false()),
    # When a matchmaker last saw their page waiting for partners.
    Column("lobby_at", Double),
    # JSON: for each failed attempt at the current step's quiz, the items that were wrong.
    Column("attempts", Text),
    # The rule, quota or quiz by which they left.
    Column("exit_reason", Text),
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
    # JSON: the choices in the order shown, if they were shuffled.
    Column("shown", Text),
    # Of a quiz's question: in how many attempts it was answered wrongly.
    Column("mistakes", Integer),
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
    # JSON: for all that varies within the person, the level in each episode. Empty in the rows of 0.1.0.
    Column("orders", Text),
    # JSON: the level of each factor that varies between people.
    Column("factors", Text),
    Index("assignments_by_study", "study", "mode"),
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
    # Seconds for which the platform has kept them waiting, in all.
    Column("waited", Double, nullable=False, server_default="0"),
    Index("givers_by_account", "study", "mode", "account", unique=True),
    Index("givers_by_recruit", "study", "mode", "recruit_id", unique=True),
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

# Keyed digests of erased people's recruitment ids, which keep them from beginning the study again.
# A row refers to no participation, and is deleted when its study is closed.
erased_recruits = Table(
    "erased_recruits",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("study", Text, nullable=False),
)

erased_episodes = Table(
    "erased_episodes",
    metadata,
    Column("episode", Text, primary_key=True),
    # Nothing more can be on its way to the database, but for what the logger filters out.
    Column("settled", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
)

# The outcome of each game that was erased with one of its people, so that the others keep what they earned.
kept_outcomes = Table(
    "kept_outcomes",
    metadata,
    Column("game", Text, primary_key=True),
    # The id of the participation or the giver that remains.
    Column("person", Text, primary_key=True),
    Column("study", Text, nullable=False),
    # An `OwnOutcome`. Empty if the game was still running.
    Column("outcome", Text),
)
