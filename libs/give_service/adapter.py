"""The base class of a task's `adapter`."""

from msgspec import Raw

from give_schemas.worker import Hello


class WorkerAdapter:
    """Rewrites what one seat of one episode is told, for a worker that understands only part of it.

    It works on JSON, one event for one, so that `seq` keeps its meaning.
    """

    def wanted(self, hello: Hello) -> bool:
        """Say whether this worker needs the adapter. If not, its other methods are never called."""
        return False

    def view(self, data: Raw) -> Raw:
        """Rewrite the first view. An episode that is resumed in a new session has none."""
        return data

    def event(self, data: Raw) -> Raw:
        """Rewrite an event."""
        return data
