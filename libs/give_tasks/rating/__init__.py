"""The rating task: people rate, label or compare stored items."""
