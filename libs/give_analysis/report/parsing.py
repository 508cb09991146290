"""Whether a simulated player's English, and not the systems, can explain a difference between them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from give_analysis.dataset import Dataset
from give_analysis.report.model import Pair, Report, Result, Run, Unparsed
from give_analysis.report.wording import percent

LARGE_GAP = 0.05
"""Between two systems' shares of unparsed instructions."""


def add_shares(report: Report, dataset: Dataset, run: Run | None) -> None:
    """Give each system its share of unparsed instructions, and take back what that may explain."""
    if not run or run.unparsed is None:
        return
    read = Counter[str]()
    for game in dataset.games:
        read[game.condition] += round(game.summary.values.get("instructions", 0)) if game.summary else 0
    totals = run.unparsed_totals or _totals(run.unparsed)
    for label, system in report.systems.items():
        share = min(1.0, totals.get(system.system, 0) / read[label]) if read[label] else None
        report.systems[label] = replace(system, unparsed_share=share, stuck=run.stuck.get(system.system, 0))
    if report.primary:
        report.invalid_pairs = [
            (p.a, p.b) for p in report.primary.pairs if _is_explained(report, report.primary, p)
        ]
    if report.invalid_pairs:
        report.measures = {id: _undecided(report, result) for id, result in report.measures.items()}


def _totals(unparsed: list[Unparsed]) -> dict[str, int]:
    totals = Counter[str]()
    for entry in unparsed:
        totals[entry.system] += entry.count
    return totals


def _is_explained(report: Report, result: Result, pair: Pair) -> bool:
    """The worse system was parsed less, by a large gap or by enough failed games to close its distance."""
    lead = pair.difference
    if not lead.value:
        return False
    a_leads = (lead.value > 0) != (result.measure.better == "lower")
    better, worse = (report.systems[name] for name in (pair.a, pair.b)[:: 1 if a_leads else -1])
    gap = (worse.unparsed_share or 0) - (better.unparsed_share or 0)
    stuck = worse.stuck / max(worse.games, 1) - better.stuck / max(better.games, 1)
    least = min(abs(lead.low or 0), abs(lead.high or 0))
    return gap >= LARGE_GAP or (pair.differ and gap > 0 and result.measure.id == "success" and stuck >= least)


def _undecided(report: Report, result: Result) -> Result:
    return replace(
        result,
        estimates={name: replace(each, letters="") for name, each in result.estimates.items()},
        pairs=[replace(p, differ=p.differ and (p.a, p.b) not in report.invalid_pairs) for p in result.pairs],
    )


def shares(report: Report) -> str:
    own = {
        name: each.unparsed_share for name, each in report.systems.items() if each.unparsed_share is not None
    }
    return "; ".join(f"{name} {percent(share)}" for name, share in own.items())


def headline(report: Report, usual: list[str]) -> Iterator[str]:
    """Put the shares beside the usual figures, or in place of a verdict that they undo."""
    sentence = f"Instructions that the simulated player could not parse: {shares(report)}."
    if report.invalid_pairs:
        yield (
            "This comparison is not valid, and names no winner. The simulated player parsed the systems so "
            "differently that this alone could explain the difference between them."
        )
        yield from (usual[1], sentence, "Read the unparsed instructions, or compare the systems with people.")
    else:
        is_news = any(each.unparsed_share for each in report.systems.values())
        yield from (f"{each} {sentence}" if n == 1 and is_news else each for n, each in enumerate(usual))
