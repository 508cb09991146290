"""The games of a study or a run, ready for statistics. It reads summaries, and not events."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import msgspec
from sqlalchemy import select

from give_analysis.conditions import NO_SYSTEM, Condition
from give_analysis.flow import Arm, Flow, arrivals, tally
from give_analysis.games import Game, add_measures, cluster_by_giver, cluster_by_partners, games_of
from give_analysis.people import Person, read_people
from give_analysis.plan import Plan, Progress, progress_of, read_plan, record_look
from give_analysis.runs import is_paired, settings_of
from give_analysis.scope import Scope
from give_analysis.stored import (
    Episode,
    Episodes,
    read_episodes,
    read_other_results,
    read_pool,
    read_versions,
)
from give_analysis.summaries import Summariser, summariser_of
from give_analysis.summaries.missing import StoredMeasures
from give_core.measures import CONFOUNDS, Measure
from give_plugins.spec import TaskError
from give_schemas.episode import Started
from give_schemas.errors import UserError
from give_schemas.payments import Decision
from give_schemas.questionnaire import Preference
from give_schemas.study import Study
from give_store import decisions as stored_decisions
from give_store import studies as stored_studies
from give_store import tables
from give_store.database import Database
from give_store.episodes import read_log
from give_studies.conditions import names
from give_studies.design import ItemPool
from give_studies.questions import Question, questions_of

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Dataset:
    scope: Scope
    task: str
    games: list[Game]
    """Those that count, in an order that depends on seeds and not on timing."""
    left_out: list[Game]
    conditions: dict[str, Condition]
    materials: dict[str, Any]
    """By label, as the task's summariser gives them. A run of `give task run` has too many to hold."""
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
    pool: ItemPool | None
    """The items that the study's latest version shares out, if its task has any."""
    decisions: list[Decision] = field(default_factory=list)
    """Those by which a researcher left a participant's or a giver's games out."""
    automatic: bool = False
    """Whether these are runs of `give task run`, in which the systems met the same items."""
    other_results: Sequence[Any] = ()
    """What the task's `Design` has stored beside the episodes, such as a model judge's ratings."""

    @property
    def seats(self) -> list[str]:
        """The names of the seats, if the episodes name who holds them."""
        return list(dict.fromkeys(each.seat for c in self.conditions.values() for each in c.seats))

    @property
    def self_play(self) -> bool:
        """Whether each system plays only with itself."""
        return all(condition.self_play for condition in self.conditions.values())

    @property
    def by_person(self) -> list[Game]:
        """List each counted game once for each of its people, with that person's answers."""
        return [each for game in self.games for each in game.by_person]

    @property
    def conditions_each(self) -> int:
        """The most conditions that one person met in counted games."""
        met = {(game.participant, game.condition) for game in self.by_person}
        return max(Counter(person for person, _ in met).values(), default=1)

    @property
    def has_systems(self) -> bool:
        return any(condition.system != NO_SYSTEM or condition.seats for condition in self.conditions.values())

    @property
    def interim(self) -> bool:
        running = any(game.left_out == "running" for game in self.left_out)
        return running or (self.progress is not None and not self.progress.complete)

    def without_exclusions(self) -> "Dataset":
        """Copy the dataset with the games of the excluded put back. Its `flow` is unchanged."""
        back = [replace(game, left_out=None) for game in self.left_out if game.left_out == "excluded"]
        rest = [game for game in self.left_out if game.left_out != "excluded"]
        return replace(self, games=[*self.games, *back], left_out=rest)

    @property
    def simulated(self) -> bool:
        """Whether any of the players is not a person."""
        return any(condition.player != "person" for condition in self.conditions.values())

    @property
    def simulated_players(self) -> list[str]:
        """The names of the programs that stood in for people. An automatic task's own partner is none."""
        conditions = self.conditions.values()
        seated = {each.name for c in conditions for each in c.seats if each.kind == "simulated"}
        usual = {c.player for c in conditions if not (c.seats or self.automatic)} - {"person"}
        return sorted(seated | usual)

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
        Where a game has several people, the participant and the answers are the first one's.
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
    task = await _task(db, scope, episodes.rows, studies)
    summariser = _summariser(task, episodes)
    run = await db.row(select(tables.runs.c.settings).filter_by(id=scope.run or ""))
    automatic = is_paired(task, run.settings if run else "{}")
    games, conditions = games_of(episodes, paired=automatic)
    own_primary = settings_of(run.settings).primary if run and automatic else None
    usual = Plan(own_primary or summariser.measures[0].id) if automatic else Plan()
    questions = {question.id: question for question in questions_of(studies).values()}
    people = await read_people(db, entry.id, scope.mode, studies, episodes) if entry else {}
    plan = (
        await read_plan(db, entry, studies, summariser.measures[0].id, pilot=scope.pilot) if entry else usual
    )
    for game in games:
        if game.left_out is None:
            add_measures(game, summariser)
    _place_by_system(games, conditions, people, {row.id for row in episodes.rows if row.position is None})
    rated = _add_answers(games, people, questions)
    decisions = _exclude(games, people, plan, await stored_decisions.of_study(db, entry.id) if entry else {})
    cluster_by_giver(games)
    cluster_by_partners(games)
    flow, progress = Flow(_arms(games, conditions, rated)), None
    if entry and not scope.run:
        planned = names(studies[max(studies)])
        flow = Flow(
            flow.arms, *await arrivals(db, entry.id, scope.mode, people.values(), planned, plan.exclude)
        )
        progress = progress_of(entry, plan, studies[min(studies)], flow) if plan.frozen else None
    ratings = [measure for q in questions.values() if q.rates for measure in q.measures()]
    played = [game for game in games if game.left_out in (None, "excluded") and not automatic]
    return Dataset(
        scope=scope,
        task=task,
        games=[game for game in games if game.left_out is None],
        left_out=[game for game in games if game.left_out],
        conditions=conditions,
        materials=await _materials(db, played, summariser),
        measures=[*summariser.measures, *ratings, *(() if automatic else CONFOUNDS)],
        questions=list(questions.values()),
        flow=flow,
        studies=studies,
        warnings=episodes.warnings,
        people=people,
        plan=plan,
        progress=progress,
        pool=await read_pool(db, studies[max(studies)]) if studies else None,
        decisions=decisions,
        automatic=automatic,
        other_results=await read_other_results(db, studies[max(studies)])
        if studies and not scope.pilot
        else (),
    )


async def note_look(db: Database, dataset: Dataset, by: str | None) -> None:
    """Record that results are being shown, if they are a launched study's and not yet whole."""
    if dataset.scope.study and dataset.progress and dataset.interim and dataset.games:
        await record_look(db, dataset.scope.study, len(dataset.games), dataset.progress.participants, by)


def _exclude(
    games: Sequence[Game], people: Mapping[str, Person], plan: Plan, decisions: Mapping[str, Decision]
) -> list[Decision]:
    """Leave out each game that has an excluded participant or giver. Returns the decisions that did so."""
    applied: dict[str, Decision] = {}
    for game in (game for game in games if not game.left_out):
        theirs = (id for id in (*game.people.values(), game.giver) if id and id in decisions)
        against = {id: decisions[id] for id in theirs if decisions[id].excludes}
        if against or any(people[id].excluded(plan.exclude) for id in game.people.values() if id in people):
            game.left_out = "excluded"
            applied |= against
    return list(applied.values())


async def _task(db: Database, scope: Scope, rows: Sequence[Episode], studies: Mapping[int, Study]) -> str:
    tasks = sorted({row.task for row in rows} or {study.file.task for study in studies.values()})
    if len(tasks) > 1:
        raise UserError(f"the {scope.label} mixes the tasks {' and '.join(tasks)}, which cannot be compared.")
    if tasks:
        return str(tasks[0])
    tutorials = select(tables.episodes.c.task).where(scope.where()).limit(1)
    if row := await db.row(select(tables.runs.c.task).filter_by(id=scope.run or "")) or await db.row(
        tutorials
    ):
        return str(row.task)
    raise UserError(f"the {scope.label} has no episodes.")


def _summariser(task: str, episodes: Episodes) -> Summariser[Any]:
    try:
        return summariser_of(task)
    except TaskError:
        return StoredMeasures(episodes.summaries.values())


def _place_by_system(
    games: Sequence[Game], conditions: Mapping[str, Condition], people: Mapping[str, Person], ids: set[str]
) -> None:
    """Find the position of episodes that were stored without one, from their person's order of systems."""
    for game in (each for whole in games if whole.episode in ids for each in whole.by_person):
        person, system = people.get(game.participant), conditions[game.condition].system
        if person and system in person.systems:
            game.position = person.systems.index(system)


def _add_answers(
    games: Sequence[Game], people: Mapping[str, Person], questions: Mapping[str, Question]
) -> set[str]:
    """Returns the episodes that were rated."""
    rated = set()
    met: dict[str, list[Game]] = {}
    for game in (each for whole in games for each in whole.by_person):
        if person := people.get(game.participant):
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
    """Load the games' materials, each from the first event of one game."""
    examples = {game.material: game.episode for game in games if game.summary}
    return {
        label: summariser.material(msgspec.json.decode(first.data, type=Started))
        for label, episode in sorted(examples.items())
        for first in await read_log(db, episode, upto=1)
    }
