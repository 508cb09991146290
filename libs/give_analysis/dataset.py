"""The games of a study or a run, ready for statistics. It reads summaries, and not events."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import msgspec
from sqlalchemy import Row, select

from give_analysis.conditions import Condition, condition_labels, material_labels
from give_analysis.flow import Arm, Flow, arrivals, tally
from give_analysis.measures import CONFOUNDS, Measure
from give_analysis.questions import Question, questions_of
from give_analysis.scope import Scope
from give_analysis.summaries import SUMMARISERS, Summariser, Summary, store
from give_runtime.db.database import Database
from give_runtime.db.episodes import read_log
from give_runtime.db.tables import answers, episodes, participations, study_versions, summaries
from give_schemas.episode import Started
from give_schemas.errors import UserError
from give_schemas.hunt import Answer
from give_schemas.study import Study

if TYPE_CHECKING:
    import pandas as pd

_REBUILT_AT_ONCE = 200
_decode_answer = msgspec.json.Decoder(Answer).decode

Episode = Row[*tuple[Any, ...]]


@dataclass(slots=True)
class Game:
    """One assigned episode, of any task."""

    episode: str
    participant: str
    """What to cluster by. Each game of a simulation has a participant of its own."""
    condition: str
    material: str
    """The world's label."""
    outcome: str | None
    left_out: str | None
    """`running` or `platform_failed`, or None if it counts."""
    summary: Summary | None
    """None while it runs, or if its log cannot be summarised. Only `success` is known then."""
    values: dict[str, float] = field(default_factory=dict)
    """By measure, for just those measures to whose population it belongs."""
    parts: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The numerator and denominator of each proportion in `values`."""
    answers: dict[str, Answer] = field(default_factory=dict)
    """By question, from before and after."""


@dataclass(frozen=True)
class Dataset:
    scope: Scope
    task: str
    games: list[Game]
    """Those that count, in an order that depends on seeds and not on timing."""
    left_out: list[Game]
    conditions: dict[str, Condition]
    materials: dict[str, Any]
    """By label. For the hunt, each is a `World`."""
    measures: list[Measure]
    """The task's, then the ratings, then the confounds: see `Measure.group`."""
    questions: list[Question]
    flow: Flow
    studies: dict[int, Study]
    """By version."""
    warnings: list[str]

    @property
    def simulated(self) -> bool:
        """Whether any of the players is not a person."""
        return any(condition.player != "person" for condition in self.conditions.values())

    @property
    def demographics(self) -> list[Question]:
        return [question for question in self.questions if question.when == "before"]

    def frame(self) -> "pd.DataFrame":
        """A row for each counted game, with NaN or None for what is missing.

        The columns: `episode`, `participant`, `condition`, `material`, `outcome`, `duration` (of any game),
        `input`; each measure's id, with `ID:k` and `ID:n` for a proportion; each demographic question's id.
        """
        import pandas as pd

        games = self.games
        columns = {
            name: pd.Series([getattr(game, name) for game in games], dtype=object)
            for name in ("episode", "participant", "condition", "material", "outcome")
        }
        columns["duration"] = pd.Series([g.summary and g.summary.seconds for g in games], dtype=float)
        columns["input"] = pd.Series([g.summary and g.summary.confounds.input for g in games], dtype=object)
        for measure in self.measures:
            id = measure.id
            columns[id] = pd.Series([game.values.get(id) for game in games], dtype=float)
            for index, part in enumerate("kn" if measure.kind == "proportion" else ""):
                counts = [game.parts[id][index] if id in game.parts else None for game in games]
                columns[f"{id}:{part}"] = pd.Series(counts, dtype=float)
        for question in self.demographics:
            columns[question.id] = pd.Series([game.answers.get(question.id) for game in games], dtype=object)
        return pd.DataFrame(columns)


async def load_dataset(db: Database, scope: Scope) -> Dataset:
    """Summaries that are missing or outdated are made and stored first."""
    query = (
        select(*(column for column in episodes.c if column.name != "unsent"))
        .add_columns(summaries.c.version, summaries.c.data)
        .outerjoin(summaries, summaries.c.episode == episodes.c.id)
        .where(scope.where(), episodes.c.purpose == "evaluation")
    )
    rows = await db.rows(query)
    study = scope.study or next((row.study for row in rows if row.study), None)
    studies = await _studies(db, study)
    task = _task(scope, rows, studies)
    summariser = SUMMARISERS[task]
    found, warnings = await _summaries(db, rows)
    games, conditions = _games(rows, found)
    questions = questions_of(studies)
    given = await _answers(db, study, questions)
    by_id = {question.id: question for question in questions.values()}
    rated = set()
    for game in games:
        game.answers = given.get(game.participant, {})
        if game.left_out is None:
            _measure(game, summariser)
            for id, answer in game.answers.items():
                if by_id[id].when == "after":
                    game.values.update(by_id[id].values(answer))
                    rated.add(game.episode)
    arms = _arms(games, conditions, rated)
    arrived = await arrivals(db, scope.study, studies) if scope.study and not scope.run else (None, {})
    counted = [game for game in games if game.left_out is None]
    ratings = [measure for q in by_id.values() if q.when == "after" for measure in q.measures()]
    return Dataset(
        scope=scope,
        task=task,
        games=counted,
        left_out=[game for game in games if game.left_out],
        conditions=conditions,
        materials=await _materials(db, counted, summariser),
        measures=[*summariser.measures, *ratings, *CONFOUNDS],
        questions=list(by_id.values()),
        flow=Flow(arms, *arrived),
        studies=studies,
        warnings=warnings,
    )


async def _studies(db: Database, study: str | None) -> dict[int, Study]:
    rows = await db.rows(select(study_versions).filter_by(study=study)) if study else ()
    return {row.version: msgspec.json.decode(row.data, type=Study) for row in rows}


def _task(scope: Scope, rows: Sequence[Episode], studies: Mapping[int, Study]) -> str:
    tasks = sorted({row.task for row in rows} or {study.file.task for study in studies.values()} or {"hunt"})
    if len(tasks) > 1:
        raise UserError(f"the {scope.label} mixes the tasks {' and '.join(tasks)}, which cannot be compared.")
    if tasks[0] not in SUMMARISERS:
        raise UserError(f"this version has no measures for the task {tasks[0]!r}: upgrade give-platform.")
    return str(tasks[0])


async def _summaries(db: Database, rows: Sequence[Episode]) -> tuple[dict[str, Summary], list[str]]:
    found: dict[str, Summary] = {}
    missing: list[tuple[str, str]] = []
    for row in rows:
        if summary := store.current(row.task, row.version, row.data):
            found[row.id] = summary
        elif row.complete:
            missing.append((row.id, row.task))
    failures: dict[str, str] = {}
    for start in range(0, len(missing), _REBUILT_AT_ONCE):
        made = await store.make(db, missing[start : start + _REBUILT_AT_ONCE])
        found |= made.summaries
        failures |= made.failures
    if not failures:
        return found, []
    episode, why = min(failures.items())
    return found, [
        f"The logs of {len(failures)} of the games cannot be summarised (the first, {episode}: {why}). "
        "Only their outcomes and answers count."
    ]


def _games(rows: Sequence[Episode], found: Mapping[str, Summary]) -> tuple[list[Game], dict[str, Condition]]:
    keys = []
    for row in rows:
        summary = found.get(row.id)
        options = tuple(sorted(summary.options.items())) if summary else ()
        condition = Condition(row.system or "none", row.system_version or "", row.player, options)
        material = (row.material, summary.material_hash if summary else "")
        keys.append((condition, material, summary.seed if summary else 0, row.id, row))
    conditions = condition_labels(key[0] for key in keys)
    materials = material_labels(key[1] for key in keys)
    games = [
        Game(
            episode=id,
            participant=row.participation if row.study and row.participation else id,
            condition=conditions[condition],
            material=materials[material],
            outcome=row.outcome,
            left_out=row.outcome if row.outcome == "platform_failed" else None if row.complete else "running",
            summary=found.get(id),
        )
        for condition, material, _, id, row in sorted(keys)
    ]
    return games, {label: condition for condition, label in conditions.items()}


def _measure(game: Game, summariser: Summariser[Any]) -> None:
    success = game.outcome in summariser.successes
    game.values["success"] = float(success)
    if (summary := game.summary) is None:
        return
    for measure in summariser.measures:
        id = measure.id
        if success or measure.population != "successful games":
            if id in summary.values:
                game.values[id] = summary.values[id]
            elif (part := summary.parts.get(id)) and part[1]:
                game.values[id], game.parts[id] = part[0] / part[1], part
    for measure in CONFOUNDS:
        if (value := getattr(summary.confounds, measure.id)) is not None:
            game.values[measure.id] = value


async def _answers(
    db: Database, study: str | None, questions: Mapping[tuple[int, int, str], Question]
) -> dict[str, dict[str, Answer]]:
    person, answer = participations.c, answers.c
    query = select(person.id, person.study_version, answer.step, answer.item, answer.value)
    query = query.join(answers, answer.participation == person.id).where(person.study == study)
    given: defaultdict[str, dict[str, Answer]] = defaultdict(dict)
    for participant, version, step, item, value in await db.rows(query) if study else ():
        if question := questions.get((version, step, item)):
            given[participant][question.id] = _decode_answer(value)
    return given


def _arms(games: Sequence[Game], conditions: Iterable[str], rated: set[str]) -> dict[str, Arm]:
    assigned: dict[str, list[Game]] = {label: [] for label in conditions}
    for game in games:
        assigned[game.condition].append(game)
    return {
        label: Arm(
            left_out=tally(game.left_out for game in own if game.left_out),
            outcomes=tally(game.outcome for game in own if game.outcome and not game.left_out),
            answered=sum(game.episode in rated for game in own),
        )
        for label, own in assigned.items()
    }


async def _materials(db: Database, games: Sequence[Game], summariser: Summariser[Any]) -> dict[str, Any]:
    """Each is read from the first event of one game."""
    examples = {game.material: game.episode for game in games if game.summary}
    return {
        label: summariser.material(msgspec.json.decode(first.data, type=Started))
        for label, episode in sorted(examples.items())
        for first in await read_log(db, episode, upto=1)
    }
