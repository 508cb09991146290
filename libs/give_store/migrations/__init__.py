"""Alembic migrations. Each is `versions/vNNN_what.py`, with NNN as its revision."""
