"""Find a system by its name and serve it to a platform, as `give worker` does."""

from typing import TYPE_CHECKING

from give._episode import Arrival, Episode, Output, read_event
from give._exports import lazy_exports
from give._worker.link import Connection, Link
from give._worker.loading import (
    LLM,
    baseline_names,
    load_class,
    load_prepared,
    load_system,
    run_file,
    split_spec,
    system_name,
)
from give._worker.process import exit_if_blocked, set_up_logging
from give._worker.serving import WorkerOptions, WorkerProcess
from give._worker.worker import Worker

if TYPE_CHECKING:
    from give._worker.amqp import QueueLink
    from give._worker.bridge import Bridge, bridge_to, version_of
    from give._worker.websocket import WebSocketLink
else:
    # These load httpx, aio-pika or websockets, and a worker needs at most two of them.
    __getattr__ = lazy_exports(
        __name__,
        {
            "give._worker.amqp": "QueueLink",
            "give._worker.bridge": "Bridge bridge_to version_of",
            "give._worker.websocket": "WebSocketLink",
        },
    )

__all__ = [
    "LLM",
    "Arrival",
    "Bridge",
    "Connection",
    "Episode",
    "Link",
    "Output",
    "QueueLink",
    "WebSocketLink",
    "Worker",
    "WorkerOptions",
    "WorkerProcess",
    "baseline_names",
    "bridge_to",
    "exit_if_blocked",
    "load_class",
    "load_prepared",
    "load_system",
    "read_event",
    "run_file",
    "set_up_logging",
    "split_spec",
    "system_name",
    "version_of",
]
