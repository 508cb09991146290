"""The logger: stores every event, exactly once."""
