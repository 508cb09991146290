"""A dialog system that passes everything on to a DialPort server."""

import hashlib
import secrets

from give import DialogSystem, Goodbye
from give.http import AddressPolicy, Caller, CallError, Health, probe, shown
from give_tasks.dialog.dialport.client import Conversation, Reply, base_url

TRIAL_SECONDS = 60.0


def dialport_system(address: str, policy: AddressPolicy) -> tuple[type[DialogSystem], Health]:
    url, caller = base_url(address), Caller(policy)

    async def trial() -> None:
        conversation = Conversation(caller, url, f"probe-{secrets.token_hex(6)}", seconds=TRIAL_SECONDS)
        await conversation.init()
        await conversation.close()

    health = Health(lambda: probe(caller, url), trial)

    class DialPort(DialogSystem):
        version = f"dialport-{hashlib.sha256(shown(url).encode()).hexdigest()[:8]}"

        def __init__(self) -> None:
            self._conversation = Conversation(
                caller, url, self.episode_id, seconds=self.reply_seconds, reconnect=True
            )
            self._reported: str | None = None

        async def opening(self) -> str | Goodbye:
            try:
                return self._pass_on(await self._conversation.init())
            except CallError as error:
                health.doubt(error)
                raise

        async def respond(self, text: str, confidence: float | None) -> str | Goodbye:
            return self._pass_on(await self._conversation.next(text, confidence))

        async def connection_disconnected(self) -> None:
            await self._conversation.close()

        def _pass_on(self, reply: Reply) -> str | Goodbye:
            if reply.version and reply.version != self._reported:
                self._reported = reply.version
                self.note(f"The server reports version {reply.version}.", server_version=reply.version)
            return Goodbye(reply.text) if reply.terminal else reply.text

    return DialPort, health
