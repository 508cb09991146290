"""The contracts between services, browsers and workers. No I/O, no clock."""
