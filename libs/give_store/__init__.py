"""The database: its tables, migrations and queries, backup and erasure."""
