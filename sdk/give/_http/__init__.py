"""Calls to servers that strangers run: bounded, and under the address policy."""
