"""`TaskSpec`, and the installed tasks."""
