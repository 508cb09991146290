"""Reads a chat endpoint's response: the answer without its reasoning, or the fault that it reports."""

import math
import re
import time
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

import msgspec

from give._http.caller import CallError, Response

CUT = {"length", "max_tokens", "model_length"}
FILTERED = {"content_filter", "content_filtered", "safety", "recitation", "prohibited_content", "refusal"}
ERRORED = {"error", "abort", "insufficient_system_resource"}
"""These three are values of `finish_reason`, in the spellings of several servers."""

_MODERATION = re.compile(r"moderat|flagged|guardrail|content[ _](filter|policy|management)", re.IGNORECASE)
_TAG = re.compile(
    r"""(?<![`"'])(?:<(?P<end>/)?(?:think|thinking|thought|reasoning)>|\[(?P<shut>/)?THINK\])(?! tags?\b)"""
    r"""|</(?P<last>think|thinking|thought|reasoning)>(?![`"']| tags?\b)"""
)
"""A tag around reasoning. One that is quoted, or called a tag, is part of the text."""


class Reply(NamedTuple):
    text: str
    prompt_tokens: int | None
    completion_tokens: int | None
    truncated: bool


class _Part(msgspec.Struct):
    type: str = "text"
    text: Any = None


class _Message(msgspec.Struct):
    content: str | list[str | _Part] | None = None
    refusal: Any = None
    reasoning: Any = None
    reasoning_content: Any = None


class _Choice(msgspec.Struct):
    message: _Message | None = None
    finish_reason: str | None = None
    error: Any = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Body(msgspec.Struct):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: Any = None


def read_reply(response: Response, *, has_key: bool) -> Reply:
    """Raises `CallError`, whose message may quote the server and so the key."""
    if not 200 <= response.status < 300:
        raise _fault(response.status, response.body, has_key)
    if not response.body.strip():  # Some servers send spaces while they wait for the model.
        raise CallError("broken", "the reply has no body")
    try:
        body = msgspec.json.decode(response.body, type=_Body)
    except (ValueError, RecursionError):
        body = _Body()
    choice = body.choices[0] if body.choices else _Choice()
    finish = (choice.finish_reason or "").lower()
    if error := body.error or choice.error:
        raise _fault(_status_in(error), msgspec.json.encode(error), has_key)
    if finish in ERRORED:
        raise CallError("server_error", f"the server broke the answer off (finish_reason: {finish})")
    message = choice.message or _Message()
    parts = [message.content or ""] if not isinstance(message.content, list) else message.content
    if finish in FILTERED or message.refusal or any(getattr(part, "type", "") == "refusal" for part in parts):
        raise CallError("filtered", "the provider's content filter withheld the answer, or the model refused")
    if choice.message is None:
        reason = f"the reply is no chat completion: {_explanation(response.body)}"
        raise CallError("malformed", reason, outage=True)
    text = "".join(map(_text_of, parts))
    is_apart = bool(message.reasoning or message.reasoning_content)
    usage = body.usage or _Usage()
    answer = without_reasoning(text, may_begin_inside=not is_apart)
    return Reply(answer, usage.prompt_tokens, usage.completion_tokens, finish in CUT)


def _text_of(part: str | _Part) -> str:
    if isinstance(part, str):
        return part
    return part.text if part.type in ("text", "output_text") and isinstance(part.text, str) else ""


def without_reasoning(text: str, *, may_begin_inside: bool = True) -> str:
    """Remove what stands between reasoning tags, and keep all that stands before, between and after.

    Some chat templates write the opening tag themselves, so that the text begins inside the reasoning.
    """
    kept: list[str] = []
    start, opening = 0, None
    for index, tag in enumerate(_TAG.finditer(text)):
        if not tag.lastgroup:
            opening = opening or tag
            continue
        if opening or index or not may_begin_inside:
            kept.append(text[start : (opening or tag).start()])
        start, opening = tag.end(), None
    # A tag that is never closed begins reasoning, unless it stands in the middle of a sentence.
    is_open = opening and not re.search(r"\w \Z", text[start : opening.start()])
    kept.append(text[start : opening.start() if opening and is_open else None])
    return "\n".join(filter(None, map(str.strip, kept)))


def _status_in(error: object) -> int:
    """The status that an error stands for, if it came in a response with status 200."""
    fields = error if isinstance(error, dict) else {}
    for name in ("code", "status"):
        if re.fullmatch(r"[45]\d\d", str(fields.get(name))):
            return int(fields[name])
    kind = f"{fields.get('code')} {fields.get('type')}"
    if "rate_limit" in kind:
        return 429
    return 400 if "invalid_request" in kind or _MODERATION.search(kind) else 502


def _fault(status: int, body: bytes, has_key: bool) -> CallError:
    if status in (400, 403, 422, 451) and _MODERATION.search(body.decode(errors="replace")):
        return CallError("filtered", f"the provider's moderation blocked the request (status {status})")
    if status in (401, 403):  # The body is not kept, since servers quote parts of the key in it.
        refusal = "refuses the key" if status == 401 else "does not allow this key to make the request"
        what = refusal if has_key else "wants a key"
        return CallError("unauthorised", f"the server {what} (status {status})", outage=True)
    if 300 <= status < 400:
        reason = f"the server redirects (status {status}): use its final address"
        return CallError("redirect", reason, outage=True)
    code = (
        "rate_limited" if status == 429 else "server_error" if status >= 500 or status == 408 else "refused"
    )
    hint = "check the model's name, and whether the address should end in /v1: " * (status == 404)
    # 402 means that the credit has run out.
    return CallError(code, f"status {status}: {hint}{_explanation(body)}", outage=status in (402, 404))


def retry_after(response: Response) -> float:
    """The seconds that the header Retry-After asks for, as a number or a date. Otherwise 0."""
    header = response.headers.get("retry-after", "")
    try:
        seconds = float(header)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(header).timestamp() - time.time()
        except (ValueError, OverflowError):
            return 0.0
    return max(seconds, 0.0) if math.isfinite(seconds) else 0.0


def _explanation(body: bytes) -> str:
    try:
        found = msgspec.json.decode(body)
    except (ValueError, RecursionError):
        return body.decode(errors="replace") or "there is no body"
    for name in ("error", "message", "detail"):
        if isinstance(found, dict):
            found = found.get(name, found)
    return str(found)
