"""A short conversation that finds out what is wrong with a DialPort server."""

import secrets
from collections.abc import Awaitable
from time import monotonic

from give.http import AddressPolicy, Caller, CallError, Check, Step, shown
from give_schemas.dialog import MAX_REPLY_CHARS
from give_schemas.errors import UserError
from give_tasks.dialog.dialport.client import Conversation, Reply, base_url

UTTERANCES = (("Hello", None), ("What can you do? I’m at the café.", 0.9))


async def check(url: str, policy: AddressPolicy, *, seconds: float = 30) -> Check:
    """Every fault, a malformed address included, is in the result. Each reply may take `seconds`."""
    try:
        base = base_url(url)
    except UserError as error:
        return Check(code="bad_url", problem=str(error))
    result = Check(shown(base))
    conversation = Conversation(Caller(policy), base, f"check-{secrets.token_hex(6)}", seconds=seconds)
    try:
        replies = [await _step(result, "/init", None, conversation.init())]
        for text, confidence in UTTERANCES:
            if not replies[-1].terminal:
                replies.append(await _step(result, "/next", text, conversation.next(text, confidence)))
    except CallError as error:
        result.code, result.problem = error.code, str(error)
        if len(result.steps) > 1:
            await conversation.close()
        return result
    result.ok = True
    result.warnings = _oddities(replies, conversation.id)
    if shown(conversation.url) != result.url:
        result.warnings.append(f"The server redirects to {shown(conversation.url)}: use that address.")
    if not replies[-1].terminal:
        began = monotonic()
        try:
            await conversation.end()
            result.steps.append(Step("/end", None, None, round(monotonic() - began, 3)))
        except CallError as error:
            said = str(error).partition(". The address should")[0].rstrip(".")
            result.warnings.append(f"{said}. The server will not learn when a participant leaves.")
    return result


async def _step(result: Check, path: str, sent: str | None, call: Awaitable[Reply]) -> Reply:
    step, began = Step(path, sent, None, 0), monotonic()
    result.steps.append(step)
    try:
        reply = await call
    finally:
        step.seconds = round(monotonic() - began, 3)
    step.reply, result.version = reply.text[:MAX_REPLY_CHARS], reply.version or result.version
    return reply


def _oddities(replies: list[Reply], id: str) -> list[str]:
    found = {
        "/init ends the conversation, so no participant could say anything.": replies[0].terminal,
        "/init says nothing, so the participant has to begin.": not replies[0].text,
        "No reply has a `version`, so the log cannot say which one a participant met.": not any(
            reply.version for reply in replies
        ),
        "A reply names another `sessionID` than it was sent: are conversations kept apart?": any(
            reply.fields.get("sessionID", id) != id for reply in replies
        ),
        f"A reply has more than {MAX_REPLY_CHARS:,} characters, and would be cut.": any(
            len(reply.text) > MAX_REPLY_CHARS for reply in replies
        ),
        "`terminal` should be true or false, without quotes.": any(
            not isinstance(reply.fields.get("terminal", False), bool) for reply in replies
        ),
    }
    return [text for text, applies in found.items() if applies]
