"""Reads scenario files, and checks a conversation against its scenario."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from give_files.text import read_text
from give_files.yamlfile import Document
from give_schemas.episode import Noted
from give_schemas.errors import UserError
from give_schemas.scenario import Check, Scenario, Scenarios, Wordings, alternatives

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"


def read_scenarios(path: Path) -> tuple[Scenario, ...]:
    """Read a YAML or JSON list of scenarios. Raises `UserError`, which names the line."""
    document: Document[tuple[Scenario, ...]] = Document(read_text(path), str(path), Scenarios)
    if not document.value:
        raise UserError(f"{path}: the file has no scenario")
    if (twice := repeated(document.value)) is not None:
        raise document.error((twice, "id"), f"two scenarios are called {document.value[twice].id}")
    return document.value


def repeated(scenarios: Sequence[Scenario]) -> int | None:
    """Return the place of the first scenario whose id was used before."""
    ids = [each.id for each in scenarios]
    return next((at for at, id in enumerate(ids) if id in ids[:at]), None)


def _plain(text: object) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(text)).casefold().replace("’", "'").split())


def mentions(text: str, phrases: Wordings) -> bool:
    """Whether a text holds one of the phrases, as whole words in any letter case."""
    edge = rf"[^\W{_UNSPACED}]"
    patterns = (f"(?<!{edge}){re.escape(_plain(each))}(?!{edge})" for each in alternatives(phrases))
    return any(re.search(pattern, _plain(text)) for pattern in patterns)


def passes(check: Check, replies: Iterable[str], notes: Iterable[Noted]) -> bool:
    if phrases := check.says or check.never_says:
        return any(mentions(reply, phrases) for reply in replies) == bool(check.says)
    return any(_matches(note, check) for note in notes) == bool(check.did)


def _matches(note: Noted, check: Check) -> bool:
    wanted = check.values.items()
    is_named = note.text == (check.did or check.never_did)
    return is_named and all(
        key in note.data and _plain(note.data[key]) == _plain(value) for key, value in wanted
    )
