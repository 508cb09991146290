"""The `give` commands that belong to the hunt."""
