"""The fault run: games in progress while the platform is broken on purpose. See docs/faults.md."""
