"""The services and workers that a run needs, whatever its task."""
