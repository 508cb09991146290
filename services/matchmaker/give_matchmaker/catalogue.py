"""The studies on offer, each as the steps that a participant goes through."""

import asyncio
import time
from dataclasses import dataclass
from typing import Literal

from give_schemas.questionnaire import Questionnaire
from give_schemas.study import Status, Study
from give_store import studies
from give_store.database import Database
from give_studies.factors import briefing_factors
from give_studies.questions import split_before

PAGE_SECONDS = 3

Kind = Literal[
    "introduction",
    "consent",
    "before",
    "tutorial",
    "instructions",
    "briefing",
    "episode",
    "between",
    "after",
    "final",
]


@dataclass(frozen=True)
class Step:
    kind: Kind
    form: Questionnaire | None = None
    index: int = 0
    """Which of the participant's episodes this is, precedes or follows, from 0."""


@dataclass(frozen=True, eq=False)
class Procedure:
    study: Study
    version: int
    steps: tuple[Step, ...]

    @classmethod
    def of(cls, study: Study, version: int) -> "Procedure":
        steps = [Step("introduction")]
        if study.file.consent.strip():
            steps.append(Step("consent"))
        early, late = split_before(study)
        steps += [Step("before", form) for form in early]
        if study.tutorial:
            steps.append(Step("tutorial"))
        if study.file.instructions.strip():
            steps.append(Step("instructions"))
        steps += [Step("before", form) for form in late]
        for turn in range(study.episodes_each):
            if briefing_factors(study.file, turn):
                steps.append(Step("briefing", None, turn))
            steps += [Step("episode", None, turn), *(Step("between", form, turn) for form in study.between)]
        steps += [Step("after", form) for form in study.after]
        return cls(study, version, (*steps, Step("final")))


class Catalogue:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._procedures: dict[tuple[str, int], tuple[Procedure, float]] = {}

    async def latest(self) -> str | None:
        return next(iter(await studies.open_studies(self._db)), None)

    async def current(self, study: str) -> tuple[Procedure, Status] | None:
        """What a newcomer would get, and the status that says whether they may."""
        entry = await studies.get(self._db, study)
        return (await self.version(study, entry.version), entry.status) if entry else None

    async def for_page(self, study: str | None) -> Procedure | None:
        """Find the version whose texts a page gets. While the database is down, it is the last one known."""
        if not study or not study.isprintable():
            return None
        try:
            async with asyncio.timeout(PAGE_SECONDS):
                current = await self.current(study)
        except Exception:
            known = [key for key in self._procedures if key[0] == study]
            return self._procedures[max(known)][0] if known else None
        return current[0] if current else None

    async def version(self, study: str, version: int) -> Procedure:
        """It is read again now and then, since a deleted draft's id can be used for another study."""
        procedure, read_at = self._procedures.get((study, version), (None, 0.0))
        if procedure is None or time.monotonic() - read_at > 2:
            if (stored := await studies.load(self._db, study, version)) is None:
                raise LookupError(f"version {version} of the study {study} is missing")
            if procedure is None or procedure.study != stored:
                procedure = Procedure.of(stored, version)
            self._procedures[study, version] = procedure, time.monotonic()
        return procedure
