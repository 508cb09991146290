"""The names of the accounts that the `owner` and `account` columns hold by id."""

from typing import Any

from sqlalchemy import ColumnElement, func, select

from give_store.account_tables import accounts, former_names

ID_PREFIX = "account:"
"""No name has a colon."""


def name_of(id: ColumnElement[Any]) -> ColumnElement[Any]:
    """The name of the account in a column. An owner that is no account, such as a team, stays as it is."""
    return func.coalesce(select(accounts.c.name).where(accounts.c.id == id).scalar_subquery(), id)


def name_in_settings(id: ColumnElement[Any]) -> ColumnElement[Any]:
    """What a `GIVE_*` variable must list to mean the account in a column.

    That is its name, or its id if an earlier researcher had the name: the variable may still mean them.
    """
    first = accounts.c.name.not_in(select(former_names.c.name)) & accounts.c.id.startswith(ID_PREFIX)
    return func.coalesce(select(accounts.c.name).where(accounts.c.id == id, first).scalar_subquery(), id)
