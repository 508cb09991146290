"""The server's half of the console's world editor."""
