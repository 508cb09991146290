"""A study of dialog: each person chats with one system or several, and rates each."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from give_core.measures import Measure
from give_schemas.errors import FieldError, UserError
from give_schemas.questionnaire import Likert, Slider
from give_schemas.scenario import Scenario
from give_schemas.study import DialogSettings, Study, StudyFile
from give_studies.casts import Mistake, unusual_holders
from give_studies.design import Design, material
from give_studies.questions import Question
from give_tasks.dialog.scenarios import read_scenarios, repeated

MAX_CHATS = 5


class DialogDesign(Design):
    settings_type = DialogSettings
    settings_part = "dialog"

    def mistakes(self, file: StudyFile) -> Iterator[Mistake]:
        yield from unusual_holders(file, self.spec.seats)
        dialog, count = self.settings(file), len(file.system_names)
        if dialog.min_turns > dialog.max_turns:
            yield ("dialog", "min_turns"), f"this is more than `max_turns`, which is {dialog.max_turns}"
        if dialog.systems_each and dialog.systems_each > count:
            yield ("dialog", "systems_each"), f"the study has only {count} systems"
        if dialog.systems_each and (file.design.episodes_each or file.design.systems == "between"):
            yield ("dialog", "systems_each"), "this has no effect, as `design` says whom a person meets"
        if (
            not (dialog.systems_each or file.design.episodes_each or file.design.systems == "between")
            and count > MAX_CHATS
        ):
            yield ("dialog", "systems_each"), f"set this: a participant talks to {MAX_CHATS} systems at most"

    def prepare(self, file: StudyFile, folder: Path | None) -> Study:
        dialog: DialogSettings = self.settings(file)
        scenarios = _scenarios(dialog, folder)
        file = replace(file, dialog=replace(dialog, scenarios=scenarios))
        if not scenarios:
            return super().prepare(file, folder)
        each = (material(scenario.id, replace(dialog, scenarios=(scenario,))) for scenario in scenarios)
        return Study(file=file, materials=tuple(each))

    def check_change(self, old: StudyFile, new: StudyFile) -> None:
        if self.settings(old).scenarios != self.settings(new).scenarios:
            raise FieldError(("dialog", "scenarios"), "these were frozen when the study was launched")

    def with_settings(self, config: bytes, changes: Mapping[str, Any]) -> bytes:
        for name in changes.keys() & {"systems_each", "scenarios"}:
            raise FieldError((name,), f"a level cannot set `{name}`")
        return super().with_settings(config, changes)

    def usual_questionnaires(self, study: Study) -> Mapping[str, tuple[str, ...]]:
        return {"between": ("dialog-ratings",), "after": ("dialog-preference",) * (study.episodes_each > 1)}

    def primary_choices(
        self, study: Study, measures: Sequence[Measure], questions: Sequence[Question]
    ) -> list[Measure]:
        """A scenario's success comes first, or else the overall rating, or else the first scale."""
        choices = super().primary_choices(study, measures, questions)
        if self.settings(study.file).scenarios:
            return sorted(choices, key=lambda each: each.id != "solved")
        scales = [question for question in questions if isinstance(question.item, Likert | Slider)]
        ranked = [*(each for each in scales if each.item.id == "overall"), *scales, *questions]
        first = next((measure for question in ranked for measure in question.measures()), None)
        return sorted((each for each in choices if each.id != "solved"), key=lambda each: each != first)


def _scenarios(dialog: DialogSettings, folder: Path | None) -> tuple[Scenario, ...]:
    path, scenarios = ("dialog", "scenarios"), dialog.scenarios
    if not isinstance(scenarios, str):
        if (twice := repeated(scenarios)) is not None:
            raise FieldError((*path, twice, "id"), f"two scenarios are called {scenarios[twice].id}")
        return scenarios
    if folder is None:
        raise FieldError(path, "a file cannot be read here: write the scenarios out")
    try:
        return read_scenarios(folder / scenarios)
    except UserError as error:
        raise FieldError(path, str(error)) from None
