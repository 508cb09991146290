"""The matchmaker: everything a participant touches."""
