"""From a dataset to a report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import msgspec
from sqlalchemy import select

from give_analysis.conditions import Condition
from give_analysis.custom import CustomMeasure, with_measures
from give_analysis.dataset import Dataset, load_dataset, note_look
from give_analysis.flow import Arm
from give_analysis.plan import Look, read_looks
from give_analysis.report import design, methods, open_answers, parsing, participants, prediction, verdict
from give_analysis.report.analysis import Analysis, sample_sizes
from give_analysis.report.model import Nouns, Report, Request, Run, System, Unparsed
from give_analysis.report.picks import pick_episodes, pick_items, read_samples
from give_analysis.report.task import TaskReport
from give_analysis.report.wording import count, is_share
from give_analysis.runs import input_of
from give_analysis.scope import Scope, find_scope
from give_analysis.statistics import detectable_difference
from give_core.measures import Measure
from give_plugins.registry import task_spec
from give_plugins.spec import TaskError
from give_schemas.errors import UserError
from give_schemas.study import StudyFile
from give_store.database import Database
from give_store.tables import runs
from give_studies.casts import cast_name, casts
from give_studies.primary import primary_choices


async def study_report(db: Database, study: str, *, pilot: bool = False, by: str | None = None) -> Report:
    """`by` is the account that looks."""
    return await make_report(db, await find_scope(db, study, pilot=pilot), by=by)


async def make_report(
    db: Database,
    scope: Scope,
    request: Request | None = None,
    by: str | None = None,
    *,
    measures: Sequence[CustomMeasure] = (),
) -> Report:
    """`measures` are the researcher's own, which join the task's."""
    dataset, run = await load(db, scope)
    if measures and not _task_report(dataset).compares:
        raise UserError(
            f"a report of the {dataset.task} task compares no episodes, so it takes no --measures."
        )
    dataset = await with_measures(db, dataset, measures)
    report = build(dataset, run, request, await looks_before(db, dataset))
    if dataset.automatic:
        report.samples = await read_samples(db, report.replays)
    report.predictions = await prediction.predictions(db, dataset)
    await note_look(db, dataset, by)
    return report


async def load(db: Database, scope: Scope) -> tuple[Dataset, Run | None]:
    """The reading that a report needs. `build` does the slow part."""
    dataset = await load_dataset(db, scope)
    if (row := await db.row(select(runs).filter_by(id=scope.run or ""))) is None:
        return dataset, None
    if dataset.automatic:
        rows = await db.rows(select(runs).where(runs.c.id.in_(scope.runs)).order_by(runs.c.created_at))
        inputs = (f"{input_of(each.task, each.settings)} (seed {each.seed})" for each in rows)
        finished = all(each.finished_at is not None for each in rows)
        return dataset, Run(row.seed, finished, None, None, tuple(dict.fromkeys(inputs)))
    notes = msgspec.json.decode(row.notes)
    unparsed = msgspec.convert(notes.get("unparsed"), list[Unparsed] | None)
    clock = msgspec.json.decode(row.settings).get("clock")
    return dataset, Run(
        row.seed,
        row.finished_at is not None,
        clock,
        unparsed,
        (),
        notes.get("unparsed_totals", {}),
        notes.get("stuck", {}),
    )


async def looks_before(db: Database, dataset: Dataset) -> list[Look]:
    """The looks at other data than these."""
    if not (dataset.scope.study and dataset.progress):
        return []
    now = len(dataset.games), dataset.progress.participants
    looks = await read_looks(db, dataset.scope.study)
    return [look for look in looks if not dataset.interim or (look.episodes, look.participants) != now]


def build(
    dataset: Dataset, run: Run | None = None, request: Request | None = None, looks: Sequence[Look] = ()
) -> Report:
    request, planned = request or Request(), dataset.plan.primary
    if request.measure not in (None, planned):
        dataset = replace(dataset, plan=replace(dataset.plan, primary=request.measure or "", frozen=False))
    task = _task_report(dataset)
    primary = _primary(dataset, request, task)
    systems = _systems(dataset) if task.compares else {}
    analysis = Analysis(dataset, task, list(systems))
    factors = analysis.factors(request.by)
    request = replace(request, by=tuple(factors[: len(set(request.by))]))
    observed = dataset.census.measures if task.compares else set()
    main = analysis.compare(primary) if task.compares else None
    results = {
        m.id: analysis.result(m, main if main and m is primary else analysis.compare(m), primary=m is primary)
        for m in dataset.measures
        if m.id in observed
    }
    breakdowns = [analysis.breakdown(primary, factor) for factor in factors if primary.id in observed]
    details, sections = task.findings(dataset)
    # A task whose episodes are all about the same thing names that after itself.
    materials = sorted(dataset.census.materials - {dataset.task})
    untitled = "Simulation results" if dataset.simulated else "Results"
    # The formulae for sample sizes are about people, and not items.
    each = dataset.conditions_each
    unpaired = None if dataset.automatic else main
    if dataset.automatic:
        untitled, picks = f"Results of the {dataset.task} task", pick_items(dataset, primary, task.nouns)
    else:
        picks = pick_episodes(dataset, task) if task.compares else []
    answered = Counter(game.participant for game in (dataset.games if dataset.automatic else ()))
    report = Report(
        title=dataset.studies[max(dataset.studies)].file.title if dataset.studies else untitled,
        subtitle=_subtitle(dataset, task.nouns, len(systems), len(materials)),
        study=dataset.scope.study,
        run=dataset.scope.run,
        task=dataset.task,
        nouns=task.nouns,
        simulated=dataset.simulated,
        interim=dataset.interim or (run is not None and not run.finished),
        plan=dataset.plan,
        primary_measure=analysis.worded(primary),
        request=request,
        games=len(dataset.games),
        materials=[] if dataset.automatic else materials,
        systems=systems,
        measures=results,
        arrivals=dataset.flow.arrivals,
        unassigned=dataset.flow.unassigned,
        breakdowns=[parts for parts in breakdowns if parts.groups],
        sample_sizes=sample_sizes(primary, unpaired, request.differences, each) if unpaired else [],
        detectable_difference=detectable_difference(unpaired, each=each).difference if unpaired else None,
        replays=picks,
        unparsed=run.unparsed if run else None,
        pilot=dataset.scope.pilot,
        planned_measure=planned,
        progress=dataset.progress,
        looks=list(looks),
        conditions=dataset.flow.conditions,
        screening=participants.count_screening(dataset),
        versions=participants.count_versions(dataset),
        other_answers=[*participants.other_answers(dataset), *open_answers.before_task(dataset)],
        runs=dataset.scope.runs,
        automatic=dataset.automatic,
        unshared=sum(n < len(systems) for n in answered.values()),
        partner=task.mark,
        effects=analysis.effects(primary, [m for m in dataset.measures if m.id in observed])
        if results
        else {},
        details=details,
        task_sections=sections,
        task_answers=task.open_answers(details),
        simulated_players=dataset.simulated_players,
        has_people=any(condition.has_people for condition in dataset.conditions.values()),
    )
    parsing.add_shares(report, dataset, run)
    report.headline = verdict.headline(report) if task.compares else task.headline(dataset, primary.id)
    report.headline = list(parsing.headline(report, report.headline))
    report.headline += design.headline(report)
    if any(game.left_out == "excluded" for game in dataset.left_out):
        report.headline.append(_put_back(report, dataset.without_exclusions(), task, primary))
    report.cautions = [*verdict.cautions(report), *task.cautions(details), *dataset.warnings]
    report.methods = methods.describe(report, dataset, run, task.design(dataset))
    return report


def _task_report(dataset: Dataset) -> TaskReport:
    """Load the task's part of the report. A task that is not installed gets the common parts alone."""
    try:
        spec = task_spec(dataset.task)
    except TaskError:
        task = TaskReport()  # The dataset has the warning.
    else:
        task = spec.make("report", TaskReport)
    if any(len(each.named) > 1 for each in dataset.conditions.values()) and not dataset.self_play:
        task.nouns = replace(task.nouns, system="condition")
    return task


def _put_back(report: Report, everybody: Dataset, task: TaskReport, primary: Measure) -> str:
    """Adds the primary result without exclusions to the report, and words it."""
    if task.compares:
        analysis = Analysis(everybody, task, list(report.systems))
        result = report.without_exclusions = analysis.result(primary, analysis.compare(primary), primary=True)
        measures = {primary.id: result} if result.estimates else {}
        finding = verdict.headline(replace(report, measures=measures))
    else:
        finding = task.headline(everybody, primary.id)
    if everybody.decisions:
        left_out = count(len(everybody.games) - report.games, report.nouns.episode)
        result_then = " ".join(finding[:2])
        return f"Exclusions leave out {left_out}, not all as planned. Without exclusions: {result_then}"
    excluded = count(report.excluded, "flagged participant")
    return f"The plan excludes {excluded}. With them: {' '.join(finding[:2])}"


def _subtitle(dataset: Dataset, nouns: Nouns, systems: int, materials: int) -> str:
    label = dataset.scope.label
    sizes = {nouns.episode: len(dataset.games), nouns.system: systems, nouns.material: materials}
    people = dataset.census.people
    if people != len(dataset.games) and not dataset.automatic:
        sizes = {"participant": people} | sizes
    parts = [count(n, noun) for noun, n in sizes.items() if n or noun == nouns.episode]
    return " · ".join([label[:1].upper() + label[1:], *parts])


def _primary(dataset: Dataset, request: Request, task: TaskReport) -> Measure:
    choices = dataset.measures
    if not task.compares and dataset.studies:
        choices = [measure for study in dataset.studies.values() for measure in primary_choices(study)]
    measure = next((measure for measure in choices if measure.id == dataset.plan.primary), None)
    if measure is None:
        known = ", ".join(dict.fromkeys(measure.id for measure in choices))
        raise UserError(f"there is no measure {dataset.plan.primary!r}. Choose from {known}.")
    if dataset.automatic and request.differences:
        raise UserError("--difference plans a study's size, and does not apply to an automatic task.")
    for difference in request.differences:
        if not 1e-6 <= difference < (1 if is_share(measure) else 1e12):
            rule = "between 0 and 1, such as 0.1 for ten points" if is_share(measure) else "above 0"
            raise UserError(f"a difference in {measure.id} must be {rule}, and not {difference:g}.")
    return measure


def _planned_labels(file: StudyFile, system: str) -> list[str]:
    """Name the conditions that a system will have once it has played, such as `person + rows`."""
    try:
        spec = task_spec(file.task)
    except TaskError:
        return [system]
    return [cast_name(cast, spec) for cast in casts(file, spec.seats) if system in cast.values()] or [system]


def _systems(dataset: Dataset) -> dict[str, System]:
    """A study's systems are listed even if nobody has been assigned to them yet."""
    conditions = dict(dataset.conditions)
    met = {name for condition in conditions.values() for name, _ in condition.programs}
    if dataset.studies and not dataset.scope.run:
        file = dataset.studies[max(dataset.studies)].file
        for name in (name for name in file.system_names if name not in met):
            conditions |= dict.fromkeys(_planned_labels(file, name), Condition(name, "", ""))
    systems = {}
    for label, condition in conditions.items():
        arm = dataset.flow.arms.get(label, Arm({}, {}, 0))
        games, successes = dataset.census.games[label], dataset.census.successes[label]
        devices = dataset.census.devices[label]
        systems[label] = System(
            system=condition.system,
            version=condition.version,
            player=condition.player,
            games=games,
            successes=successes,
            success_rate=successes / games if games else None,
            assigned=arm.assigned,
            left_out=arm.left_out,
            outcomes=arm.outcomes,
            answered=arm.answered,
            devices=dict(sorted(devices.items())),
            seats={holder.seat: holder.label for holder in condition.seats},
        )
    return systems
