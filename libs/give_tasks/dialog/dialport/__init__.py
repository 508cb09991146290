"""The DialPort protocol, from both sides."""
