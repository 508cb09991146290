"""pass^k, the chance that a system solves a scenario in each of k trials, and which checks it fails."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import comb
from statistics import fmean
from typing import Any

import msgspec

from give_analysis.dataset import Dataset
from give_analysis.games import Game
from give_analysis.report.blocks import Cell, Section, Table
from give_analysis.report.model import Estimate
from give_analysis.report.wording import cell
from give_analysis.statistics.estimates import wilson
from give_tasks.dialog.summary import SOLVED, Verdict

MOST_K, MOST_ROWS = 8, 20


def pass_k(trials: Sequence[Sequence[float]], k: int) -> Estimate:
    """Estimate it without bias from each scenario's results, of which there must be k or more.

    The interval is Wilson's with the scenarios as the sample. A value between 0 and 1 varies no more than a
    success does, so it errs on the wide side.
    """
    value = fmean(comb(round(sum(each)), k) / comb(len(each), k) for each in trials)
    return Estimate(value, *wilson(value, len(trials), 0.05), len(trials))


def findings(dataset: Dataset) -> tuple[dict[str, Any], list[Section]]:
    games = [game for game in dataset.games if game.summary and SOLVED.id in game.values]
    if not games:
        return {}, []
    results: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    failed: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for game in games:
        verdict = _verdict(game)
        results[game.condition][verdict.scenario].append(game.values[SOLVED.id])
        for check in verdict.failed:
            failed[verdict.scenario, check][game.condition] += 1
    fewest = min(len(each) for own in results.values() for each in own.values())
    ks = range(1, min(fewest, MOST_K) + 1 if dataset.automatic else 1)
    passed = {name: {k: pass_k(list(own.values()), k) for k in ks} for name, own in results.items()}
    worst = sorted(failed.items(), key=lambda item: (-item[1].total(), item[0]))
    reliability = Table(
        "pass-k",
        "pass^k: the chance of reaching a scenario's goal in each of k trials.",
        ["k", *passed],
        [[Cell(str(k)), *(cell(own[k], SOLVED) for own in passed.values())] for k in ks],
        "With 95% intervals over scenarios.",
        terminal=True,
    )
    checks = Table(
        "failed-checks",
        "The checks that failed most often.",
        ["Scenario", "Check", *results],
        [[*key, *(f"{counts[name]:,}" for name in results)] for key, counts in worst[:MOST_ROWS]],
        labels=2,
        terminal=True,
    )
    failures = [{"scenario": id, "check": check, "failed": dict(counts)} for (id, check), counts in worst]
    return {"pass_k": passed, "failed_checks": failures}, [
        Section("scenarios", "Scenarios", [reliability, checks])
    ]


def _verdict(game: Game) -> Verdict:
    assert game.summary
    return msgspec.json.decode(game.summary.detail, type=Verdict)
