"""The GIVE treasure hunt."""
