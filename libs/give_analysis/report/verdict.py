"""The findings in plain words: which system is better, how sure that is, and why."""

from collections.abc import Iterator
from math import floor, log2

from give_analysis.flow import REASONS
from give_analysis.report import wording
from give_analysis.report.model import Estimate, Pair, Report, Result
from give_analysis.report.wording import cell, count, listed, p_is, within
from give_core.measures import RESPONSE_TIME

MAX_REASONS = 3
FEW = 10


def headline(report: Report) -> list[str]:
    result, episode, system = report.primary, report.nouns.episode, report.nouns.system
    if result is None:
        what = "has a value for the primary measure" if report.games else "counts"
        return [f"No {episode} {what} yet, so there is nothing to compare."]
    measure = result.measure
    name = within(measure.label) if measure.group == "objective" else f"“{measure.label}”"
    lower = measure.better == "lower"
    ranked = sorted(result.estimates, key=lambda s: result.estimates[s].value or 0, reverse=not lower)
    best, rest = ranked[0], ranked[1:]
    figures = "; ".join(f"{each} {_figure(result, each)}" for each in ranked[:5])
    figures += f"; and {len(ranked) - 5} more" * (len(ranked) > 5)
    who = "With simulated players, " if report.has_programs else ""
    if not rest:
        first = f"{who or 'So far '}only {best} has results, so nothing is compared."
        if report.automatic:
            return [f"The {name} of {best}, with a 95% interval, is {_figure(result, best)}."]
        return [
            first,
            f"Its {name}, with a 95% interval, is {_figure(result, best)}.",
            *_losses(report, best),
        ]
    beaten = [other for other in rest if _ahead(result, best, other)]
    level = [other for other in rest if other not in beaten]
    directed = measure.better in ("higher", "lower")
    if beaten and not level:
        first = f"{who}{best} is {'better' if directed else 'higher'} than {listed(beaten)} in {name}."
    elif beaten:
        first = (
            f"{who}{best} is {'better' if directed else 'higher'} than {listed(beaten)} in {name}, "
            f"but cannot be told apart from {listed(level)}."
        )
    elif any(pair.differ for pair in result.pairs):
        first = (
            f"{who}{'n' if who else 'N'}o {system} is clearly the best in {name}, though some pairs differ."
        )
    elif report.automatic and all(pair.difference.value is None for pair in result.pairs):
        first = f"The {system}s have no {report.nouns.material} in common, so they cannot be compared."
    elif report.automatic and (items := max(e.n for e in result.estimates.values())) < _fewest(result):
        first = (
            f"With {count(items, report.nouns.material)}, no test can show a difference between these "
            f"{system}s, however large. It takes at least {_fewest(result)}."
        )
    else:
        first = (
            f"{who}{'t' if who else 'T'}hese {episode}s show no difference between the {system}s in {name}."
        )
    sentences = [first, f"{name[:1].upper()}{name[1:]}, with 95% intervals: {figures}."]
    sure = list(_certainty(report, result, best, rest[0], bool(level)))
    why = [*_contrasts(report, best, beaten[0]), *_losses(report, beaten[0])] if beaten else []
    return sentences + [" ".join(part) for part in (sure, why) if part]


def _fewest(result: Result) -> int:
    """A paired test's least p is 2 / 2**n, and Holm's correction multiplies that by the number of pairs."""
    return floor(log2(2 * len(result.pairs) / 0.05)) + 1


def _figure(result: Result, system: str) -> str:
    figure = cell(result.estimates[system], result.measure)
    return f"{figure.text} {result.measure.unit}".strip() + f" ({_range(figure.detail)})"


def _range(detail: str) -> str:
    return detail.strip("[]").replace(", ", " to ")


def _interval(detail: str) -> str:
    return f"95% interval {_range(detail)}, " if detail.startswith("[") else ""


def _pair(result: Result, a: str, b: str) -> Pair:
    return next(pair for pair in result.pairs if {pair.a, pair.b} == {a, b})


def _lead(result: Result, a: str, b: str) -> Estimate:
    """`a` minus `b`, within worlds."""
    pair = _pair(result, a, b)
    found = pair.difference
    if pair.a == a:
        return found
    value, low, high = (None if x is None else -x for x in (found.value, found.high, found.low))
    return Estimate(value, low, high, found.n)


def _ahead(result: Result, a: str, b: str) -> bool:
    """Raw means can mislead when worlds are shared out unevenly, so the direction is that within worlds."""
    sign = -1 if result.measure.better == "lower" else 1
    return _pair(result, a, b).differ and sign * (_lead(result, a, b).value or 0) > 0


def _certainty(report: Report, result: Result, best: str, second: str, open_question: bool) -> Iterator[str]:
    p = _pair(result, best, second).p_holm
    if p is None:
        yield f"The data allow no test of {best} against {second}."
    else:
        lead = wording.difference(_lead(result, best, second), result.measure)
        yield (
            f"The difference between {best} and {second} is {lead.text} "
            f"({_interval(lead.detail)}Holm-corrected {p_is(p)})."
        )
    if open_question:
        yield f"Finding no difference does not show that {report.nouns.system}s are equally good."
        if report.detectable_difference is not None:
            gap = wording.gap(report.detectable_difference, result.measure)
            yield f"A sample of this size reliably shows only differences of {gap} or more."


def _contrasts(report: Report, best: str, other: str) -> Iterator[str]:
    found = [
        result
        for result in report.group("objective")
        if not result.primary
        and not (report.automatic and result.measure.id == RESPONSE_TIME.id)
        and result.measure.better in ("higher", "lower")
        and {best, other} <= result.estimates.keys()
        and _ahead(result, best, other)
    ]
    parts = []
    for result in sorted(found, key=lambda result: _pair(result, best, other).p_holm or 0)[:MAX_REASONS]:
        measure = result.measure
        ours, theirs = (f"{c.text} {measure.unit}".strip() for c in wording.row_of(result, (best, other)))
        among = f" in {measure.population}" * measure.of_successes
        parts.append(f"{within(measure.label)}{among} ({ours} against {theirs})")
    if parts:
        lead = "" if report.automatic else "As possible reasons, "
        yield f"{lead}{best} also beats {other} in {listed(parts)}."


def _losses(report: Report, name: str) -> Iterator[str]:
    system = report.systems[name]
    # In an automatic task a poor answer shows in the measures, and `cautions` names the other failures.
    if not report.automatic and (failures := system.games - system.successes):
        outcomes = sorted(system.outcomes.items(), key=lambda item: -item[1])
        ways = [f"{REASONS.get(o, o).lower()} {n:,}" for o, n in outcomes if o not in ("won", "completed")]
        yield f"{name} failed in {count(failures, report.nouns.episode)}: {', '.join(ways)}."


def _standing(report: Report) -> Iterator[str]:
    """Where the report departs from one analysis, by the plan, of the whole sample."""
    progress, planned = report.progress, report.plan.participants
    if report.pilot:
        yield "These are the study's pilots, who count in none of its results."
    if progress and report.plan.primary != report.planned_measure:
        yield f"This is exploratory: the primary measure fixed at launch is {report.planned_measure}."
    if report.interim:
        if progress and planned:
            extent = f"{progress.participants:,} of the {count(planned, 'planned participant')} finished"
        elif progress and not progress.closed:
            extent = "the study not yet closed and no sample size planned"
        else:
            extent = f"{count(report.games, report.nouns.episode)} finished and more to come"
        yield (
            f"This is an interim look, with {extent}. "
            "The p-values do not allow for repeated looks: do not stop because of them."
        )
    elif progress and not progress.closed:
        yield (
            "The planned sample is complete, but the study is not closed. If more people take part, this "
            "will have been an interim look, and the p-values do not allow for repeated looks."
        )
    elif progress and planned and progress.participants < planned:
        yield f"The study was closed early, with {progress.participants:,} of {planned:,} participants."
    if report.looks:
        yield f"Before this report, there had been {count(len(report.looks), 'interim look')} at the results."


def _unequal(report: Report) -> Iterator[str]:
    episode, material = report.nouns.episode, report.nouns.material
    for name, system in report.systems.items():
        if failed := system.outcomes.get("system_failed"):
            yield f"{name} broke down or was too slow in {count(failed, episode)}, which count against it."
    if report.unshared:
        yield (
            f"Only some systems have answered {count(report.unshared, material)}. A system's own figures "
            "come from all that it answered, and a difference between two from what both did."
        )


def cautions(report: Report) -> Iterator[str]:
    episode = report.nouns.episode
    if report.has_programs:
        players = listed(report.simulated_players)
        yield f"Simulated players ({players}) are programs. Their results are no evidence of how people fare."
    yield from _standing(report)
    if report.automatic:
        yield from _unequal(report)
    for name, system in report.systems.items():
        if lost := system.left_out.get("provider_failed"):
            yield f"The provider of {name} failed in {count(lost, episode)}. That does not count against it."
    if report.unparsed:
        affected = listed(dict.fromkeys(entry.system for entry in report.unparsed))
        yield f"The player could not parse some instructions of {affected}. That alone can cause failures."
    if report.games and (empty := [name for name, system in report.systems.items() if not system.games]):
        yield f"No {episode} of {listed(empty)} counts yet."
    if few := [name for name, system in report.systems.items() if 0 < system.games < FEW]:
        yield f"With fewer than {FEW} {episode}s, the figures for {listed(few)} are rough."
    if uneven := [
        r.measure.label.lower() for r in report.group("confound") if any(p.differ for p in r.pairs)
    ]:
        yield f"The {report.nouns.system}s' {episode}s also differ in what should be alike: {listed(uneven)}."
