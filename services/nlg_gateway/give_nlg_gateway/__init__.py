"""The gateway: everything a system touches."""
