"""The tables that suit any task."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from give_analysis.flow import REASONS, tally
from give_analysis.report import wording
from give_analysis.report.blocks import Cell, Table
from give_analysis.report.model import BY_MATERIAL, Breakdown, Estimate, Pair, Report, Result, System
from give_analysis.report.wording import NONE, cell, decimals, is_share, number, p_value, title

Rows = list[Sequence[Cell | str] | str]
MAX_UNPARSED = 10
"""For each system. The JSON has them all."""


def population(result: Result) -> str:
    words = result.measure.population
    return f"{words.capitalize()}{' only' * result.measure.of_successes}"


def estimates(report: Report, results: Sequence[Result], id: str, caption: str, terminal: bool) -> Table:
    """Measures down, under headings that say whom they count, and systems across."""
    rows: Rows = []
    order = list(dict.fromkeys(result.measure.population for result in results))
    ordered = sorted(results, key=lambda result: order.index(result.measure.population))
    for heading, group in groupby(ordered, population):
        own = list(group)
        rows += [heading] * (len(order) > 1)
        sizes = [[r.estimates[name].n if name in r.estimates else 0 for r in own] for name in report.systems]
        rows.append(["n", *(f"{min(n):,}" + f"–{max(n):,}" * (min(n) != max(n)) for n in sizes)])
        for result in own:
            name = Cell(title(result.measure), _scale(result), strong=result.primary)
            rows.append([name, *wording.row_of(result, report.systems)])
            shares = [system.unparsed_share for system in report.systems.values()]
            if result.measure.id == "success" and shares.count(None) < len(shares):
                rows.append(
                    ["Instructions not parsed", *(NONE if s is None else wording.percent(s) for s in shares)]
                )
    note = "Means or shares, with 95% intervals."
    if not all(result.primary for result in results):
        note += (
            " All but the measure in bold are exploratory."
            if any(r.primary for r in results)
            else " Exploratory."
        )
    if any(estimate.letters for result in results for estimate in result.estimates.values()):
        note += (
            f" Within a row, {report.nouns.system}s that share no letter differ (Holm-corrected p < 0.05)."
        )
        if any(not estimate.letters for result in results for estimate in result.estimates.values()):
            note += " One with no letter could not be tested."
    return Table(id, caption, ["Measure", *report.systems], rows, note, terminal=terminal)


def medians(report: Report) -> Table:
    rows = [
        [
            Cell(title(result.measure), population(result)),
            *wording.row_of(replace(result, estimates=result.medians), report.systems),
        ]
        for result in report.group("objective")
        if result.medians
    ]
    note = "With 95% intervals from order statistics."
    return Table("medians", "Medians.", ["Measure", *report.systems], rows, note, folded=True)


def _scale(result: Result) -> str:
    levels = result.measure.levels
    if not levels:
        return ""
    return f"1 {levels[0]} to {len(levels)} {levels[-1]}" + "; middle is best" * (
        result.measure.better == "middle"
    )


def pairs(results: Sequence[Result], id: str, caption: str, folded: bool) -> Table:
    rows: Rows = []
    for result in results:
        if result.pairs:
            rows.append(
                f"{title(result.measure)} ({population(result).lower()}; effect size: {result.effect_name})"
            )
            digits = decimals(estimate.value for estimate in result.estimates.values())
            rows += [_pair(pair, result, digits) for pair in result.pairs]
    head = ["Pair", "Difference", "Effect size", "p", "p (Holm)", "Differ"]
    note = "The first against the second, with 95% intervals that are not corrected for multiple tests."
    note = " ".join([note, *(text for result in results if result.primary for text in result.notes)])
    return Table(id, caption, head, rows, note, folded=folded)


def _pair(pair: Pair, result: Result, digits: int) -> list[Cell | str]:
    verdict = Cell("yes", strong=True) if pair.differ else Cell("untested" if pair.p is None else "not shown")
    return [
        f"{pair.a} vs {pair.b}",
        wording.difference(pair.difference, result.measure, digits),
        _effect(pair.effect),
        p_value(pair.p),
        p_value(pair.p_holm),
        verdict,
    ]


def _effect(effect: Estimate) -> Cell:
    """An odds ratio has no upper limit when one side never fails."""
    if effect.low is not None and effect.high is None:
        return Cell("∞" if effect.value is None else number(effect.value, 2), f"[{number(effect.low, 2)}, ∞)")
    return cell(effect, None, 2)


def flow(report: Report) -> Table:
    systems = list(report.systems.values())

    def row(name: str, get: Callable[[System], int], strong: bool = False) -> list[Cell]:
        counts = [get(system) for system in systems]
        return [Cell(text, strong=strong) for text in (name, *(f"{n:,}" for n in (sum(counts), *counts)))]

    def reasons(prefix: str, get: Callable[[System], dict[str, int]]) -> Iterable[list[Cell]]:
        for key in tally(key for system in systems for key in get(system)):
            yield row(f"{prefix}: {reason(key)}", lambda system: get(system).get(key, 0))  # noqa: B023

    rows: Rows = []
    blanks = [""] * len(systems)
    if report.arrivals is not None:
        rows.append([Cell("Arrived", strong=True), Cell(f"{report.arrivals:,}", strong=True), *blanks])
        rows += [[f"Not assigned: {reason(key)}", f"{n:,}", *blanks] for key, n in report.unassigned.items()]
    episodes, groups = f"{report.nouns.episode.capitalize()}s", report.conditions.values()
    if groups:
        people = f"{sum(group.assigned for group in groups):,}"
        rows.append([Cell("Assigned", strong=True), Cell(people, strong=True), *blanks])
        gone = tally(why for group in groups for why in group.without_data)
        rows += [[f"No data: {reason(key)}", f"{n:,}", *blanks] for key, n in gone.items()]
    if not systems:
        return Table("flow", "From arrivals to assignment.", ["Stage", "All"], rows, terminal=True)
    rows.append(
        row(f"{episodes} begun" if groups else "Assigned", lambda system: system.assigned, strong=True)
    )
    rows += reasons("Left out", lambda system: system.left_out)
    rows.append(row("Counted", lambda system: system.games, strong=True))
    rows += reasons("Outcome", lambda system: system.outcomes)
    if report.group("rating"):
        rows.append(row("Answered the questions afterwards", lambda system: system.answered))
    start = "assigned" if report.arrivals is None else "arrivals"
    caption = f"From {start} to counted {report.nouns.episode}s."
    return Table("flow", caption, ["Stage", "All", *report.systems], rows, terminal=True)


def reason(key: str) -> str:
    return wording.within(REASONS.get(key, key.replace("_", " ")))


def breakdown(report: Report, result: Result, parts: Breakdown, id: str, most: int, asked: bool) -> Table:
    groups = list(parts.groups.items())
    note = "Exploratory, with 95% intervals."
    if parts.interaction_p is not None:
        p = wording.p_is(parts.interaction_p)
        note += (
            f" Test of whether the differences between {report.nouns.system}s vary by group: {p}. "
            "No interaction means the "
            f"same {parts.interaction_scale} in every group, and not the same difference in "
            f"{'percentage points' if is_share(result.measure) else 'means'}."
        )
    note = " ".join([note, *parts.notes])
    if len(groups) > most:
        sign = -1 if result.measure.better == "lower" else 1
        groups.sort(key=lambda group: sign * sum(e.value or 0 for e in group[1].values()) / len(group[1]))
        note += f" These are the {most} of {len(groups)} with the worst results; the JSON has them all."
    rows: Rows = []
    for name, found in groups[:most]:
        figures = [(cell(e, result.measure), e.n) if (e := found.get(s)) else None for s in report.systems]
        rows.append(
            [
                name,
                *(
                    Cell(f[0].text, f"{f[0].detail} n = {f[1]:,}", f[0].letters) if f else NONE
                    for f in figures
                ),
            ]
        )
    caption = f"{title(result.measure)} by {parts.label}."
    folded = not asked and parts.id != BY_MATERIAL
    return Table(id, caption, ["Group", *report.systems], rows, note, folded=folded, terminal=asked)


def devices(report: Report) -> Table:
    systems = report.systems.values()
    names = sorted({name for system in systems for name in system.devices})
    rows = [[name, *(f"{system.devices.get(name, 0):,}" for system in systems)] for name in names]
    caption = f"{report.nouns.episode.capitalize()}s by input device."
    return Table("devices", caption, ["Device", *report.systems], rows)


def sample_sizes(report: Report, terminal: bool) -> Table:
    measure, needs = report.primary_measure, report.sample_sizes
    rows = [[wording.gap(n.difference, measure), number(n.per_system, 0), number(n.total, 0)] for n in needs]
    episodes = f"{report.nouns.episode.capitalize()}s"
    name = "the primary measure" if measure.group == "rating" else wording.within(title(measure))
    caption = f"{episodes} needed to show a difference in {name}."
    notes = [text for need in needs for text in (need.method, *need.notes)]
    if is_share(measure) and needs and needs[0].baseline is not None:
        notes.insert(0, f"The difference is from a share of {wording.percent(needs[0].baseline)}.")
    head = ["Difference", f"{episodes} per {report.nouns.system}", "In all"]
    return Table("sample-sizes", caption, head, rows, " ".join(dict.fromkeys(notes)), terminal=terminal)


def replays(report: Report) -> Table:
    rows = [[pick.system, pick.why, pick.world, f"give replay {pick.episode}"] for pick in report.replays]
    head = [report.nouns.system.capitalize(), "Why", report.nouns.material.capitalize(), "Command"]
    note = "Give the command the same --data as this report, if that had one."
    return Table(
        "replays", f"{report.nouns.episode.capitalize()}s worth replaying.", head, rows, note, labels=4
    )


def unparsed(report: Report) -> Table:
    rows: Rows = []
    for name in dict.fromkeys(entry.system for entry in report.unparsed or ()):
        own = [entry for entry in report.unparsed or () if entry.system == name]
        rows += [[name, entry.text, f"{entry.count:,}"] for entry in own[:MAX_UNPARSED]]
        if rest := own[MAX_UNPARSED:]:
            rows.append([name, f"({len(rest):,} more, in the JSON)", f"{sum(e.count for e in rest):,}"])
    caption = "Instructions that the simulated player could not parse."
    return Table("unparsed", caption, ["System", "Instruction", "Times"], rows, labels=2, terminal=True)


def definitions(report: Report) -> Table:
    rows = [
        [
            title(result.measure),
            result.measure.definition,
            " ".join([result.interval_method, result.test_method, *result.notes]),
        ]
        for result in report.measures.values()
    ]
    caption = "Each measure's definition and analysis."
    return Table("definitions", caption, ["Measure", "Definition", "Analysis"], rows, labels=3, folded=True)
