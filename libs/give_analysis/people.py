"""A study's participants: what each was assigned, answered and flagged for."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from sqlalchemy import Select, Table, select

from give_analysis.flags import Page, flags_of
from give_analysis.questions import questions_of, steps_of
from give_analysis.scope import find_scope
from give_analysis.stored import Episodes, read_episodes, read_versions
from give_analysis.summaries import Summary
from give_runtime.db import tables
from give_runtime.db.database import Database
from give_schemas.questionnaire import Answer, Likert
from give_schemas.study import Flag, Mode, Study

_decode_answer = msgspec.json.Decoder(Answer).decode


@dataclass(slots=True)
class Person:
    id: str
    study_version: int
    created_at: float
    reached: str
    exit: str | None
    seconds: float
    """From arriving to their latest step."""
    condition: str | None = None
    """The one that they were assigned, such as a system with a world."""
    status: str | None = None
    """Of their assignment: `active`, `completed` or `dropped`."""
    systems: list[str] = field(default_factory=list)
    """In the order in which they were to be met."""
    outcomes: list[str | None] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    answers: dict[str, Answer] = field(default_factory=dict)
    """By question, of those that are about no single episode."""
    ratings: dict[str, dict[str, Answer]] = field(default_factory=dict)
    """By episode, and then by question."""
    recruit_id: str | None = None
    """Only `load_people` fills it in."""


async def load_people(db: Database, study: str, mode: Mode = "live") -> list[Person]:
    """Oldest first, and with their recruitment ids."""
    await find_scope(db, study)
    episodes = await read_episodes(db, tables.episodes.c.study == study)
    people = await read_people(db, study, mode, await read_versions(db, study, mode), episodes)
    for row in await db.rows(select(tables.recruits).filter_by(study=study, mode=mode)):
        if person := people.get(row.participation):
            person.recruit_id = row.recruit_id
    return list(people.values())


async def read_people(
    db: Database, study: str, mode: Mode, versions: Mapping[int, Study], episodes: Episodes
) -> dict[str, Person]:
    """The study may be running, so each query can hold people whom the first did not."""
    arrived = tables.participations
    chosen = (arrived.c.study == study, arrived.c.mode == mode, arrived.c.study_version.in_(versions))

    def theirs(table: Table) -> Select[*tuple[Any, ...]]:
        return select(table).join(arrived, arrived.c.id == table.c.participation).where(*chosen)

    steps = {version: steps_of(each) for version, each in versions.items()}
    people = {}
    for row in await db.rows(select(arrived).where(*chosen).order_by("created_at", "id")):
        reached, seconds = steps[row.study_version][row.step][0], max(0, row.step_at - row.created_at)
        people[row.id] = Person(row.id, row.study_version, row.created_at, reached, row.exit, seconds)
    for row in await db.rows(theirs(tables.assignments)):
        if person := people.get(row.participation):
            person.condition, person.status = row.condition, row.status
            person.systems = msgspec.json.decode(row.systems)

    questions = questions_of(versions)
    scales: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    for row in await db.rows(theirs(tables.answers)):
        person = people.get(row.participation)
        question = person and questions.get((person.study_version, row.step, row.item))
        if person and question and not question.item.expected:
            own = question.when == "between" or (question.per_episode and row.episode)
            given = person.ratings.setdefault(row.episode, {}) if own else person.answers
            answer = given[question.id] = _decode_answer(row.value)
            if isinstance(question.item, Likert) and isinstance(answer, int | float):
                scales[person.id, row.step].append(answer)

    pages: defaultdict[str, list[Page]] = defaultdict(list)
    for row in await db.rows(theirs(tables.steps).where(tables.steps.c.questionnaire.is_not(None))):
        scale = scales[row.participation, row.step]
        pages[row.participation].append(Page(row.answered, row.failed_checks, row.seconds, scale))
    summaries: defaultdict[str, list[Summary]] = defaultdict(list)
    for row in episodes.rows:
        if person := people.get(row.participation):
            person.outcomes.append(row.outcome)
            summaries[person.id] += filter(None, [episodes.summaries.get(row.id)])
    # The launch's threshold holds for all, since changing it later would change who is excluded.
    for person in people.values():
        quality = versions[min(versions) if mode == "live" else person.study_version].file.quality
        person.flags = flags_of(pages[person.id], summaries[person.id], quality)
    return people
