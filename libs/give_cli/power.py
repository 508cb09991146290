"""`give study power`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from give_analysis.dataset import load_dataset, note_look
from give_analysis.planning import Basis, SamplePlan, observed_basis, plan_sample
from give_analysis.report.analysis import USUAL_DEVIATIONS, USUAL_SHARES
from give_analysis.scope import find_scope
from give_cli.local import with_database
from give_cli.output import JsonFlag, print_json
from give_cli.running import DataFolder
from give_cli.runs.options import Switch
from give_runtime.settings import DEFAULT_DATA
from give_schemas.errors import UserError
from give_store.database import Database

Numbers = Annotated[tuple[float, ...], Parameter(negative="", consume_multiple=True)]


def power(
    study: str | None = None,
    /,
    *,
    pilot: Switch = False,
    measure: str | None = None,
    rates: Numbers = (),
    sd: float | None = None,
    difference: Numbers = (),
    systems: int | None = None,
    each: int | None = None,
    correlation: float | None = None,
    drop_out: float = 0,
    power: float = 0.8,
    alpha: float = 0.05,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Say how many people a difference needs, from a pilot or from stated rates.

    Parameters
    ----------
    study
        The id of a study whose results to plan from.
    pilot
        Plan from the study's pilots.
    measure
        The study's measure to plan for. The default is its primary one.
    rates
        Without a study: the two success rates to tell apart, such as 0.5 0.7.
    sd
        Without a study: the standard deviation of a time, a rating or another mean.
    difference
        The differences to show, in the measure's unit. Ten points of success are 0.1.
    systems
        How many systems are compared. The default is the study's number, or 2.
    each
        How many of them one person meets. The default is the study's number, or 1.
    correlation
        Between two episodes of one person. The default is the study's, or 0.
    drop_out
        The share of recruits who give no data.
    power
        The chance of showing the difference, if it is real.
    alpha
        The chance of a false alarm, over all pairs of systems.
    """
    if (study is not None) + bool(rates) + (sd is not None) != 1:
        raise UserError("give one of these to plan from: a study's id, --rates 0.5 0.7, or --sd 30.")
    if study is None and (pilot or measure):
        raise UserError("--pilot and --measure need a study's id.")
    if rates and (len(rates) != 2 or not all(0 <= rate <= 1 for rate in rates)):
        raise UserError("--rates takes two shares from 0 to 1, such as 0.5 0.7.")
    if rates and difference:
        raise UserError("--rates already sets the difference, so leave out --difference.")
    basis = (
        Basis(rates[0] if rates else None, sd) if study is None else _observed(study, pilot, measure, data)
    )
    basis = replace(
        basis,
        systems=basis.systems if systems is None else systems,
        each=basis.each if each is None else each,
        correlation=basis.correlation if correlation is None else correlation,
    )
    if correlation is not None and basis.each == 1:
        raise UserError("--correlation has no effect when a person meets one system. Add --each 2.")
    usual = USUAL_SHARES if basis.sd is None else [basis.sd * part for part in USUAL_DEVIATIONS]
    differences = [round(rates[1] - rates[0], 12)] if rates else difference or usual
    plan = plan_sample(basis, differences, power=power, alpha=alpha, drop_out=drop_out)
    if json:
        print_json(plan)
    else:
        _print(plan, drop_out)


def _observed(study: str, pilot: bool, measure: str | None, data: Path) -> Basis:
    if Path(study).suffix in (".yaml", ".yml", ".json"):
        raise UserError(f"{study} is a file, which has no results. Give a study's id, or --rates.")

    async def read(db: Database) -> Basis:
        dataset = await load_dataset(db, await find_scope(db, study, pilot=pilot))
        if not dataset.games and not pilot:
            raise UserError(f"the study {study} has no results yet. Add --pilot to plan from its pilots.")
        basis = observed_basis(dataset, measure)
        await note_look(db, dataset, None)
        return basis

    return with_database(data, read)


def _print(plan: SamplePlan, drop_out: float) -> None:
    basis = plan.basis
    start = (
        f"a share of {basis.baseline:.0%}" if basis.sd is None else f"a standard deviation of {basis.sd:.3g}"
    )
    about = f" in {basis.measure}" if basis.measure else ""
    print(f"From {start}{about}, with {basis.systems} systems, of which a person meets {basis.each}:\n")
    head = ["Difference", "People", "Per system", *["To recruit"] * bool(drop_out)]
    print("".join(f"{name:>14}" for name in head))
    for size in plan.sizes:
        gap = f"{100 * size.difference:.3g} points" if basis.sd is None else f"{size.difference:.3g}"
        figures = (size.people, size.per_system, size.recruit)[: len(head) - 1]
        print(f"{gap:>14}" + "".join(f"{n:>14,}" for n in figures))
    print("", plan.method, *plan.notes, sep="\n")
