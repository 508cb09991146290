"""`give task run language`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from give_cli.runs.options import Switch
from give_core.inputs import Inputs, Item
from give_schemas.errors import UserError
from give_schemas.language import DEFAULT_STEPS, MAX_STEPS, MIN_STEPS, Form, LanguageConfig, LessonKind
from give_tasks.language.summary import LanguageTally

LESSONS = 10
"""With fewer, the report's intervals are rough and its paired tests can show little."""


@dataclass(kw_only=True)
class LanguageInputs(Inputs):
    """Teach a system made-up languages from pictures: ten lessons, or as many as `--limit` says.

    Parameters
    ----------
    form
        `simplified` gives each picture with its description, and `pictures` gives it alone.
    lesson
        `generated` has a fresh language each time, and `demo` is one scripted lesson of six steps.
    steps
        The length of a generated lesson, from 120 to 2,000.
    draw
        Send the pixels in the simplified form too, for a worker that does not use the Python SDK.
    """

    form: Form = "simplified"
    lesson: LessonKind = "generated"
    steps: int = DEFAULT_STEPS
    draw: Switch = False

    task = "language"
    partner = "teacher"
    unit = "lessons"
    headline = {
        "last_quarter_share": "Last quarter",
        "familiar_share": "Familiar",
        "unseen_share": "Unseen",
        "share": "Whole lesson",
        "points": "Points",
    }

    def __post_init__(self) -> None:
        if not MIN_STEPS <= self.steps <= MAX_STEPS:
            raise UserError(f"--steps must be from {MIN_STEPS} to {MAX_STEPS:,}, not {self.steps}")
        if self.lesson == "demo" and self.steps != DEFAULT_STEPS:
            raise UserError("--steps does not go with --lesson demo, which has six")

    def items(self, input: Path | None, seed: int, limit: int | None) -> Iterator[Item]:
        if input is not None:
            raise UserError("the language task takes no --input: its lessons are made from --seed")
        config = LanguageConfig(self.lesson, self.form, self.steps, self.draw)
        if self.lesson == "demo":
            yield Item("demo", config)
        else:
            for number in range(1, (LESSONS if limit is None else limit) + 1):
                yield Item(f"lesson-{number}", config)

    def tally(self) -> LanguageTally:
        return LanguageTally()
