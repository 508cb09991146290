"""Hosting a challenge. `give_schemas.challenge` describes the routes."""

from give_store import challenges as store  # noqa: F401
