"""A system for an automatic task that passes each event on to an HTTP server, and each reply back."""

import hashlib
from contextlib import suppress

import msgspec

from give._answering import AnsweringSystem
from give._http.caller import UNHANDLED_REDIRECTS, Caller, CallError, Response, parse_url, shown
from give._http.health import Health
from give._http.policy import AddressPolicy
from give._http.probe import END_SECONDS, HEADERS, probe
from give_core.rules import Rules
from give_core.task import RefusedError
from give_plugins.registry import rules_of, task_spec
from give_schemas.base import Command, Event
from give_schemas.episode import Ended, Note
from give_schemas.errors import UserError

LONGEST_SECONDS = 86_400.0
"""The platform ends an episode whose answer is late, and the request with it."""


def answering_server(address: str, policy: AddressPolicy, task: str) -> tuple[type[AnsweringSystem], Health]:
    base = task_spec(task).load("system")
    if not (base and issubclass(base, AnsweringSystem)):
        raise UserError(f"a server cannot play the task {task!r}, which has no protocol for servers")
    url, caller, rules = parse_url(address), Caller(policy), rules_of(task)
    events, notices = base._give_events, base._give_notices

    class Server(AnsweringSystem):
        version = f"http-{hashlib.sha256(shown(url).encode()).hexdigest()[:8]}"
        _give_events = events

        def _give_begin(self, view: msgspec.Raw) -> None:
            self._view = view

        async def _give_handle(self, event: Event) -> None:
            response = await self._post(event, END_SECONDS if self.outcome else LONGEST_SECONDS)
            text = response.body.decode("utf-8-sig", "replace").strip()
            if not 200 <= response.status < 300:
                raise CallError("status", f"the server answered {response.status}: {text[:200]!r}")
            if not isinstance(event, notices):
                self._give_episode.act(_answer_in(text, rules, self._give_episode.seat))

        async def connection_disconnected(self) -> None:
            with suppress(CallError):
                await self._post(Ended(self.outcome or "platform_failed"), END_SECONDS)

        async def _post(self, event: Event, seconds: float) -> Response:
            body = {"task": task, "episode": self.episode_id, "view": self._view, "event": event}
            data = msgspec.json.encode(body)
            return await caller.request(
                "POST",
                url,
                data,
                seconds=seconds,
                headers=HEADERS,
                follow=UNHANDLED_REDIRECTS,
                reconnect=not self.outcome,
            )

    Server.task = task
    return Server, Health(lambda: probe(caller, url), lambda: probe(caller, url))


def _answer_in(text: str, rules: Rules, seat: str = "system") -> Command:
    try:
        command = rules.command(seat, text)
    except RefusedError as refused:
        reason = refused.reason
    else:
        if not isinstance(command, Note):
            return command
        reason = "A note answers nothing"
    raise CallError("bad_reply", f"the reply {text[:200]!r} is no answer. {reason}")
