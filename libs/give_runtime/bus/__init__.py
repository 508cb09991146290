"""Messages between services: `base` says what a bus does, and `mail` sends lists over one."""
