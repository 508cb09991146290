"""A task's part in a study: it reads the study's settings, and plans each person's episodes."""

import inspect
import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import msgspec

from give_core.measures import Measure
from give_files import yamlfile
from give_files.text import read_text
from give_plugins.registry import rules_of, task_names, task_spec
from give_plugins.spec import TaskError, TaskSpec
from give_schemas.base import STUDY_FORMAT
from give_schemas.console import ItemsInUse, Upload
from give_schemas.design import SYSTEMS, WORLDS, Order
from give_schemas.episode import Record
from give_schemas.errors import FieldError, UserError
from give_schemas.questionnaire import BaseItem
from give_schemas.study import PERSON, Material, Study, StudyFile
from give_store.database import Database
from give_studies.casts import Cast, Mistake, balanced_sets, cast_name, casts, systems_in
from give_studies.factors import Levels, combinations_of, levels_at, settings_of
from give_studies.orders import Within, squares
from give_studies.questions import Question

_CONSENT = (
    "We record what you do and what you answer, and use it for research. "
    "You can withdraw at any time, and your data is then erased."
)


class Condition(NamedTuple):
    """What a participant can be assigned to."""

    name: str
    systems: tuple[str, ...]
    """All those in `casts`. Their order is drawn for each participant."""
    material: str
    """Empty if a person meets several."""
    variant: Any = None
    """In a study that compares settings: those that take the place of the material's own."""
    casts: tuple[Cast, ...] = ()
    """Who holds the seats, for each of a participant's episodes."""
    levels: Levels = {}
    """Of the factors that vary between people."""
    within: Within = ()
    """What varies within a person. The levels of `systems` are the names of `casts`."""
    episodes: int = 1

    def first_order(self) -> Order:
        """Return one of the orders that a person in this condition can get."""
        return {name: row for each in squares(self.within, self.episodes) for name, row in each[0].items()}

    def casts_in(self, order: Order) -> list[Cast]:
        """List who holds the seats in each episode."""
        if SYSTEMS not in order:
            return [self.casts[0]] * self.episodes
        return [self.casts[dict(self.within)[SYSTEMS].index(name)] for name in order[SYSTEMS]]


class PlannedEpisode(NamedTuple):
    material: str
    config: bytes
    """The task's config as JSON, before `Task.for_participant`. An `ItemPool` makes its own."""
    seats: Cast
    levels: Levels = {}
    """Of the study's own factors."""


class ItemPool(ABC):
    """Items that are shared out among participants, until each has been judged often enough."""

    ids: Sequence[str]
    items_each: int
    ratings_per_item: int

    @abstractmethod
    def name(self, id: str) -> str:
        """Return the name that an item has in the researcher's file."""

    @abstractmethod
    def config(self, chosen: Sequence[str], seed: int) -> bytes:
        """Make the config of an episode that has these items."""

    @abstractmethod
    def overview(self) -> ItemsInUse:
        """Count the items, and pick a few for the console to show."""


class Design:
    """How a task is used in a study. Derive from it, and override only what differs.

    By default a study's `settings` are the task's config, and its `design` says how many episodes a person
    has and what varies. Study files in `templates/` and questionnaires in `questionnaires/`, beside
    the subclass's module, are offered under their file names.
    """

    spec: TaskSpec
    settings_type: ClassVar[Any] = None
    """The struct into which `settings` is decoded. By default the task's `config_type`."""
    settings_part: ClassVar[str] = "settings"
    """The part of a study file in which the settings are stored."""
    other_parts: ClassVar[tuple[str, ...]] = ()
    """Those of `give_schemas.study.TASK_PARTS` that the task reads besides."""
    has_items: ClassVar[bool] = False
    """Whether `pool` returns a pool."""

    # Reading a study

    def settings_struct(self) -> Any:
        return self.settings_type or rules_of(self.spec.name).task.config_type

    def settings(self, file: StudyFile) -> Any:
        """Decode the settings of a checked study."""
        given = msgspec.to_builtins(getattr(file, self.settings_part))
        return msgspec.convert(given or {}, self.settings_struct())

    def mistakes(self, file: StudyFile) -> Iterator[Mistake]:
        """Find the mistakes that the settings' types do not show. The first is reported, with its line."""
        yield from ()

    def prepare(self, file: StudyFile, folder: Path | None) -> Study:
        """Make the study that is stored, with a copy of all that the file names. Raises `FieldError`.

        `folder` is where the file lies. Without one, as in the console, a study may name no file.
        `Study.episodes` is how many episodes a person has, unless `design.episodes_each` is given.
        """
        return Study(file=file, materials=(material(file.task, self.settings(file)),))

    def usual_questionnaires(self, study: Study) -> Mapping[str, tuple[str, ...]]:
        """Name the questionnaires for `before`, `between` and `after`, where a study leaves those out."""
        return {}

    def episode_questions(self, file: StudyFile) -> list[tuple[tuple[str | int, ...], BaseItem]]:
        """List the questions that are asked inside an episode, each with its path in the file."""
        return []

    def check_change(self, old: StudyFile, new: StudyFile) -> None:
        """Raise `FieldError` for a change that would mix different games in a launched study's results."""
        if self.settings_part == "settings" and self.settings(old) != self.settings(new):
            raise FieldError(("settings",), "these were frozen when the study was launched")

    def change_warnings(self, old: StudyFile, new: StudyFile) -> list[str]:
        """Say what a researcher should know before changing a launched study."""
        return []

    def primary_choices(
        self, study: Study, measures: Sequence[Measure], questions: Sequence[Question]
    ) -> list[Measure]:
        """List the measures that may be the study's primary one, the default first."""
        return [*measures, *(measure for question in questions for measure in question.measures())]

    # Planning episodes

    def conditions(self, study: Study) -> list[Condition]:
        """Cross all that varies between people: sets of casts, materials, variants and factors."""
        file, episodes = study.file, study.episodes_each
        every, materials = casts(file, self.spec.seats), tuple(each.name for each in study.materials)
        size = 1 if file.design.systems == "between" else min(episodes, len(every))
        within = tuple((each.name, each.level_names) for each in file.design.factors if each.vary == "within")
        if episodes > 1 and len(materials) > 1 and file.design.worlds != "between":
            within, materials = (*within, (WORLDS, materials)), ("",)
        cells = list(product(materials, self.variants(study), combinations_of(file, "between")))
        found = []
        for members in balanced_sets(len(every), size):
            chosen = tuple(every[index] for index in members)
            names = tuple(cast_name(cast, self.spec) for cast in chosen)
            met = ("; " if any(" + " in name for name in names) else " + ").join(names)
            systems = tuple(dict.fromkeys(name for cast in chosen for name in systems_in(cast)))
            own = ((SYSTEMS, names), *within) if size > 1 else within
            for world, variant, levels in cells:
                parts = (self.condition_name(study, met, world, variant), *map(" ".join, levels.items()))
                found.append(
                    Condition(" / ".join(parts), systems, world, variant, chosen, levels, own, episodes)
                )
        return found

    def variants(self, study: Study) -> Sequence[Any]:
        """List the sets of settings that the study compares. `config` applies one."""
        return (None,)

    def condition_name(self, study: Study, casts: str, material: str, variant: Any) -> str:
        """Name a condition. Quotas and results are kept by this name, so it must not change."""
        parts = (casts, material if len(study.materials) > 1 else "", "" if variant is None else str(variant))
        return " / ".join(filter(None, parts)) or material or study.file.task

    def config(self, material: Material, variant: Any) -> bytes:
        """Make an episode's config."""
        return bytes(material.config)

    def with_settings(self, config: bytes, changes: Mapping[str, Any]) -> bytes:
        """Apply the `settings` of a factor's level to a config. Raises `FieldError`."""
        struct = rules_of(self.spec.name).task.config_type
        return msgspec.json.encode(merged(msgspec.json.decode(config), changes, struct))

    def episodes(
        self, study: Study, condition: Condition, order: Order | None = None
    ) -> list[PlannedEpisode]:
        """Plan a person's `episodes_each` episodes, in the `order` that was drawn for them."""
        order, planned = order or condition.first_order(), []
        for turn, cast in enumerate(condition.casts_in(order)):
            name = order[WORLDS][turn] if WORLDS in order else condition.material
            chosen = next(each for each in study.materials if each.name == name)
            levels = levels_at(study.file, condition.levels, order, turn)
            planned.append(
                PlannedEpisode(name, self._config_at(study, chosen, condition, levels), cast, levels)
            )
        return planned

    def tutorial(
        self, study: Study, condition: Condition | None = None, order: Order | None = None
    ) -> PlannedEpisode | None:
        """Plan the practice episode, which a person plays alone in the first seat that is a person's.

        Returns None if the study has none, or if it depends on a `condition` that has not been drawn yet.
        With a condition, it has the settings of the person's first episode.
        """
        if study.tutorial is None:
            return None
        seat = next((seat for seat in self.spec.seats if seat.default == "person"), self.spec.seats[0])
        if condition is None:
            config = self.config(study.tutorial, None)
        else:
            levels = levels_at(study.file, condition.levels, order or {}, 0)
            config = self._config_at(study, study.tutorial, condition, levels)
        return PlannedEpisode(study.tutorial.name, config, {seat.name: None})

    def _config_at(self, study: Study, material: Material, condition: Condition, levels: Levels) -> bytes:
        config, changes = self.config(material, condition.variant), settings_of(study.file, levels)
        return self.with_settings(config, changes) if changes else config

    # Items, for a task that shares them out

    async def pool(self, db: Database, study: Study) -> ItemPool | None:
        return None

    def rated_items(self, records: Sequence[Record]) -> Collection[str]:
        """Name the items that an episode's participant has judged. The others are given out again."""
        return ()

    async def upload(self, db: Database, content: bytes, filename: str, settings: str = "") -> Upload:
        """Read and store a file of items. `settings` are the task's, as JSON, if they say how to read it."""
        raise UserError(f"a {self.spec.name} study takes no file of items.")

    async def other_results(self, db: Database, study: Study) -> Sequence[Any]:
        """Load results that come from no episode, for the task's report and export."""
        return ()

    async def check_stored(self, db: Database, study: Study) -> None:
        """Raise `FieldError` if what the study names in the database is missing or does not suit it."""

    # What a researcher starts from

    def built_in_materials(self) -> Sequence[str]:
        """Name the materials, such as worlds, that a study can use without a file."""
        return ()

    def templates(self) -> dict[str, str]:
        """Return the text of each study file to start from. A first line of comment describes it."""
        return self._files("templates") or self._plain_template()

    def questionnaires(self) -> dict[str, str]:
        """Return the YAML text of each questionnaire that comes with the task."""
        return self._files("questionnaires")

    def _files(self, name: str) -> dict[str, str]:
        folder = Path(inspect.getfile(type(self))).with_name(name)
        return {} if type(self) is Design else yaml_files(folder)

    def _plain_template(self) -> dict[str, str]:
        """A task has one if its settings have defaults, and a baseline for each seat of a system."""
        spec = self.spec
        baseline = next(iter(spec.baselines), None)
        seats = {seat.name: PERSON if seat.default == "person" else baseline for seat in spec.seats}
        if PERSON not in seats.values() or None in seats.values():
            return {}
        try:
            settings = msgspec.convert({}, self.settings_struct())
        except msgspec.ValidationError:
            return {}
        file = {"format": STUDY_FORMAT, "id": spec.name, "title": spec.title or spec.name, "task": spec.name}
        file |= {"introduction": spec.description, "consent": _CONSENT, "settings": settings, "seats": seats}
        return {spec.name: f"# {' '.join(spec.description.split())}\n{yamlfile.dump(file)}"}


def merged(settings: Mapping[str, Any], changes: Mapping[str, Any], struct: Any) -> Any:
    """Decode `settings` with `changes` into a struct. Raises `FieldError` for a change that does not fit."""
    known = [field.encode_name for field in msgspec.structs.fields(struct)]
    for name in changes:
        if name not in known:
            raise FieldError(
                (name,), f"a level cannot set `{name}`; it can set {', '.join(known) or 'nothing'}"
            )
    kept = {name: value for name, value in settings.items() if name in known}
    try:
        return msgspec.convert(kept | dict(changes), struct)
    except msgspec.ValidationError:
        pass  # A study file's reader also takes `yes` for true, and explains what it cannot take.
    try:
        return yamlfile.Document(json.dumps(kept | dict(changes)), "settings", struct).value
    except yamlfile.LineError as error:
        raise FieldError(error.trail, error.reason) from None


def material(name: str, config: object) -> Material:
    """Give a task's config a name."""
    return Material(name, msgspec.Raw(msgspec.json.encode(config)))


def yaml_files(folder: Path) -> dict[str, str]:
    return {path.stem: read_text(path) for path in sorted(folder.glob("*.yaml"))}


def design_of(task: str) -> Design:
    """Load a task's design. Raises `TaskError` if the task is not installed, or is broken."""
    spec = task_spec(task)
    design = spec.make("design", Design)
    design.spec = spec
    return design


def find_design(task: str) -> Design | None:
    """Load the design for a stored study, whose task may have been uninstalled or broken since."""
    try:
        return design_of(task)
    except TaskError:
        return None


def designs() -> dict[str, Design]:
    """Load the design of every installed task that is not broken, the platform's own first."""
    found = [design for task in task_names() if (design := find_design(task))]
    return {each.spec.name: each for each in sorted(found, key=lambda each: each.settings_part == "settings")}
