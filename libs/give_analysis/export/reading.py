"""Reads a scope's rows in batches. Each query is short, so an export holds nothing up."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, select

from give_analysis.dataset import Dataset
from give_analysis.export.automatic import TASK_TABLES
from give_analysis.export.columns import Values
from give_analysis.export.episodes import episode_row
from give_analysis.export.events import event_row
from give_analysis.export.people import answer_row, person_row
from give_analysis.games import Game
from give_store.database import Database
from give_store.tables import answers, assignments, episodes, events, participations, recruits
from give_studies.questions import questions_of
from give_tasks.hunt.analysis.corpus import READ, corpus_rows
from give_tasks.rating.tables import rating_rows

EVENTS_AT_ONCE = 2_000
OTHERS_AT_ONCE = 100

Batches = AsyncIterator[tuple[str, list[Values]]]
"""Rows, with the name of their table."""


async def batches(db: Database, dataset: Dataset, *, recruitment_ids: bool) -> Batches:
    games = {game.episode: game for game in (*dataset.games, *dataset.left_out)}
    for source in (_episodes, _people):
        async for batch in source(db, dataset, games):
            yield batch
    if recruitment_ids:
        query = select(recruits).filter_by(study=dataset.scope.study, mode=dataset.scope.mode)
        async for page in _pages(db, query, recruits.c.participation, OTHERS_AT_ONCE):
            yield "recruits", [row for row in page if row["participation"] in dataset.people]


async def _episodes(db: Database, dataset: Dataset, games: Mapping[str, Game]) -> Batches:
    query = select(episodes).where(dataset.scope.where())
    async for page in _pages(db, query, episodes.c.id, OTHERS_AT_ONCE):
        # A game that the dataset lacks began after the export did.
        known = (row for row in page if row["id"] in games or row["purpose"] != "evaluation")
        rows = [episode_row(row, games.get(row["id"]), dataset) for row in known]
        yield "episodes", rows
        if dataset.task == "rating":
            yield "ratings", [each for row in rows for each in rating_rows(row, games[row["episode"]])]
        elif own := TASK_TABLES.get(dataset.task):
            yield own.table.name, [e for row in rows for e in own.rows(row, games[row["episode"]].summary)]
        simulated = {row["episode"]: row["simulated"] for row in rows}
        hunts = {row["episode"]: row for row in rows if dataset.task == "hunt" and row["episode"] in games}
        for ids in _together(rows):
            log = select(events).where(events.c.episode.in_(ids))
            if len(ids) > 1:
                parts = _once(db, log.order_by(events.c.episode, events.c.seq))
            else:
                parts = _pages(db, log, events.c.seq, EVENTS_AT_ONCE)
            logs: defaultdict[str, list[Values]] = defaultdict(list)
            heads: dict[str, int] = {}
            async for part in parts:
                for event in part:
                    heads[event["episode"]] = event["seq"]
                    if event["episode"] in hunts and event["type"] in READ:
                        logs[event["episode"]].append(event)
                yield "events", [event_row(e | {"simulated": simulated[e["episode"]]}) for e in part]
            for id, kept in logs.items():
                yield "corpus", list(corpus_rows(hunts[id], kept, heads[id]))


def _together(rows: Sequence[Values]) -> Iterator[list[str]]:
    """Short episodes share a query. A long one, or one that may still grow, stands alone."""
    ids: list[str] = []
    total = 0
    for row in rows:
        size = row["last_seq"] if row["complete"] else EVENTS_AT_ONCE
        if ids and total + size > EVENTS_AT_ONCE:
            yield ids
            ids, total = [], 0
        ids.append(row["episode"])
        total += size
    if ids:
        yield ids


async def _once(db: Database, query: Select[*tuple[Any, ...]]) -> AsyncIterator[list[dict[str, Any]]]:
    yield await _rows(db, query)


async def _people(db: Database, dataset: Dataset, games: Mapping[str, Game]) -> Batches:
    scope, questions = dataset.scope, questions_of(dataset.studies)
    place = assignments.c
    query = select(participations, place.condition, place.status, place.systems, place.eligible)
    query = query.outerjoin(assignments, place.participation == participations.c.id)
    if scope.study:
        query = query.where(participations.c.study == scope.study)
    if scope.run:
        query = query.where(participations.c.id.in_(select(episodes.c.participation).where(scope.where())))
    async for page in _pages(db, query, participations.c.id, OTHERS_AT_ONCE):
        people = {row["id"]: dataset.people[row["id"]] for row in page if row["id"] in dataset.people}
        exclude = dataset.plan.exclude
        yield "participations", [person_row(r, people[r["id"]], exclude) for r in page if r["id"] in people]
        given = select(answers).where(answers.c.participation.in_(people))
        rows = []
        for row in await _rows(db, given.order_by("participation", "step", "position")):
            if game := games.get(row["episode"]):
                row["condition"] = game.condition
            person = people[row["participation"]]
            rows.append(
                answer_row(row, questions.get((person.study_version, row["step"], row["item"])), person)
            )
        yield "answers", rows


async def _pages(
    db: Database, query: Select[*tuple[Any, ...]], key: ColumnElement[Any], size: int
) -> AsyncIterator[list[dict[str, Any]]]:
    rest = query = query.order_by(key).limit(size)
    while page := await _rows(db, rest):
        yield page
        if len(page) < size:
            return
        rest = query.where(key > page[-1][key.name])


async def _rows(db: Database, query: Select[*tuple[Any, ...]]) -> list[dict[str, Any]]:
    names = query.selected_columns.keys()
    return [dict(zip(names, row, strict=True)) for row in await db.rows(query)]
