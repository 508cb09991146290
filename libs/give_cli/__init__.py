"""The `give` command: the one place that wires the services together."""
