"""A methods section, written from what was done."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib.metadata import version

from give_analysis.dataset import Dataset
from give_analysis.report.model import Report, Result, Run
from give_analysis.report.wording import count, listed, within


def describe(report: Report, dataset: Dataset, run: Run | None) -> list[str]:
    parts = [_design(report, dataset, run), _measures(report), _statistics(report)] if report.games else []
    return [" ".join(sentences) for sentences in parts]


def _design(report: Report, dataset: Dataset, run: Run | None) -> Iterator[str]:
    episode, material = report.nouns.episode, report.nouns.material
    systems = [name for name, system in report.systems.items() if system.assigned]
    yield (
        f"We evaluated {count(len(systems), 'system')} ({listed(systems, 20)}) on the {report.task} task of "
        f"give-platform, in {count(len(report.materials), material)} ({listed(report.materials)})."
    )
    if versions := [f"{s.system} {s.version}" for s in report.systems.values() if s.version]:
        yield f"The versions were {listed(dict.fromkeys(versions), 20)}."
    if report.simulated:
        players = listed(sorted({system.player for system in report.systems.values()} - {"person", ""}))
        how = f", with seed {run.seed}" + f" and a {run.clock} clock" * bool(run.clock) if run else ""
        mixed = any(system.player == "person" for system in report.systems.values())
        yield f"{'Some' if mixed else 'All'} {episode}s were played by a simulated player ({players}){how}."
    assigned = sum(system.assigned for system in report.systems.values())
    if report.arrivals is not None:
        yield f"Of {count(report.arrivals, 'arrival')}, {assigned:,} went on to be assigned a system."
    if len(dataset.studies) > 1:
        yield f"The study had {len(dataset.studies)} versions, whose {episode}s are analysed together."
    failed = sum(game.left_out == "platform_failed" for game in dataset.left_out)
    reasons = {"in which the platform failed": failed, "still running": len(dataset.left_out) - failed}
    if dataset.left_out:
        dropped = listed(f"{count(n, episode)} {why}" for why, n in reasons.items() if n)
        yield f"We left out {dropped}, and analysed the other {report.games:,}."
    else:
        yield f"Every {episode} that was assigned ({report.games:,}) was analysed."


def _measures(report: Report) -> Iterator[str]:
    if primary := report.primary:
        fixed = "fixed at launch" if report.plan.frozen else "not frozen in advance"
        measure = primary.measure
        definition = within(measure.definition).rstrip(".")
        yield f"The primary measure ({fixed}) was {within(measure.label)}: {definition}."
        yield "All other comparisons are exploratory."
    if report.interim:
        yield "This is an interim analysis, with no correction for repeated looks."
    effort = [r for r in report.group("objective") if r.measure.population.startswith("successful")]
    if effort:
        yield f"We measured {_names(effort)} in {effort[0].measure.population} only."
    if ratings := report.group("rating"):
        answered = sum(system.answered for system in report.systems.values())
        items = len({result.measure.id.partition("=")[0] for result in ratings})
        episodes = count(answered, report.nouns.episode)
        yield f"Answers to {count(items, 'questionnaire item')} come from {episodes}."


def _statistics(report: Report) -> Iterator[str]:
    results = [result for result in report.measures.values() if result.measure.group != "confound"]
    yield from _by_method(results, lambda result: result.interval_method)
    tested = [result for result in results if any(pair.p is not None for pair in result.pairs)]
    # Every measure's tests end in the same sentence about the level and the correction.
    yield from _by_method(tested, lambda result: result.test_method.partition(". ")[0] + ".")
    yield from dict.fromkeys(result.test_method.partition(". ")[2] for result in tested)
    if tested:
        effects = listed(f"the {name}" for name in dict.fromkeys(result.effect_name for result in tested))
        yield f"Systems that share no letter differ. Effect sizes are given as {effects}."
    if methods := dict.fromkeys(
        p.interaction_method for p in report.breakdowns if p.interaction_p is not None
    ):
        yield f"Whether differences vary between groups was tested by {', or by '.join(methods)}."
    tools = (f"{name} {version(name.lower())}" for name in ("give-platform", "SciPy", "statsmodels"))
    yield f"The analysis used {listed(tools)}."


def _by_method(results: list[Result], method: Callable[[Result], str]) -> Iterator[str]:
    users = defaultdict(list)
    for result in results:
        users[method(result)].append(result)
    for sentence, own in users.items():
        yield f"For {_names(own)}, {within(sentence)}"


def _names(results: list[Result]) -> str:
    names = [within(result.measure.label) for result in results if result.measure.group != "rating"]
    ratings = len(results) - len(names)
    return listed(names + [count(ratings, "questionnaire measure")] * bool(ratings), 20)
