"""From a study's file to the study that is stored."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from give_files.text import read_text
from give_files.yamlfile import Document, LineError
from give_plugins.spec import TaskError
from give_schemas.errors import FieldError
from give_schemas.questionnaire import Questionnaire
from give_schemas.study import Study, StudyFile, WrittenStudy
from give_studies import studychecks
from give_studies.catalogue import builtin_questionnaires, templates
from give_studies.design import Design, design_of, find_design
from give_studies.designchecks import design_mistakes
from give_studies.formchecks import check_questionnaires
from give_studies.images import with_images
from give_studies.texts import with_texts
from give_studies.unused import unused_settings

__all__ = [
    "FieldError",
    "builtin_questionnaires",
    "parse_study",
    "read_study",
    "read_study_text",
    "resolve",
    "templates",
]

_MOMENTS = ("before", "between", "after")


def parse_study(text: str, source: str = "the study") -> StudyFile:
    """Read a study's file, and check only the type of each setting."""
    return Document(text, source, WrittenStudy).value.plain()


def read_study(path: Path) -> Study:
    return read_study_text(read_text(path), str(path), path.parent)


def read_study_text(text: str, source: str, folder: Path | None = None, **changes: str) -> Study:
    """Parse and resolve a study, with `changes` to its fields. Raises `LineError`, which names the line."""
    document = Document(text, source, WrittenStudy)
    file = document.value.plain()
    design = find_design(file.task) if file.settings else None
    try:
        if design:  # Once more with the settings' types, so that a text such as `1.10` stays as it was typed.
            typed = Document(text, source, _file_with(design.settings_struct())).value.settings
            file = replace(file, settings=msgspec.to_builtins(typed))
        return resolve(replace(file, **changes), folder)
    except LineError:
        raise
    except TaskError as error:
        raise document.error(("task",), str(error)) from None
    except FieldError as error:
        raise document.error(error.trail, str(error)) from None


@cache
def _file_with(settings: type) -> type[StudyFile]:
    fields = [("settings", settings | None, None)]
    return msgspec.defstruct("StudyFile", fields, bases=(WrittenStudy,), frozen=True, kw_only=True)  # type: ignore[return-value]


def resolve(file: StudyFile, folder: Path | None = None) -> Study:
    """Check a study, and copy in all that it names. Without a `folder` it may name no file."""
    file = with_texts(file, folder)
    try:
        design = design_of(file.task)
        settled = _with_settings(file, design)
    except TaskError as error:
        raise FieldError(("task",), str(error)) from None
    try:
        studychecks.check_settings(settled)
        study = design.prepare(settled, folder)
    except FieldError as error:
        written = file.settings is not None and error.trail[:1] == (design.settings_part,)
        raise FieldError(("settings", *error.trail[1:]) if written else error.trail, str(error)) from None
    usual = design.usual_questionnaires(study)
    left_out = {name: usual.get(name, ()) for name in _MOMENTS if getattr(study.file, name) is None}
    file = replace(study.file, **left_out)
    study = replace(
        study, file=file, **{name: _questionnaires(name, getattr(file, name)) for name in _MOMENTS}
    )
    for trail, message in design_mistakes(study, design):
        raise FieldError(trail, message)
    check_questionnaires(study)
    for trail, message in unused_settings(study):
        raise FieldError(trail, message)
    return with_images(study, folder)


def _with_settings(file: StudyFile, design: Design) -> StudyFile:
    """Check `settings`, fill in their defaults, and move them to the part in which the task stores them."""
    part = design.settings_part
    if part != "settings" and file.settings is None:
        return file
    if part != "settings" and getattr(file, part) is not None:
        raise FieldError(("settings",), f"`{part}` holds the same settings: give only one of the two")
    try:
        settings = Document(json.dumps(file.settings or {}), "settings", design.settings_struct()).value
    except LineError as error:
        raise FieldError(("settings", *error.trail), error.reason) from None
    except TypeError as error:
        raise TaskError(f"the settings of the task {file.task} have no JSON form: {error}") from None
    if part == "settings":
        return replace(file, settings=msgspec.json.decode(msgspec.json.encode(settings)))
    return replace(file, settings=None, **{part: settings})


def _questionnaires(field: str, entries: Sequence[str | Questionnaire]) -> tuple[Questionnaire, ...]:
    known = builtin_questionnaires() if any(isinstance(entry, str) for entry in entries) else {}
    for index, entry in enumerate(entries):
        if isinstance(entry, str) and entry not in known:
            raise FieldError(
                (field, index), f"'{entry}' is not a built-in questionnaire ({', '.join(known)})"
            )
    return tuple(known[entry] if isinstance(entry, str) else entry for entry in entries)
