"""Reads a scope's rows in batches. Each query is short, so an export holds nothing up."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Select, select

from give_analysis.dataset import Dataset
from give_analysis.export.columns import Column, Table, Values
from give_analysis.export.episodes import episode_row
from give_analysis.export.events import event_row
from give_analysis.export.observations import observation_rows
from give_analysis.export.people import answer_row, person_row
from give_analysis.export.seats import seat_rows
from give_analysis.export.task import ITEM_COLUMNS, ExportedEpisode, TaskExport
from give_analysis.games import Game
from give_analysis.stored import pages_of
from give_plugins.spec import TaskError
from give_store.database import Database
from give_store.tables import answers, assignments, episode_seats, episodes, events, participations, recruits
from give_studies.questions import questions_of

EVENTS_AT_ONCE = 2_000

Batches = AsyncIterator[tuple[str, list[Values]]]
"""Rows, with the name of their table."""


async def batches(
    db: Database, dataset: Dataset, own: TaskExport, fields: Sequence[Column], *, recruitment_ids: bool
) -> Batches:
    """Read every table's rows. `fields` are the task's own columns in the table of events."""
    async for page in _by_id(db, select(episodes), episodes.c.id, dataset.scope.where()):
        games = {row["id"]: game for row in page if (game := dataset.by_episode.get(row["id"]))}
        # A game that the dataset lacks began after the export did.
        known = (row for row in page if row["id"] in games or row["purpose"] != "evaluation")
        rows = {row["id"]: episode_row(row, games.get(row["id"]), dataset, own) for row in known}
        yield "episodes", list(rows.values())
        played = [games[id] for id in rows if id in games]
        if seats := [row for game in played for row in seat_rows(game, dataset.conditions[game.condition])]:
            yield "seats", seats
        for ids in _together(list(rows.values())):
            async for batch in _logs(db, {id: rows[id] for id in ids}, games, own, fields):
                yield batch
    for table in own.tables:
        yield table.name, list(own.other_rows(table, dataset))
    async for batch in _people(db, dataset):
        yield batch
    for observed in observation_rows(dataset):
        yield "observations", observed
    if recruitment_ids:
        chosen = recruits.c.study == dataset.scope.study, recruits.c.mode == dataset.scope.mode
        async for page in _by_id(db, select(recruits), recruits.c.participation, *chosen):
            yield "recruits", [row for row in page if row["participation"] in dataset.people]


async def _logs(
    db: Database,
    rows: Mapping[str, Values],
    games: Mapping[str, Game],
    own: TaskExport,
    fields: Sequence[Column],
) -> Batches:
    """Read the events of a few episodes, and then make their rows in the task's own tables."""
    log = select(events).where(events.c.episode.in_(rows))
    if len(rows) > 1:
        parts = _once(db, log.order_by(events.c.episode, events.c.seq))
    else:
        parts = _pages(db, log, events.c.seq, EVENTS_AT_ONCE)
    kept: defaultdict[str, list[Values]] = defaultdict(list)
    heads: defaultdict[str, int] = defaultdict(int)
    async for part in parts:
        for event in part:
            heads[event["episode"]] = event["seq"]
            if event["type"] in own.event_types:
                kept[event["episode"]].append(event)
        yield "events", [event_row(e | {"simulated": rows[e["episode"]]["simulated"]}, fields) for e in part]
    whole = [ExportedEpisode(row, games[id], kept[id], heads[id]) for id, row in rows.items() if id in games]
    for table in own.tables:
        yield table.name, [row for episode in whole for row in _own_rows(own, table, episode)]


def _own_rows(own: TaskExport, table: Table, episode: ExportedEpisode) -> list[Values]:
    shared = {column.name: episode.row[column.name] for column in ITEM_COLUMNS}
    try:
        return [{**shared, **row} for row in own.rows(table, episode)]
    except Exception as error:
        raise TaskError(
            f"the task {episode.row['task']} cannot make the rows of {episode.game.episode} in its table "
            f"{table.name}: {type(error).__name__}: {error}"
        ) from error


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


async def _people(db: Database, dataset: Dataset) -> Batches:
    scope, questions = dataset.scope, questions_of(dataset.studies)
    place = assignments.c
    query = select(participations, place.condition, place.status, place.systems, place.eligible)
    query = query.outerjoin(assignments, place.participation == participations.c.id)
    chosen = [participations.c.study == scope.study] * bool(scope.study)
    if scope.run:
        ran = select(episodes.c.id).where(scope.where())
        first = select(episodes.c.participation).where(scope.where())
        seated = select(episode_seats.c.participation).where(episode_seats.c.episode.in_(ran))
        chosen.append(participations.c.id.in_(first) | participations.c.id.in_(seated))
    async for page in _by_id(db, query, participations.c.id, *chosen):
        people = {row["id"]: dataset.people[row["id"]] for row in page if row["id"] in dataset.people}
        exclude = dataset.plan.exclude
        yield "participations", [person_row(r, people[r["id"]], exclude) for r in page if r["id"] in people]
        given = select(answers).where(answers.c.participation.in_(people))
        rows, game_of = [], cache(dataset.by_episode.get)
        for row in await _rows(db, given.order_by("participation", "step", "position")):
            if game := row["episode"] and game_of(row["episode"]):
                row["condition"] = game.condition
                seats = {id: seat for seat, id in game.people.items()}
                row["seat"] = seats.get(row["participation"]) or None
            person = people[row["participation"]]
            rows.append(
                answer_row(row, questions.get((person.study_version, row["step"], row["item"])), person)
            )
        yield "answers", rows


async def _by_id(
    db: Database, query: Select[*tuple[Any, ...]], id: ColumnElement[Any], *chosen: ColumnElement[bool]
) -> AsyncIterator[list[dict[str, Any]]]:
    """Read the chosen rows in pages. Finding their ids first spares the database a sort for each page."""
    async for ids in pages_of(db, select(id).where(*chosen).order_by(id)):
        yield await _rows(db, query.where(id.in_(ids)).order_by(id))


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
