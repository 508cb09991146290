"""The fault run: games in progress while the platform is broken. See docs/explanation/faults.md."""
