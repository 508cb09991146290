"""From a study's file to the study that is stored."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from give_files.text import read_text
from give_files.yamlfile import Document
from give_schemas.errors import FieldError, UserError
from give_schemas.hunt import HuntConfig, World
from give_schemas.questionnaire import Questionnaire
from give_schemas.study import DialogSettings, Material, Study, StudyFile, WorldText
from give_studies import studychecks
from give_studies.conditions import shared_tutorial
from give_tasks.hunt import worldfile
from give_tasks.hunt.diagnosis import why_unsolvable
from give_tasks.hunt.planner import plan
from give_tasks.hunt.worlds import TUTORIAL, builtin_worlds, evaluation_worlds, load_world

__all__ = ["FieldError", "builtin_questionnaires", "parse_study", "read_study", "resolve", "templates"]

QUESTIONNAIRES = Path(__file__).with_name("questionnaires")
TEMPLATES = Path(__file__).with_name("templates")


def parse_study(text: str, source: str = "the study") -> StudyFile:
    return Document(text, source, StudyFile).value


def read_study(path: Path) -> Study:
    document = Document(read_text(path), str(path), StudyFile)
    try:
        return resolve(document.value, path.parent)
    except FieldError as error:
        raise document.error(error.trail, str(error)) from None


def resolve(file: StudyFile, folder: Path | None = None) -> Study:
    """Check a study, and copy in all that it names. Without a `folder` it may name no file."""
    if file.task == "dialog" and file.dialog is None:
        file = replace(file, dialog=DialogSettings())
    studychecks.check_settings(file)
    study = {"hunt": _hunt, "dialog": _dialog, "rating": _rating}[file.task](file, folder)
    study = replace(study, file=replace(study.file, **_usual_questionnaires(study)))
    forms = {
        name: _questionnaires(name, getattr(study.file, name)) for name in ("before", "between", "after")
    }
    study = replace(study, **forms)
    studychecks.check_questionnaires(study)
    return study


def _usual_questionnaires(study: Study) -> dict[str, tuple[str, ...]]:
    task = study.file.task
    usual = {
        "before": ("demographics",) if task == "hunt" else (),
        "between": ("dialog-ratings",) if task == "dialog" else (),
        "after": ("hunt-ratings",) if task == "hunt" else ("dialog-preference",) * (study.episodes_each > 1),
    }
    return {name: forms for name, forms in usual.items() if getattr(study.file, name) is None}


def _material(name: str, config: msgspec.Struct | None) -> Material:
    return Material(name, msgspec.Raw(msgspec.json.encode(config)))


def _hunt(file: StudyFile, folder: Path | None) -> Study:
    entries, worlds = zip(
        *(_world(entry, index, folder) for index, entry in enumerate(file.worlds)), strict=True
    )
    studychecks.require_distinct("worlds", [world.name for world in worlds])
    options = file.variants[0]
    practice = HuntConfig(load_world(TUTORIAL), tutorial=True, options=shared_tutorial(file) or options)
    return Study(
        file=replace(file, worlds=entries, hunt=file.hunt or options),
        materials=tuple(_material(world.name, HuntConfig(world, options=options)) for world in worlds),
        tutorial=_material(TUTORIAL, practice) if file.tutorial else None,
    )


def _world(entry: str | WorldText, index: int, folder: Path | None) -> tuple[str | WorldText, World]:
    """A world's file is written into the study, which then needs nothing else."""
    try:
        source = "the world"
        if isinstance(entry, str) and entry not in builtin_worlds():
            if folder is None or not ((folder / entry).exists() or Path(entry).suffix):
                raise UserError(
                    f"'{entry}' is neither a file nor a built-in world ({', '.join(evaluation_worlds())})"
                )
            source, entry = str(folder / entry), WorldText(text=read_text(folder / entry, 1_000_000))
        world = load_world(entry) if isinstance(entry, str) else worldfile.parse(entry.text, source)
        if world.name == TUTORIAL:
            raise UserError(
                f"the name '{TUTORIAL}' belongs to the practice world, in which no system is judged; "
                f"use {', '.join(evaluation_worlds())} or a world file with another name"
            )
        if plan(world, world.start) is None:
            raise UserError(f"{world.name} cannot be won: {why_unsolvable(world)}")
    except (UserError, OSError, ValueError) as error:
        raise FieldError(("worlds", index), str(error)) from None
    return entry, world


def _dialog(file: StudyFile, folder: Path | None) -> Study:
    return Study(file=file, materials=(_material("dialog", file.dialog),))


def _rating(file: StudyFile, folder: Path | None) -> Study:
    from give_tasks.rating import studyitems

    assert file.rating
    settings, uploads = studyitems.gather(file.rating, folder)
    return Study(
        file=replace(file, rating=settings), materials=(_material("rating", settings),), uploads=uploads
    )


def _questionnaires(field: str, entries: Sequence[str | Questionnaire]) -> tuple[Questionnaire, ...]:
    found = []
    for index, entry in enumerate(entries):
        if isinstance(entry, str) and entry not in builtin_questionnaires():
            names = ", ".join(builtin_questionnaires())
            raise FieldError((field, index), f"'{entry}' is not a built-in questionnaire ({names})")
        found.append(builtin_questionnaires()[entry] if isinstance(entry, str) else entry)
    return tuple(found)


@cache
def builtin_questionnaires() -> dict[str, Questionnaire]:
    paths = sorted(QUESTIONNAIRES.glob("*.yaml"))
    return {path.stem: Document(read_text(path), path.name, Questionnaire).value for path in paths}


@cache
def templates() -> dict[str, StudyFile]:
    """Studies to start from, each of which runs as it is."""
    return {path.stem: parse_study(read_text(path), path.name) for path in sorted(TEMPLATES.glob("*.yaml"))}
