"""Reads and writes users' files: text, tables and YAML."""
