"""A study of dialog: each person chats with one system or several, and rates each."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from give_core.measures import Measure
from give_schemas.errors import FieldError
from give_schemas.questionnaire import Likert, Slider
from give_schemas.study import DialogSettings, Study, StudyFile
from give_studies.casts import Mistake, unusual_holders
from give_studies.design import Design
from give_studies.questions import Question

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
        return super().prepare(replace(file, dialog=self.settings(file)), folder)

    def with_settings(self, config: bytes, changes: Mapping[str, Any]) -> bytes:
        if "systems_each" in changes:
            raise FieldError(("systems_each",), "a level cannot set `systems_each`")
        return super().with_settings(config, changes)

    def usual_questionnaires(self, study: Study) -> Mapping[str, tuple[str, ...]]:
        return {"between": ("dialog-ratings",), "after": ("dialog-preference",) * (study.episodes_each > 1)}

    def primary_choices(
        self, study: Study, measures: Sequence[Measure], questions: Sequence[Question]
    ) -> list[Measure]:
        """The overall rating comes first, or else the first scale."""
        scales = [question for question in questions if isinstance(question.item, Likert | Slider)]
        ranked = [*(each for each in scales if each.item.id == "overall"), *scales, *questions]
        first = next((measure for question in ranked for measure in question.measures()), None)
        return sorted(super().primary_choices(study, measures, questions), key=lambda each: each != first)
