"""Serves a system to a running platform."""
