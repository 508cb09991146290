"""The live store: running episodes, events that the logger has yet to commit, and who is where."""
