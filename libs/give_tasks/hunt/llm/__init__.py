"""The `llm` guide."""
