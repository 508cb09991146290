"""Makes any text fit to be a reply."""

import re

from give_schemas.dialog import MAX_REPLY_CHARS, Reply

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_SURROGATES = re.compile(r"[\ud800-\udfff]")
_LAST_WORD = re.compile(r"\s+\S{0,40}\Z")


def fit(reply: Reply) -> Reply:
    """Drop control characters and outer space, and cut what is too long, between words if there are any."""
    text = _SURROGATES.sub("\ufffd", _CONTROLS.sub("", reply.text)).strip()
    if len(text) <= MAX_REPLY_CHARS:
        return Reply(text, reply.last, reply.full_length)
    kept = text[:MAX_REPLY_CHARS]
    head, tail = kept[:-100], kept[-100:]
    shorter = (head + _LAST_WORD.sub("", tail))[: MAX_REPLY_CHARS - 1]
    return Reply(shorter + "…", reply.last, reply.full_length or len(text))
