"""The studies on offer, each as the steps that a participant goes through."""

import time
from dataclasses import dataclass
from typing import Literal

from give_runtime.db import studies
from give_runtime.db.database import Database
from give_schemas.questionnaire import Questionnaire
from give_schemas.study import Study

Step = Literal["introduction", "tutorial", "episode", "final"] | Questionnaire


@dataclass(frozen=True, eq=False)
class Course:
    study: Study
    version: int
    steps: tuple[Step, ...]

    @classmethod
    def of(cls, study: Study, version: int) -> "Course":
        tutorial: tuple[Step, ...] = ("tutorial",) if study.tutorial else ()
        return cls(
            study, version, ("introduction", *study.before, *tutorial, "episode", *study.after, "final")
        )


class Catalogue:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._courses: dict[tuple[str, int], Course] = {}
        self._open: dict[str, int] = {}
        self._read_at = float("-inf")

    async def latest(self) -> str | None:
        return next(iter(await studies.open_studies(self._db)), None)

    async def on_offer(self, study: str) -> Course | None:
        """What a newcomer gets. A change to an open study takes half a second to show."""
        if study not in self._open or time.monotonic() - self._read_at > 0.5:
            self._open, self._read_at = await studies.open_studies(self._db), time.monotonic()
        return await self.version(study, self._open[study]) if study in self._open else None

    async def version(self, study: str, version: int) -> Course:
        if (study, version) not in self._courses:
            if (stored := await studies.load(self._db, study, version)) is None:
                raise LookupError(f"version {version} of the study {study} is missing")
            self._courses.setdefault((study, version), Course.of(stored, version))
        return self._courses[study, version]
