"""What a release promises to every later one. See docs/formats.md."""
