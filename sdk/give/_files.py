"""Reads a small text file of the user's."""

from give_files.text import read_short_text

read_text = read_short_text
