"""What `give worker` does, with the SDK alone or on the platform."""

import gc
import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from give._system import System
from give._worker.link import Link
from give._worker.loading import LLM, load_prepared, system_name
from give._worker.process import obey_signals, set_up_logging, watch_parent
from give._worker.worker import Worker
from give_files.descriptors import allow_many_files
from give_schemas.base import Name
from give_schemas.defaults import LLM_TASK, SERVER_TASK
from give_schemas.errors import UserError
from give_schemas.worker import MAX_CAPACITY

if TYPE_CHECKING:
    from give._worker.bridge import Bridge

log = logging.getLogger("give")


@dataclass(frozen=True, kw_only=True)
class WorkerOptions:
    """The options of `give worker`. Making one raises `UserError` if they do not fit together."""

    system: str
    name: str | None = None
    task: str | None = None
    url: str | None = None
    token: str | None = field(default=None, repr=False)
    ca_file: Path | None = None
    capacity: int = 100
    threads: bool = False
    llm: Mapping[str, str] = field(default_factory=dict)
    """The language model's options that were given."""
    private: str = ""
    """The id under which it serves one run, and no study."""
    leave_with_parent: bool = False

    def __post_init__(self) -> None:
        if self.system != LLM and self.llm:
            raise UserError("--base-url, --model and their like go only with `give worker llm`")
        if self.is_server and self.name is None:
            raise UserError("a server needs --name, the name that studies know it by")
        try:
            msgspec.convert(self.served_as, Name)
        except msgspec.ValidationError:
            raise UserError(
                f"--name {self.name!r}: use 1 to 48 letters, digits, - and _, not starting with - or _"
            ) from None
        if not 1 <= self.capacity <= MAX_CAPACITY:
            raise UserError(f"--capacity must be from 1 to {MAX_CAPACITY}, not {self.capacity}")

    @property
    def is_server(self) -> bool:
        return "://" in self.system

    @property
    def served_as(self) -> str:
        return system_name(self.system, self.task) if self.name is None else self.name

    def link(self) -> Link | None:
        """Make the link to the platform that the options or GIVE_AMQP_URL name, if they name one."""
        if bool(self.url) != bool(self.token):
            raise UserError(
                "--url and --token (or GIVE_URL and GIVE_TOKEN) go together: give both or neither"
            )
        if self.url and self.token:
            from give._worker.websocket import WebSocketLink

            return WebSocketLink(self.url, self.token, ca_file=self.ca_file)
        if amqp_url := os.environ.get("GIVE_AMQP_URL"):
            from give._worker.amqp import QueueLink

            return QueueLink(amqp_url, os.environ.get("GIVE_NAMESPACE") or "give", ca_file=self.ca_file)
        return None


class WorkerProcess:
    """Loads a system, and serves it as this process's only job: it takes over the log and the signals."""

    def __init__(self, options: WorkerOptions) -> None:
        self._options = options
        self._bridge = _bridge(options) if options.is_server or options.system == LLM else None
        self.system: type[System] = (
            self._bridge.system if self._bridge else load_prepared(options.system, options.task)
        )
        if options.task and self.system.task != options.task:
            raise UserError(
                f"{options.system} is a system for the task {self.system.task}, not {options.task}"
            )

    async def serve(self, link: Link) -> None:
        """Serve until a signal comes. Raises `UserError` if the platform refuses the worker."""
        options, bridge = self._options, self._bridge
        set_up_logging(options.served_as, quiet=bool(options.private))
        if options.threads:
            allow_many_files()
        gc.freeze()  # Or a collection would go through every library, and pause every episode.
        capacity = 0 if options.private else options.capacity
        worker = Worker(
            self.system,
            options.served_as,
            link,
            capacity=0 if bridge else capacity,
            threads=options.threads,
            id=options.private,
        )
        obey_signals(worker)
        if options.leave_with_parent:
            watch_parent(worker)
        await (bridge.serve(worker, capacity, _report) if bridge else worker.run())


def _bridge(options: WorkerOptions) -> "Bridge":
    from give._http.policy import AddressPolicy
    from give._llm.settings import from_environment
    from give._llm.system import watched_llm_system
    from give._worker.bridge import Bridge, bridge_to
    from give_schemas.study import Endpoint

    if options.system == LLM:
        return Bridge(*watched_llm_system(options.task or LLM_TASK, from_environment(options=options.llm)))
    # The address is the user's own choice, so by default any is allowed.
    policy = AddressPolicy.from_environment(deployed=False)
    return bridge_to(
        Endpoint(name=options.served_as, url=options.system), policy, options.task or SERVER_TASK
    )


def _report(trouble: str | None) -> None:
    if trouble:
        log.warning("The server is down, so it gets no participants: %s", trouble)
    else:
        log.info("The server is up.")
