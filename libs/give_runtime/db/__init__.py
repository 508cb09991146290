"""The database: studies, people's answers, and the log."""
