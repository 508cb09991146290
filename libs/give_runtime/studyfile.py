"""From a study's file to the study that is stored."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from give_runtime.files import read_text
from give_runtime.worlds import TUTORIAL, builtin_worlds, evaluation_worlds, load_world
from give_runtime.yamlfile import Document
from give_schemas.errors import UserError
from give_schemas.hunt import HuntConfig, World
from give_schemas.questionnaire import Questionnaire
from give_schemas.study import Material, Study, StudyFile
from give_tasks.hunt.diagnosis import why_unsolvable
from give_tasks.hunt.planner import plan

QUESTIONNAIRES = Path(__file__).with_name("questionnaires")


class FieldError(UserError):
    def __init__(self, field: str, index: int, message: str) -> None:
        super().__init__(message)
        self.trail = (field, index)


def read_study(path: Path) -> Study:
    document = Document(read_text(path), str(path), StudyFile)
    try:
        return resolve(document.value, path.parent)
    except FieldError as error:
        raise document.error(error.trail, str(error)) from None


def resolve(file: StudyFile, folder: Path = Path()) -> Study:
    """Check a study, and copy in the worlds and questionnaires that it names."""
    worlds = [_world(name, index, folder) for index, name in enumerate(file.worlds)]
    before, after = (
        _questionnaires("before", ("demographics",) if file.before is None else file.before),
        _questionnaires("after", ("hunt-ratings",) if file.after is None else file.after),
    )
    _require_distinct_items(before)
    _require_distinct("systems", file.systems)
    _require_distinct("worlds", [world.name for world in worlds])
    return Study(
        file=file,
        materials=tuple(_material(HuntConfig(world)) for world in worlds),
        tutorial=_material(HuntConfig(load_world(TUTORIAL), tutorial=True)) if file.tutorial else None,
        before=before,
        after=after,
    )


def _material(config: HuntConfig) -> Material:
    return Material(config.world.name, msgspec.Raw(msgspec.json.encode(config)))


def _world(name: str, index: int, folder: Path) -> World:
    try:
        beside = name not in builtin_worlds() and ((folder / name).exists() or Path(name).suffix)
        world = load_world(folder / name if beside else name)
        if world.name == TUTORIAL:
            raise UserError(
                f"the name '{TUTORIAL}' belongs to the practice world, in which no system is judged; "
                f"use {', '.join(evaluation_worlds())} or a world file with another name"
            )
        if plan(world, world.start) is None:
            raise UserError(f"{name} cannot be won: {why_unsolvable(world)}")
    except (UserError, OSError, ValueError) as error:
        raise FieldError("worlds", index, str(error)) from None
    return world


def _questionnaires(field: str, entries: Sequence[str | Questionnaire]) -> tuple[Questionnaire, ...]:
    found = []
    for index, entry in enumerate(entries):
        if isinstance(entry, str) and entry not in builtin_questionnaires():
            names = ", ".join(builtin_questionnaires())
            raise FieldError(field, index, f"'{entry}' is not a built-in questionnaire ({names})")
        found.append(builtin_questionnaires()[entry] if isinstance(entry, str) else entry)
    _require_distinct(field, [questionnaire.id for questionnaire in found])
    return tuple(found)


@cache
def builtin_questionnaires() -> dict[str, Questionnaire]:
    paths = sorted(QUESTIONNAIRES.glob("*.yaml"))
    return {path.stem: Document(read_text(path), path.name, Questionnaire).value for path in paths}


def _require_distinct_items(before: Sequence[Questionnaire]) -> None:
    """A system gets the answers by item id alone, so one would hide another."""
    homes: dict[str, str] = {}
    for index, questionnaire in enumerate(before):
        for item in questionnaire.items:
            if (home := homes.setdefault(item.id, questionnaire.id)) != questionnaire.id:
                raise FieldError("before", index, f"the item id '{item.id}' is already used in '{home}'")


def _require_distinct(field: str, names: Sequence[str]) -> None:
    for index, name in enumerate(names):
        if name in names[:index]:
            raise FieldError(field, index, f"'{name}' is there twice")
