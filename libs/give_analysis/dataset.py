"""The games of a study or a run, ready for statistics. It reads summaries, and not events."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import msgspec

from give_analysis.conditions import Condition, condition_labels, material_labels
from give_analysis.flow import Arm, Flow, arrivals, tally
from give_analysis.measures import CONFOUNDS, Measure
from give_analysis.people import Person, read_people
from give_analysis.plan import Plan, Progress, plan_of, progress_of, record_look
from give_analysis.questions import Question, questions_of
from give_analysis.scope import Scope
from give_analysis.stored import Episode, read_episodes, read_uploads, read_versions
from give_analysis.summaries import SUMMARISERS, Summariser, Summary
from give_runtime.conditions import names
from give_runtime.db import studies as stored_studies
from give_runtime.db.database import Database
from give_runtime.db.episodes import read_log
from give_schemas.episode import Started
from give_schemas.errors import UserError
from give_schemas.hunt import Answer
from give_schemas.questionnaire import Preference
from give_schemas.study import Study

if TYPE_CHECKING:
    import pandas as pd

NO_SYSTEM = "none"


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
    """`running`, `platform_failed` or `excluded`, or None if it counts."""
    summary: Summary | None
    """None while it runs, or if its log cannot be summarised. Only `success` is known then."""
    values: dict[str, float] = field(default_factory=dict)
    """By measure, for just those measures to whose population it belongs."""
    parts: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The numerator and denominator of each proportion in `values`."""
    answers: dict[str, Answer] = field(default_factory=dict)
    """By question, from before and after."""
    study_version: int | None = None
    position: int = 0
    """Its place among its participant's episodes."""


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
    people: dict[str, Person]
    """By participation. A run has none."""
    plan: Plan
    progress: Progress | None
    """None unless it is a launched study's own sample."""
    uploads: dict[str, str]
    """The JSON of a rating study's items, by digest."""

    @property
    def has_systems(self) -> bool:
        return any(condition.system != NO_SYSTEM for condition in self.conditions.values())

    @property
    def interim(self) -> bool:
        running = any(game.left_out == "running" for game in self.left_out)
        return running or (self.progress is not None and not self.progress.complete)

    def without_exclusions(self) -> "Dataset":
        """With the games of the excluded put back. Its `flow` is unchanged."""
        back = [replace(game, left_out=None) for game in self.left_out if game.left_out == "excluded"]
        rest = [game for game in self.left_out if game.left_out != "excluded"]
        return replace(self, games=[*self.games, *back], left_out=rest)

    @property
    def simulated(self) -> bool:
        """Whether any of the players is not a person."""
        return any(condition.player != "person" for condition in self.conditions.values())

    @property
    def demographics(self) -> list[Question]:
        return [
            question
            for question in self.questions
            if question.when == "before" and not question.item.expected
        ]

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
    episodes = await read_episodes(db, scope.where())
    study = scope.study or next((row.study for row in episodes.rows if row.study), None)
    entry = await stored_studies.get(db, study) if study else None
    studies = await read_versions(db, entry.id, scope.mode) if entry else {}
    task = _task(scope, episodes.rows, studies)
    summariser = SUMMARISERS[task]
    games, conditions = _games(episodes.rows, episodes.summaries)
    questions = {question.id: question for question in questions_of(studies).values()}
    people = await read_people(db, entry.id, scope.mode, studies, episodes) if entry else {}
    uploads = await read_uploads(db, studies)
    plan = plan_of(entry, studies, uploads, pilot=scope.pilot) if entry else Plan()
    for game in games:
        if game.left_out is None:
            _measure(game, summariser)
    rated = _add_answers(games, conditions, people, questions)
    for game in games:
        if not game.left_out and (who := people.get(game.participant)) and set(who.flags) & set(plan.exclude):
            game.left_out = "excluded"
    flow, progress = Flow(_arms(games, conditions, rated)), None
    if entry and not scope.run:
        planned = names(studies[max(studies)])
        flow = Flow(
            flow.arms, *await arrivals(db, entry.id, scope.mode, people.values(), planned, plan.exclude)
        )
        progress = progress_of(entry, plan, studies[min(studies)], flow) if plan.frozen else None
    ratings = [measure for q in questions.values() if q.rates for measure in q.measures()]
    return Dataset(
        scope=scope,
        task=task,
        games=[game for game in games if game.left_out is None],
        left_out=[game for game in games if game.left_out],
        conditions=conditions,
        materials=await _materials(db, [g for g in games if g.left_out in (None, "excluded")], summariser),
        measures=[*summariser.measures, *ratings, *CONFOUNDS],
        questions=list(questions.values()),
        flow=flow,
        studies=studies,
        warnings=episodes.warnings,
        people=people,
        plan=plan,
        progress=progress,
        uploads=uploads,
    )


async def note_look(db: Database, dataset: Dataset, by: str | None) -> None:
    """Record that results are being shown, if they are a launched study's and not yet whole."""
    if dataset.scope.study and dataset.progress and dataset.interim and dataset.games:
        await record_look(db, dataset.scope.study, len(dataset.games), dataset.progress.participants, by)


def _task(scope: Scope, rows: Sequence[Episode], studies: Mapping[int, Study]) -> str:
    tasks = sorted({row.task for row in rows} or {study.file.task for study in studies.values()} or {"hunt"})
    if len(tasks) > 1:
        raise UserError(f"the {scope.label} mixes the tasks {' and '.join(tasks)}, which cannot be compared.")
    if tasks[0] not in SUMMARISERS:
        raise UserError(f"this version has no measures for the task {tasks[0]!r}: upgrade give-platform.")
    return str(tasks[0])


def _games(rows: Sequence[Episode], found: Mapping[str, Summary]) -> tuple[list[Game], dict[str, Condition]]:
    keys = []
    for row in rows:
        summary = found.get(row.id)
        options = tuple(sorted(summary.options.items())) if summary else ()
        condition = Condition(row.system or NO_SYSTEM, row.system_version or "", row.player, options)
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
            study_version=row.study_version,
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


def _add_answers(
    games: Sequence[Game],
    conditions: Mapping[str, Condition],
    people: Mapping[str, Person],
    questions: Mapping[str, Question],
) -> set[str]:
    """Returns the episodes that were rated."""
    rated = set()
    met: dict[str, list[Game]] = {}
    for game in games:
        if person := people.get(game.participant):
            system = conditions[game.condition].system
            game.position = person.systems.index(system) if system in person.systems else 0
            game.answers = person.answers | person.ratings.get(game.episode, {})
            if game.left_out is None:
                met.setdefault(person.id, []).append(game)
    for own in met.values():
        letters = {game.episode: chr(ord("A") + game.position) for game in own}
        for game, id, answer in ((each, *given) for each in own for given in each.answers.items()):
            if not (question := questions[id]).rates:
                continue
            rated.add(game.episode)
            if not isinstance(question.item, Preference):
                game.values.update(question.values(answer))
            # A system that never got its chance can neither lose nor win.
            elif len(own) > 1 and answer in ("tie", *letters.values()):
                game.values[id] = float(answer == letters[game.episode])
    return rated


def _arms(games: Sequence[Game], conditions: Iterable[str], rated: set[str]) -> dict[str, Arm]:
    assigned: dict[str, list[Game]] = {label: [] for label in conditions}
    for game in games:
        assigned[game.condition].append(game)
    return {
        label: Arm(
            left_out=tally(game.left_out for game in own if game.left_out),
            outcomes=tally(game.outcome for game in own if game.outcome and not game.left_out),
            answered=sum(game.episode in rated for game in own if not game.left_out),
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
