"""The world service: the rules and the clock, and the only source of events."""
