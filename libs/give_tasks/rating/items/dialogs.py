"""Dialog logs, in the shapes in which they are commonly saved. A fault is a ValueError."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from give_files.tables import named_fields, parse_cell
from give_schemas.rating import Turn

USER, COMPUTER = "User", "Computer"
SPEAKER = ("speaker", "role", "from", "sender", "author")
_WORDS = ("text", "content", "utterance", "value", "message")
_USERS = ("user", "usr", "human")
_COMPUTERS = ("system", "sys", "assistant", "bot", "chatbot", "gpt", "model", "ai", "computer")
_LINE = re.compile(r"([^\W\d_][\w .-]{0,29}):\s+(.*)")


def read_dialog(value: Any, system: str) -> tuple[Turn, ...]:
    """Speakers get neutral names, since the file's may give the system away."""
    value = parse_cell(value) if isinstance(value, str) else value
    if isinstance(value, str):
        if value.lstrip().startswith(("[{", "[[", '["', "['")):
            raise ValueError("the dialog looks like a list, but it is not JSON")
        turns = _transcript(value.split("\n"))
    elif not isinstance(value, list):
        raise ValueError("a dialog is a list of turns, or lines such as 'User: Hello'")
    elif all(isinstance(each, str) for each in value):
        labelled = all(_LINE.match(each) for each in value)
        turns = (
            _transcript(value)
            if labelled
            else [Turn((USER, COMPUTER)[n % 2], t) for n, t in enumerate(value)]
        )
    else:
        turns = [turn for number, each in enumerate(value, 1) for turn in _turns(each, number)]
    if any(turn.speaker.lower() in ("assistant", "gpt") for turn in turns):
        # In such a log, `system` is the model's prompt, which the user never saw.
        turns = [turn for turn in turns if turn.speaker.lower() not in ("system", "developer", "tool")]
    if not any(turn.text.strip() for turn in turns):
        raise ValueError("the dialog is empty")
    return tuple(Turn(_neutral(turn.speaker.strip(), system), turn.text.strip()) for turn in turns)


def _neutral(speaker: str, system: str) -> str:
    name = speaker.lower()
    return USER if name in _USERS else COMPUTER if name in _COMPUTERS or name == system.lower() else speaker


def _transcript(lines: list[str]) -> list[Turn]:
    """A line with no speaker continues the turn above. So does `Note: …`, between a user and a computer."""
    matches = [_LINE.match(line.strip().replace("\n", "\0")) for line in lines]
    named = {match[1].lower() for match in matches if match}
    usual = named.intersection(_USERS) and named.intersection(_COMPUTERS)
    turns: list[tuple[str, list[str]]] = []
    for line, match in zip(lines, matches, strict=True):
        if match and (not usual or match[1].lower() in (*_USERS, *_COMPUTERS)):
            turns.append((match[1], [match[2].replace("\0", "\n")]))
        elif turns:
            turns[-1][1].append(line)
        elif line.strip():
            raise ValueError("the dialog's first line names no speaker, as 'User: Hello' does")
    return [Turn(speaker, "\n".join(said)) for speaker, said in turns]


def _turns(value: Any, number: int) -> Iterator[Turn]:
    if isinstance(value, list) and len(value) == 2 and all(isinstance(each, str) for each in value):
        yield Turn(*value)
        return
    fields = named_fields(value) if isinstance(value, dict) else {}
    speaker = _first(fields, SPEAKER)
    if isinstance(speaker, str) and speaker.strip() and fields.keys() & _WORDS:
        words = _first(fields, _WORDS)
        if isinstance(words, list):  # Content in parts, of which some may be pictures.
            parts = (each.get("text") if isinstance(each, dict) else each for each in words)
            words = "\n".join(part for part in parts if isinstance(part, str))
        if isinstance(words, str):
            yield Turn(speaker, words)
        elif words is not None or not fields.keys() & {"tool_calls", "function_call"}:
            raise ValueError(f"turn {number} of the dialog is not a text")
        return
    if "sys" in fields and "text" in fields:  # A DialPort request with its reply.
        fields = {"user": fields["text"], "sys": fields["sys"]}
    exchange = [Turn(k, v) for k, v in fields.items() if k in (*_USERS, *_COMPUTERS) and isinstance(v, str)]
    if not exchange:
        raise ValueError(f"turn {number} of the dialog needs a `speaker` and a `text`")
    yield from (turn for turn in exchange if turn.text.strip())


def _first(fields: Mapping[str, Any], names: tuple[str, ...]) -> Any:
    return next((fields[name] for name in names if fields.get(name) is not None), None)
