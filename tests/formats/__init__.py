"""What a release promises to every later one. See docs/reference/formats.md."""
