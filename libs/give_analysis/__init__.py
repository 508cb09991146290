"""Measures, statistics, reports and export. The logger imports part of it, so heavy libraries load late."""
