"""What a rehearsal shows: the balance, the duration, the cost and a specimen report."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pkgutil import resolve_name
from statistics import median

from give.tasks import System
from give_analysis.payments import Payment, load_payments
from give_analysis.report.build import study_report
from give_analysis.report.model import Report
from give_cli.rehearsal.run import rehearsed
from give_plugins.registry import task_spec
from give_schemas.errors import UserError
from give_schemas.rehearsal import Balance, Cost, Minutes, Rehearsal, RehearsalOptions
from give_schemas.study import Study
from give_store.database import Database
from give_store.tables import episodes
from give_studies import conditions

SPECIMEN = (
    "This is a specimen from a rehearsal. Every participant was simulated, and answered the questions by "
    "chance. It shows the form of the report, and predicts no result."
)


async def rehearse(
    study: Study,
    options: RehearsalOptions,
    own: Mapping[str, type[System]] | None = None,
    on_person: Callable[[], None] = lambda: None,
) -> tuple[Rehearsal, Report]:
    """Rehearse a study. `own` has the classes of systems that are not the task's baselines."""
    systems, stand_ins = _cast(study, own or {})
    async with rehearsed(study, systems, options, on_person) as (db, people):
        payments = await load_payments(db, study.file.id)
        report = await _specimen(db, study, stand_ins)
        played = await db.rows(episodes.select().filter_by(purpose="evaluation"))
    stored = [each.person for each in payments]
    finishers = {each.id for each in stored if each.exit == "completed"}
    times = [sum(each.seconds.values()) / 60 for each in people if each.id in finishers]
    minutes = Minutes(*(round(pick(times), 1) for pick in (median, min, max))) if times else None
    assigned = Counter(each.condition for each in stored)
    completed = Counter(each.condition for each in stored if each.status == "completed")
    rate = study.file.recruitment.hourly_rate if options.hourly_rate is None else options.hourly_rate
    return Rehearsal(
        study=study.file.id,
        participants=options.participants,
        seed=options.seed,
        exits=_tally(each.exit or "unfinished" for each in stored),
        orders=_tally(",".join(each.met) for each in people if each.id in finishers and each.met),
        conditions={name: Balance(assigned[name], completed[name]) for name in conditions.names(study)},
        outcomes=_tally(row.outcome for row in played),
        minutes=minutes,
        cost=_cost(payments, minutes, rate),
        stand_ins=stand_ins,
        notes=[*_stand_in_notes(stand_ins), *_notes(study, rate)],
        headline=report.headline,
    ), report


def _tally(names: Iterator[str]) -> dict[str, int]:
    return dict(sorted(Counter(names).items()))


def _cast(study: Study, own: Mapping[str, type[System]]) -> tuple[dict[str, type[System]], dict[str, str]]:
    """Find a class for each of the study's systems, and name the baselines that stand in."""
    file, spec = study.file, task_spec(study.file.task)
    if unknown := own.keys() - set(file.system_names):
        raise UserError(f"the study has no system {min(unknown)!r}. It has: {', '.join(file.system_names)}")
    known, systems, stand_ins = {**spec.baselines, **spec.players}, dict(own), {}
    for entry, name in zip(file.all_systems, file.system_names, strict=True):
        if name in own:
            continue
        if not (isinstance(entry, str) and name in known):
            if not spec.baselines:
                raise UserError(
                    f"the task {spec.name} has no baseline that could stand in for {name}. "
                    f"Give its class: give study rehearse FILE --system {name}=file.py:Class"
                )
            stand_ins[name] = next(iter(spec.baselines))
        systems[name] = resolve_name(known[stand_ins.get(name, name)])
    for name, kind in systems.items():
        if kind.task != spec.name:
            raise UserError(f"{name} is a system for the task {kind.task}, not {spec.name}")
        kind.prepare()
    return systems, stand_ins


def _cost(payments: list[Payment], minutes: Minutes | None, rate: float) -> Cost:
    reward = round(rate * minutes.median / 60, 2) if minutes else 0
    approved = sum(each.approve for each in payments)
    bonuses = float(sum(each.bonus for each in payments))
    waiting = round(sum(each.owed_seconds for each in payments) * rate / 3600, 2)
    return Cost(rate, reward, approved, bonuses, waiting, round(approved * reward + bonuses + waiting, 2))


def _stand_in_notes(stand_ins: Mapping[str, str]) -> list[str]:
    return [f"The baseline {baseline} stood in for {name}." for name, baseline in stand_ins.items()]


def _notes(study: Study, rate: float) -> Iterator[str]:
    if study.file.language != "en" and study.file.systems:
        yield "The episodes were played in English, since the simulated players read no other language."
    if not rate:
        yield "The study has no `recruitment.hourly_rate`, so the cost leaves out people's time."
    yield "The times come from programs. People usually take longer: time a pilot before you set the pay."


async def _specimen(db: Database, study: Study, stand_ins: Mapping[str, str]) -> Report:
    """Make the study's report, marked so that no part of it can pass for a result with people."""
    report = await study_report(db, study.file.id)
    report.title = f"Rehearsal: {report.title}"
    report.simulated, report.has_people, report.simulated_players = True, False, ["rehearsal"]
    report.headline.insert(0, SPECIMEN)
    report.cautions[:0] = _stand_in_notes(stand_ins)
    report.methods.insert(0, SPECIMEN)
    return report
