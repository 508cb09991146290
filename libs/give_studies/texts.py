"""The texts that participants read, in a study's language.

A catalogue maps each English text to its translation, an ICU message. The platform and each task bring one
JSON file for each language, and a study's `texts` go on top.
"""

import difflib
import json
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace
from pyicumessageformat import Parser

from give_files.text import read_text
from give_files.yamlfile import Document
from give_plugins.registry import task_spec
from give_plugins.spec import TaskError
from give_runtime.logs import warn_rarely
from give_schemas.errors import FieldError, UserError
from give_schemas.questionnaire import AGREEMENT
from give_schemas.study import Study, StudyFile
from give_studies.catalogue import builtin_questionnaires
from give_studies.design import designs

Catalogue = Mapping[str, str]

NOTE = "@note"
"""The key of a remark about a catalogue, such as who translated it."""
MAX_CHARS = 300_000
_PLATFORM = "give_studies:languages"
_RIGHT_TO_LEFT = frozenset(("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"))
_SCRIPTS_RIGHT_TO_LEFT = frozenset(("adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"))
_WORDED = (
    "title",
    "introduction",
    "text",
    "labels",
    "choices",
    "categories",
    "min_label",
    "max_label",
    "items",
)


def is_english(language: str) -> bool:
    return language.partition("-")[0] == "en"


def direction(language: str) -> str:
    """Give the value of HTML's `dir` for a language tag."""
    base, *rest = language.lower().split("-")
    script = rest[0] if rest and len(rest[0]) == 4 and rest[0].isalpha() else None
    return "rtl" if (script in _SCRIPTS_RIGHT_TO_LEFT if script else base in _RIGHT_TO_LEFT) else "ltr"


def catalogue(study: Study) -> dict[str, str]:
    """Collect the translations that a study's pages need, and no others."""
    file = study.file
    needed = _english(study)
    shipped = {
        source: text
        for folder in (*_all_folders(), *_own_folders(file))
        for source, text in _shipped(folder, file.language).items()
        if source in needed
    }
    return shipped | {source: text for source, text in _own(file).items() if text and source != NOTE}


def template(study: Study) -> dict[str, str]:
    """List every text of a study with its translation, which is empty where there is none."""
    return dict.fromkeys(_english(study), "") | catalogue(study)


def missing(study: Study) -> list[str]:
    """List the texts that participants would see in English, though the study is in another language."""
    if is_english(study.file.language):
        return []
    return [source for source, text in template(study).items() if not text]


def warnings(study: Study) -> list[str]:
    """Say how many texts are missing, and which of the study's own replace nothing that is known."""
    found = [f"`texts`: {warning}" for warning in unknown_texts(study)]
    if lacking := missing(study):
        found.append(
            f"`language`: texts that have no translation into {study.file.language}, and stay English: "
            f"{len(lacking)}. `give study texts FILE` prints a file to fill in."
        )
    return found


def unknown_texts(study: Study) -> list[str]:
    """Describe the study's own texts that replace nothing that is known, as after a slip of the pen."""
    found, known = [], _english(study)
    unknown = [source for source in _own(study.file) if source not in known and source != NOTE]
    for source in unknown[:20]:
        near = difflib.get_close_matches(source, known, 1)
        advice = f"Did you mean {near[0]!r}?" if near else "It counts only if the task says exactly that."
        found.append(f"{source!r} is not one of this study's known texts. {advice}")
    if len(unknown) > 20:
        found.append(f"{len(unknown) - 20} more are not among this study's known texts.")
    return found


def notes(file: StudyFile) -> list[str]:
    """Collect what the shipped catalogues say about themselves."""
    found = (_shipped(folder, file.language).get(NOTE) for folder in _own_folders(file))
    return list(dict.fromkeys(filter(None, found)))


def with_texts(file: StudyFile, folder: Path | None) -> StudyFile:
    """Copy in the file that `texts` names, and check each message. Raises `FieldError`."""
    texts = file.texts
    if isinstance(texts, str):
        if folder is None:
            raise FieldError(("texts",), "a file cannot be read here: write the texts out")
        try:
            texts = Document(read_text(folder / texts, MAX_CHARS), texts, dict[str, str]).value
        except UserError as error:
            raise FieldError(("texts",), str(error)) from None
    if sum(len(source) + len(text) for source, text in texts.items()) > MAX_CHARS:
        raise FieldError(("texts",), f"the texts may have {MAX_CHARS:,} characters at most")
    for source, text in texts.items():
        if text and (fault := message_fault(source, text)):
            raise FieldError(("texts", source), f"the translation of {source!r} {fault}")
    return replace(file, texts=texts)


def message_fault(source: str, text: str) -> str | None:
    """Say why a translation cannot stand for an English text. Returns None if it can."""
    try:
        offered = set(_placeholders(_parse(source)))
    except (SyntaxError, RecursionError):
        return None  # The English text is no message, so both are shown as they are.
    if not offered:
        return None
    try:
        used = set(_placeholders(_parse(text)))
    except (SyntaxError, RecursionError) as error:
        return f"is not an ICU message: {error}"
    if unknown := used - offered:
        return f"uses {', '.join(sorted(unknown))}, but there is only {', '.join(sorted(offered))}"
    if "<link>" in offered - used:
        return "must keep <link>…</link>"
    return None


def _parse(message: str) -> list[Any]:
    return list(Parser({"allow_tags": True}).parse(message))


def _placeholders(parts: list[Any]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, dict):
            yield f"<{part['name']}>" if part.get("type") == "tag" else f"{{{part['name']}}}"
            for inner in (part.get("contents", []), *part.get("options", {}).values()):
                yield from _placeholders(inner)


def _own(file: StudyFile) -> Catalogue:
    return {} if isinstance(file.texts, str) else file.texts


def _english(study: Study) -> dict[str, None]:
    """List in order the English texts that the platform and the task can show in a study."""
    file = study.file
    texts = [key for folder in _own_folders(file) for each in _folder(folder).values() for key in each]
    if design := designs().get(file.task):
        spec = design.spec
        if spec.pages or spec.texts or not spec.languages:  # Its pages are not built in.
            texts += [spec.title or spec.name, *spec.texts.values()]
            texts += [seat.label or seat.name.replace("_", " ") for seat in spec.seats]
    known = builtin_questionnaires()
    forms = [form for form in (*study.before, *study.between, *study.after) if known.get(form.id) == form]
    texts += [*AGREEMENT, *_words(msgspec.to_builtins(forms))]
    return dict.fromkeys(text for text in texts if text != NOTE and any(map(str.isalpha, text)))


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _words([value.get(name) for name in _WORDED])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _words(each)


def _own_folders(file: StudyFile) -> list[str]:
    try:
        return list(filter(None, (_PLATFORM, task_spec(file.task).languages)))
    except TaskError:
        return [_PLATFORM]


def _all_folders() -> list[str]:
    """A study can use the questionnaires of any task."""
    return [design.spec.languages for design in designs().values() if design.spec.languages]


def _shipped(folder: str, language: str) -> Catalogue:
    """Read one language. `de-AT` has all that `de` has, unless its own file differs."""
    files, parts = _folder(folder), language.lower().split("-")
    tags = ("-".join(parts[: count + 1]) for count in range(len(parts)))
    return {source: text for tag in tags for source, text in files.get(tag, {}).items() if text}


@cache
def _folder(reference: str) -> dict[str, Catalogue]:
    """Read the catalogues in `package:folder`. A broken folder is logged, and its texts count as missing."""
    package, _, name = reference.partition(":")
    try:
        files = sorted((resources.files(package) / name).iterdir(), key=lambda entry: entry.name)
        return {
            entry.name.removesuffix(".json").lower(): msgspec.convert(
                json.loads(entry.read_bytes()), dict[str, str]
            )
            for entry in files
            if entry.name.endswith(".json")
        }
    except (OSError, ImportError, ValueError, msgspec.ValidationError) as error:
        warn_rarely("a task's languages cannot be read", folder=reference, error=str(error))
        return {}
