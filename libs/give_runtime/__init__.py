"""What the services share: bus, live state, database, settings and the service harness."""
