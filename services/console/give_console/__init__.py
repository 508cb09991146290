"""Everything that a researcher touches."""
