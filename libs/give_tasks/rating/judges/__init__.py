"""Model judges: programs that answer a rating study's questions."""
