"""The games of a study or a run, ready for statistics. It reads summaries, and not events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

import msgspec
from sqlalchemy import select

from give_analysis.answering import add_answers
from give_analysis.census import Census
from give_analysis.conditions import NO_SYSTEM, Condition
from give_analysis.drafts import Draft, Drafts
from give_analysis.flow import Arm, Flow, arrivals, tally
from give_analysis.games import Clusters, Game, Games, add_measures, shelved
from give_analysis.people import Person, shelve_people
from give_analysis.plan import Plan, Progress, progress_of, read_plan, record_look
from give_analysis.runs import is_paired, settings_of
from give_analysis.scope import Scope
from give_analysis.shelf import Shelf
from give_analysis.stored import (
    pages_of,
    read_episodes,
    read_other_results,
    read_pool,
    read_versions,
    warnings_about,
)
from give_analysis.summaries import Summariser, summariser_of
from give_analysis.summaries.missing import StoredMeasures
from give_core.measures import CONFOUNDS, Measure
from give_plugins.spec import TaskError
from give_schemas.episode import Started
from give_schemas.errors import UserError
from give_schemas.payments import Decision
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
    games: Games
    """Those that count, in an order that depends on seeds and not on timing. Do not change them."""
    left_out: Games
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
    people: Mapping[str, Person]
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
    def by_person(self) -> Iterator[Game]:
        """Go through each counted game once for each of its people, with that person's answers."""
        return (each for game in self.games for each in game.by_person)

    @property
    def by_episode(self) -> Mapping[str, Game]:
        """The games that count and those that are left out, which share a shelf."""
        return self.games.shelf

    def counted_people(self) -> Iterator[Person]:
        """Go through the participants who have a counted game, once each."""
        seen: set[str] = set()
        for game in self.by_person:
            if game.participant not in seen and (person := self.people.get(game.participant)):
                if len(person.episodes) != 1:
                    seen.add(person.id)
                yield person

    @cached_property
    def census(self) -> Census:
        return Census.of(self.games)

    @property
    def conditions_each(self) -> int:
        """The most conditions that one person met in counted games."""
        return self.census.conditions_each

    @property
    def has_systems(self) -> bool:
        return any(condition.system != NO_SYSTEM or condition.seats for condition in self.conditions.values())

    @property
    def interim(self) -> bool:
        running = any("running" in arm.left_out for arm in self.flow.arms.values())
        return running or (self.progress is not None and not self.progress.complete)

    def without_exclusions(self) -> "Dataset":
        """Copy the dataset with the games of the excluded put back. Its `flow` is unchanged."""
        back = (replace(game, left_out=None) for game in self.left_out if game.left_out == "excluded")
        rest = (game for game in self.left_out if game.left_out != "excluded")
        games = shelved(chain(self.games, back, rest))
        counted = len(self.games) + sum(game.left_out == "excluded" for game in self.left_out)
        return replace(self, games=games[:counted], left_out=games[counted:])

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

        games = list(self.games)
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
    evaluated = scope.where() & (tables.episodes.c.purpose == "evaluation")
    kinds = await db.rows(select(tables.episodes.c.task, tables.episodes.c.study).where(evaluated).distinct())
    study = scope.study or next((row.study for row in kinds if row.study), None)
    entry = await stored_studies.get(db, study) if study else None
    studies = await read_versions(db, entry.id, scope.mode) if entry else {}
    task = await _task(db, scope, {row.task for row in kinds}, studies)
    run = await db.row(select(tables.runs.c.settings).filter_by(id=scope.run or ""))
    automatic = is_paired(task, run.settings if run else "{}")
    drafts, failures = Drafts(paired=automatic), dict[str, str]()
    async for ids in pages_of(db, select(tables.episodes.c.id).where(evaluated).order_by("id")):
        page = await read_episodes(db, tables.episodes.c.id.in_(ids))
        drafts.add(page)
        failures |= page.failures
    summariser = _summariser(task, drafts)
    own_primary = settings_of(run.settings).primary if run and automatic else None
    usual = Plan(own_primary or summariser.measures[0].id) if automatic else Plan()
    questions = {question.id: question for question in questions_of(studies).values()}
    people = Shelf(Person)
    if entry:
        people = await shelve_people(db, entry.id, scope.mode, studies, drafts.by_episode)
    plan = (
        await read_plan(db, entry, studies, summariser.measures[0].id, pilot=scope.pilot) if entry else usual
    )
    decisions = await stored_decisions.of_study(db, entry.id) if entry else {}
    clusters, arms, applied = Clusters(), _Arms(), dict[str, Decision]()
    examples: dict[str, str] = {}

    def finished(draft: Draft) -> Game:
        game = draft.game
        if game.left_out is None:
            add_measures(game, summariser)
            if game.summary and not automatic:
                examples[game.material] = game.episode
        own = {id: person for id in game.people.values() if (person := people.get(id))}
        rated = add_answers(draft, own, questions, drafts.by_episode)
        applied.update(_exclude(game, own, plan, decisions))
        clusters.note(game)
        arms.note(game, rated=rated)
        return game

    games = clusters.applied(shelved(map(finished, drafts.in_order())))
    kept = games.grouped(lambda game: game.left_out is None)
    flow, progress = Flow(arms.of(drafts.conditions)), None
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
        games=kept.get(True, games[:0]),
        left_out=kept.get(False, games[:0]),
        conditions=drafts.conditions,
        materials=await _materials(db, examples, summariser),
        measures=[*summariser.measures, *ratings, *(() if automatic else CONFOUNDS)],
        questions=list(questions.values()),
        flow=flow,
        studies=studies,
        warnings=warnings_about(task, failures) if kinds else [],
        people=people,
        plan=plan,
        progress=progress,
        pool=await read_pool(db, studies[max(studies)]) if studies else None,
        decisions=list(applied.values()),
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
    game: Game, people: Mapping[str, Person], plan: Plan, decisions: Mapping[str, Decision]
) -> dict[str, Decision]:
    """Leave out a game that has an excluded participant or giver. Returns the decisions that did so."""
    if game.left_out:
        return {}
    theirs = (id for id in (*game.people.values(), game.giver) if id and id in decisions)
    against = {id: decisions[id] for id in theirs if decisions[id].excludes}
    if against or any(person.excluded(plan.exclude) for person in people.values()):
        game.left_out = "excluded"
    return against


async def _task(db: Database, scope: Scope, played: set[str], studies: Mapping[int, Study]) -> str:
    tasks = sorted(played or {study.file.task for study in studies.values()})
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


def _summariser(task: str, drafts: Drafts) -> Summariser[Any]:
    try:
        return summariser_of(task)
    except TaskError:
        return StoredMeasures(filter(None, (each.game.summary for each in drafts.by_episode.values())))


class _Arms:
    """Counts what became of each condition's games."""

    def __init__(self) -> None:
        self._left_out: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._answered = Counter[str]()

    def note(self, game: Game, *, rated: bool) -> None:
        if game.left_out:
            self._left_out[game.condition][game.left_out] += 1
        elif game.outcome:
            self._outcomes[game.condition][game.outcome] += 1
            self._answered[game.condition] += rated

    def of(self, labels: Iterable[str]) -> dict[str, Arm]:
        return {
            each: Arm(
                left_out=tally(self._left_out[each]),
                outcomes=tally(self._outcomes[each]),
                answered=self._answered[each],
            )
            for each in labels
        }


async def _materials(
    db: Database, examples: Mapping[str, str], summariser: Summariser[Any]
) -> dict[str, Any]:
    """Load each material from the first event of one of its episodes."""
    return {
        label: summariser.material(msgspec.json.decode(first.data, type=Started))
        for label, episode in sorted(examples.items())
        for first in await read_log(db, episode, upto=1)
    }
