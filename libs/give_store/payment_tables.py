"""The tables of researchers' decisions about people, and of what has been paid.

`participation` is the id of a participation or of a giver.
"""

from sqlalchemy import Boolean, Column, Double, Index, Integer, Table, Text

from give_store.metadata import metadata

# A person's latest decision. Without a row, the study's rules decide.
decisions = Table(
    "decisions",
    metadata,
    Column("participation", Text, primary_key=True),
    Column("study", Text, nullable=False),
    # approved, rejected or excluded
    Column("decision", Text, nullable=False),
    Column("reason", Text, nullable=False),
    # The name of the account that decided, as it was then. Empty for the `give` command.
    Column("decided_by", Text),
    Column("created_at", Double, nullable=False),
    Index("decisions_by_study", "study"),
)

# What a researcher has marked as paid, so that no later list holds it again.
payouts = Table(
    "payouts",
    metadata,
    Column("participation", Text, primary_key=True),
    # The list that it was on: approve, bonus or waiting.
    Column("kind", Text, primary_key=True),
    Column("study", Text, nullable=False),
    # In all, in hundredths of the currency. 0 for an approval.
    Column("cents", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    Index("payouts_by_study", "study"),
)

prolific_tokens = Table(
    "prolific_tokens",
    metadata,
    Column("study", Text, primary_key=True),
    # The API's address and the token, as JSON. The token is sent to no other address.
    Column("encrypted", Text, nullable=False),
)

# The study at Prolific that recruits a study's players, or its givers.
prolific_listings = Table(
    "prolific_listings",
    metadata,
    Column("study", Text, primary_key=True),
    Column("givers", Boolean, primary_key=True),
    Column("listing", Text, nullable=False),
)

# A bulk bonus that is about to be sent or has had no clear answer. It is in `payouts` already.
prolific_transfers = Table(
    "prolific_transfers",
    metadata,
    Column("study", Text, primary_key=True),
    Column("givers", Boolean, primary_key=True),
    Column("id", Text, nullable=False),
    Column("kind", Text, nullable=False),
    # JSON: hundredths by participation.
    Column("shares", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)
