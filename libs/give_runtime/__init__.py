"""Infrastructure: the bus, the live store, HTTP, settings and logs."""
