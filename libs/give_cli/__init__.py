"""The `give` command: the one place that wires the services together."""

import sys

if sys.platform != "win32":
    import resource

    # Under `ulimit -f`, Python 3.11 caches a truncated module, which no later command can import.
    if resource.getrlimit(resource.RLIMIT_FSIZE)[0] != resource.RLIM_INFINITY:
        sys.dont_write_bytecode = True
