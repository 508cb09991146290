"""The tables of researchers' decisions about people, and of what has been paid.

In both, `participation` is the id of a participation or of a giver.
"""

from sqlalchemy import Column, Double, Index, Integer, Table, Text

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
