"""The limit on a process's open files."""

import sys
from contextlib import suppress


def allow_many_files() -> None:
    """Raise the limit on open files. Each socket holds one, and each thread's event loop a few."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
