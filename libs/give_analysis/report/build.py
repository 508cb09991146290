"""From a dataset to a report."""

from collections import Counter
from dataclasses import replace

import msgspec
from sqlalchemy import select

from give_analysis.conditions import Condition
from give_analysis.dataset import Dataset, load_dataset
from give_analysis.flow import Arm
from give_analysis.measures import Measure
from give_analysis.report import methods, verdict
from give_analysis.report.analysis import Analysis, sample_sizes
from give_analysis.report.model import Plan, Report, Request, Run, System, Unparsed
from give_analysis.report.picks import pick_episodes
from give_analysis.report.tasks import TASK_REPORTS, TaskReport
from give_analysis.report.wording import count, is_share
from give_analysis.scope import Scope
from give_analysis.statistics import detectable_difference
from give_runtime.db.database import Database
from give_runtime.db.tables import runs
from give_schemas.errors import UserError


async def load(db: Database, scope: Scope) -> tuple[Dataset, Run | None]:
    """All the reading that a report needs. `build` does the slow part, and suits a thread."""
    dataset = await load_dataset(db, scope)
    if (row := await db.row(select(runs).filter_by(id=scope.run or ""))) is None:
        return dataset, None
    unparsed = msgspec.convert(msgspec.json.decode(row.notes).get("unparsed"), list[Unparsed] | None)
    clock = msgspec.json.decode(row.settings).get("clock")
    return dataset, Run(row.seed, row.finished_at is not None, clock, unparsed)


def build(
    dataset: Dataset, run: Run | None = None, request: Request | None = None, plan: Plan | None = None
) -> Report:
    request, plan = request or Request(), plan or Plan()
    task = TASK_REPORTS.get(dataset.task, TaskReport())
    primary = _primary(dataset, plan, request)
    systems = _systems(dataset)
    analysis = Analysis(dataset, task.nouns, list(systems))
    factors = analysis.factors(request.by)
    request = replace(request, by=tuple(factors[: len(set(request.by))]))
    main = analysis.compare(primary)
    observed = {id for game in dataset.games for id in game.values}
    results = {
        m.id: analysis.result(m, main if m is primary else analysis.compare(m), primary=m is primary)
        for m in dataset.measures
        if m.id in observed
    }
    breakdowns = [analysis.breakdown(primary, factor) for factor in factors if primary.id in observed]
    details, sections = task.findings(dataset)
    running = any(game.left_out == "running" for game in dataset.left_out)
    games, worlds = len(dataset.games), sorted({game.material for game in dataset.games})
    sizes = (
        count(games, task.nouns.episode),
        count(len(systems), "system"),
        count(len(worlds), task.nouns.material),
    )
    label = dataset.scope.label
    untitled = "Simulation results" if dataset.simulated else "Results"
    report = Report(
        title=dataset.studies[max(dataset.studies)].file.title if dataset.studies else untitled,
        subtitle=" · ".join([label[:1].upper() + label[1:], *sizes]),
        study=dataset.scope.study,
        run=dataset.scope.run,
        task=dataset.task,
        nouns=task.nouns,
        simulated=dataset.simulated,
        interim=running or games < (plan.episodes or 0) or (run is not None and not run.finished),
        plan=plan,
        primary_measure=primary,
        request=request,
        games=games,
        materials=worlds,
        systems=systems,
        measures=results,
        arrivals=dataset.flow.arrivals,
        unassigned=dataset.flow.unassigned,
        breakdowns=[parts for parts in breakdowns if parts.groups],
        sample_sizes=sample_sizes(primary, main, request.differences),
        detectable_difference=detectable_difference(main).difference,
        replays=pick_episodes(dataset),
        unparsed=run.unparsed if run else None,
        details=details,
        task_sections=sections,
    )
    report.headline = verdict.headline(report)
    report.cautions = [*verdict.cautions(report), *dataset.warnings]
    report.methods = methods.describe(report, dataset, run)
    return report


def _primary(dataset: Dataset, plan: Plan, request: Request) -> Measure:
    measure = next((measure for measure in dataset.measures if measure.id == plan.primary), None)
    if measure is None:
        known = ", ".join(measure.id for measure in dataset.measures)
        raise UserError(f"there is no measure {plan.primary!r}. Choose from {known}.")
    for difference in request.differences:
        if not 1e-6 <= difference < (1 if is_share(measure) else 1e12):
            rule = "between 0 and 1, such as 0.1 for ten points" if is_share(measure) else "above 0"
            raise UserError(f"a difference in {measure.id} must be {rule}, and not {difference:g}.")
    return measure


def _systems(dataset: Dataset) -> dict[str, System]:
    """A study's systems are listed even if nobody has been assigned to them yet."""
    conditions = dict(dataset.conditions)
    met = {condition.system for condition in conditions.values()}
    if dataset.studies and not dataset.scope.run:
        named = dataset.studies[max(dataset.studies)].file.systems
        conditions |= {name: Condition(name, "", "") for name in named if name not in met}
    systems = {}
    for label, condition in conditions.items():
        arm = dataset.flow.arms.get(label, Arm({}, {}, 0))
        own = [game for game in dataset.games if game.condition == label]
        successes = round(sum(game.values["success"] for game in own))
        devices = Counter(device for game in own if game.summary and (device := game.summary.confounds.input))
        systems[label] = System(
            system=condition.system,
            version=condition.version,
            player=condition.player,
            games=len(own),
            successes=successes,
            success_rate=successes / len(own) if own else None,
            assigned=arm.assigned,
            left_out=arm.left_out,
            outcomes=arm.outcomes,
            answered=arm.answered,
            devices=dict(sorted(devices.items())),
        )
    return systems
