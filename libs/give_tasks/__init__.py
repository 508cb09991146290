"""The pure rules of every task. No I/O, no clock."""
