"""The tasks that a command means when it names none."""

LLM_TASK = "hunt"
"""What `give worker llm` plays."""
SERVER_TASK = "dialog"
"""What `give worker URL` plays."""
