"""Hosting a challenge. `give_schemas.challenge` describes the routes."""
