"""HTTP and WebSocket plumbing that the services share."""
