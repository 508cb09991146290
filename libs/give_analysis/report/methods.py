"""A methods section, written from what was done."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version

from give_analysis.dataset import Dataset
from give_analysis.report import design
from give_analysis.report.model import Report, Result, Run
from give_analysis.report.participants import decided
from give_analysis.report.wording import count, listed, within


def describe(report: Report, dataset: Dataset, run: Run | None, of_task: Sequence[str]) -> list[str]:
    parts = (
        [_design(report, dataset, run, of_task), _measures(report), _statistics(report)]
        if report.games
        else []
    )
    return [" ".join(sentences) for sentences in parts]


def _design(report: Report, dataset: Dataset, run: Run | None, of_task: Sequence[str]) -> Iterator[str]:
    episode, material = report.nouns.episode, report.nouns.material
    systems = [name for name, system in report.systems.items() if system.assigned]
    what = (
        f"evaluated {count(len(systems), report.nouns.system)} ({listed(systems, 20)}) on"
        if systems
        else "ran"
    )
    where = f", in {count(len(report.materials), material)} ({listed(report.materials)})"
    yield f"We {what} the {report.task} task of give-platform{where * bool(report.materials)}."
    programs = (program for condition in dataset.conditions.values() for program in condition.programs)
    if systems and (versions := [f"{name} {v}" for name, v in programs if v not in ("", "person")]):
        yield f"The versions were {listed(dict.fromkeys(versions), 20)}."
    yield from _seats(report, dataset)
    if run and run.inputs:
        yield f"The items came from {listed(run.inputs, 20)}."
    yield from of_task
    if report.has_programs:
        players = listed(report.simulated_players)
        how = f", with seed {run.seed}" + f" and a {run.clock} clock" * bool(run.clock) if run else ""
        mixed = any(each.player in ("person", "") for each in dataset.conditions.values())
        played = f"{episode}s were played {'with' if dataset.seats else 'by'}"
        yield f"{'Some' if mixed else 'All'} {played} a simulated player ({players}){how}."
    if report.arrivals is not None:
        assigned = report.arrivals - sum(report.unassigned.values())
        to = "a system" if systems and not report.conditions else "a condition"
        yield f"Of {count(report.arrivals, 'arrival')}, {assigned:,} went on to be assigned {to}."
    if gone := sum(g.ends.get(end, 0) for g in report.conditions.values() for end in ("withdrawn", "erased")):
        yield f"The data of {gone:,} of these were erased."
    if (each := max((study.episodes_each for study in dataset.studies.values()), default=1)) > 1:
        yield _sequence(report, dataset, each)
    for factor in {
        f.name: f for study in dataset.studies.values() for f in study.file.design.factors
    }.values():
        levels = listed(factor.level_names, 20)
        yield f"The factor {factor.name} ({levels}) varied {factor.vary} participants."
    if report.progress and report.plan.participants:
        yield f"The planned sample was {count(report.plan.participants, 'participant')}."
    if len(report.versions) > 1:
        yield f"Participants saw {len(report.versions)} versions of the study, which are analysed together."
    if report.plan.exclude:
        flags = listed(flag.replace("_", " ") for flag in report.plan.exclude)
        yield f"The plan excluded participants with any of these flags: {flags}."
    yield from decided(dataset)
    reasons = {
        "platform_failed": "in which the platform failed",
        "provider_failed": "in which a model's provider failed",
        "running": "still running",
        "excluded": "of excluded participants",
    }
    if left_out := Counter(game.left_out or "" for game in dataset.left_out):
        dropped = listed(f"{count(n, episode)} {reasons[why]}" for why, n in left_out.items())
        yield f"We left out {dropped}, and analysed the other {report.games:,}."
    else:
        yield f"Every {episode} that was assigned ({report.games:,}) was analysed."


def _sequence(report: Report, dataset: Dataset, each: int) -> str:
    systems = dataset.conditions_each
    had = f"Each participant was assigned {count(each, report.nouns.episode)}"
    if systems == 1:
        return f"{had}."
    firsts = Counter(game.condition for game in dataset.games if not game.position)
    began = listed((f"{name} for {n:,}" for name, n in sorted(firsts.items())), 20)
    order = f" The first was {began}." if firsts else ""
    return f"{had}, with up to {count(systems, report.nouns.system)} under neutral names.{order}"


def _seats(report: Report, dataset: Dataset) -> Iterator[str]:
    if len(dataset.seats) < 2:
        return
    seats, episode = listed(dataset.seats, 20), report.nouns.episode
    named = dict.fromkeys(each.seat for condition in dataset.conditions.values() for each in condition.named)
    if dataset.self_play:
        yield f"Each system held all the seats ({seats})."
    elif len(named) > 1:
        yield f"A condition is named by who held the seats {listed(named, 20)}, in that order."
    if dataset.census.has_partners:
        yield (
            f"Each {episode} counts once, whatever its number of people, and is left out if any of them is "
            "excluded. Questionnaire answers count for each person, and are compared within seats."
        )


def _measures(report: Report) -> Iterator[str]:
    fixed = "fixed at launch" if report.plan.frozen else "not frozen in advance"
    measure = report.primary_measure
    name = "" if measure.group == "rating" else f"{within(measure.label)}: "
    yield f"The primary measure ({fixed}) was {name}{within(measure.definition).rstrip('.')}."
    yield "All other comparisons are exploratory."
    if report.looks:
        yield f"There had been {count(len(report.looks), 'interim look')}, for which no test is corrected."
    if report.interim:
        yield "This is an interim analysis, with no correction for repeated looks."
    effort = [r for r in report.group("objective") if r.measure.of_successes]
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
        yield f"{report.nouns.system.capitalize()}s that share no letter differ."
        yield f"Effect sizes are given as {effects}."
    yield from design.methods(report)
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
