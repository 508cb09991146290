"""Instruction givers that models wrote from the task's description, without sight of any simulated player."""
