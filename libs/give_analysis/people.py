"""A study's participants: what each was assigned, answered and flagged for."""

from collections import defaultdict
from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Select, Table, select

from give_analysis.flags import Page, flags_of
from give_analysis.scope import find_scope
from give_analysis.shelf import Shelf
from give_analysis.stored import Episodes, pages_of, read_episodes, read_versions
from give_analysis.summaries import Summary
from give_schemas.episode import Ended
from give_schemas.payments import Decision
from give_schemas.questionnaire import Answer, Likert
from give_schemas.study import Flag, Mode, Study
from give_store import decisions, tables
from give_store.database import Database
from give_store.episodes import episodes_of, own_outcome
from give_studies.questions import questions_of, steps_of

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
    """Of their episodes. It is `partner_left` where somebody in another seat quit or stayed away."""
    flags: list[Flag] = field(default_factory=list)
    answers: dict[str, Answer] = field(default_factory=dict)
    """By question, of those that are about no single episode."""
    ratings: dict[str, dict[str, Answer]] = field(default_factory=dict)
    """By episode, and then by question."""
    recruit_id: str | None = None
    """Only `load_people` fills it in."""
    kept: list[str | None] = field(default_factory=list)
    """The outcomes of games that were erased with their other person. None for one that was running."""
    effort: int = 0
    """In all their episodes, in the task's `effort_unit`."""
    waited: float = 0
    """Seconds for which the study kept them waiting."""
    decision: Decision | None = None
    exit_reason: str | None = None
    """The rule, quota or quiz by which they left."""
    episodes: list[str] = field(default_factory=list)

    def excluded(self, flags: Collection[Flag]) -> bool:
        """Whether they count in no result, by a researcher's decision or for one of the plan's `flags`."""
        return bool(self.decision and self.decision.excludes) or any(flag in flags for flag in self.flags)


async def load_people(db: Database, study: str, mode: Mode = "live") -> list[Person]:
    """Oldest first, and with their recruitment ids."""
    await find_scope(db, study)
    episodes = await read_episodes(db, tables.episodes.c.study == study)
    people = await read_people(db, study, mode, await read_versions(db, study, mode), episodes)
    for row in await db.rows(select(tables.recruits).filter_by(study=study, mode=mode)):
        if person := people.get(row.participation):
            person.recruit_id = row.recruit_id
    return list(people.values())


async def shelve_people(
    db: Database, study: str, mode: Mode, versions: Mapping[int, Study], episodes: Container[str]
) -> Shelf[Person]:
    """Read a study's people a page at a time. Only their episodes among `episodes` are considered."""
    shelf, arrived = Shelf(Person), tables.participations.c
    query = select(arrived.id).filter_by(study=study, mode=mode).order_by(arrived.created_at, arrived.id)
    async for ids in pages_of(db, query):
        theirs = await read_episodes(db, episodes_of(ids))
        theirs = theirs._replace(rows=[row for row in theirs.rows if row.id in episodes])
        for id, person in (await read_people(db, study, mode, versions, theirs, ids)).items():
            shelf.add(id, person)
    return shelf


async def read_people(
    db: Database,
    study: str,
    mode: Mode,
    versions: Mapping[int, Study],
    episodes: Episodes,
    only: Collection[str] = (),
) -> dict[str, Person]:
    """The study may be running, so each query can hold people whom the first did not."""
    arrived = tables.participations
    # Given both conditions, SQLite would go through the whole study for a few ids.
    chosen = [arrived.c.id.in_(only)] if only else [arrived.c.study == study, arrived.c.mode == mode]
    chosen.append(arrived.c.study_version.in_(versions))

    def theirs(table: Table) -> Select[*tuple[Any, ...]]:
        return select(table).join(arrived, arrived.c.id == table.c.participation).where(*chosen)

    steps = {version: steps_of(each) for version, each in versions.items()}
    people = {}
    for row in await db.rows(select(arrived).where(*chosen).order_by("created_at", "id")):
        reached, seconds = steps[row.study_version][row.step][0], max(0, row.step_at - row.created_at)
        people[row.id] = Person(row.id, row.study_version, row.created_at, reached, row.exit, seconds)
        people[row.id].waited, people[row.id].exit_reason = row.waited, row.exit_reason
    await add_records(db, study, people)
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
    summaries: defaultdict[str, list[Summary | None]] = defaultdict(list)
    for row in sorted(episodes.rows, key=lambda row: row.created_at):
        for seat, id in episodes.people(row).items():
            if person := people.get(id):
                summary = episodes.summaries.get(row.id)
                if summary and seat in summary.seats:
                    summary = replace(summary, conduct=summary.seats[seat])
                ended = summary and Ended(row.outcome, seat=summary.ended_by)
                person.outcomes.append(own_outcome(ended, seat) if ended else row.outcome)
                summaries[id].append(summary)
                person.episodes.append(row.id)
                person.effort += summary.conduct.effort if summary else 0
    # The launch's threshold holds for all, since changing it later would change who is excluded.
    for person in people.values():
        quality = versions[min(versions) if mode == "live" else person.study_version].file.quality
        theirs_in_all = summaries[person.id] + [None] * len(person.kept)
        person.flags = flags_of(pages[person.id], theirs_in_all, quality)
    return people


async def add_records(db: Database, study: str, people: Mapping[str, Person]) -> None:
    """Fill in the decision and the kept outcomes of each participant or giver."""
    for id, decision in (await decisions.of_study(db, study)).items():
        if person := people.get(id):
            person.decision = decision
    for row in await db.rows(select(tables.kept_outcomes).filter_by(study=study)):
        if person := people.get(row.person):
            person.kept.append(row.outcome)
