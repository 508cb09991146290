"""Rehearsals: simulated people go through the matchmaker's own code, in a temporary database."""
