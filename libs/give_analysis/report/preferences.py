"""A Bradley-Terry ranking as tables and a plot."""

from typing import TYPE_CHECKING

from give_analysis.report.blocks import Cell, Plot, Table
from give_analysis.report.model import Estimate
from give_analysis.report.wording import cell, count, p_value, percent
from give_analysis.statistics.ranking import Ranking
from give_analysis.statistics.results import Duel, Interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_PAIRS = 45


def ranking_blocks(id: str, question: str, ranking: Ranking) -> list[Table | Plot | str]:
    if not ranking.strengths:
        return [f"There are no comparisons yet for “{question}”"]
    split = ranking.strengths[-1].group > 1
    rows: list[list[Cell | str] | str] = []
    for each in ranking.strengths:
        if split and (heading := f"Group {each.group}") not in rows:
            rows.append(heading)
        record = (f"{n:,}" for n in (each.wins, each.ties, each.losses))
        rows.append([each.name, cell(_estimate(each.strength), None, 2), *record])
    note = (
        f"From {count(ranking.contests, 'comparison')} by {count(ranking.clusters, 'participant')}. "
        "A strength is in log odds against the average, with a 95% interval."
    )
    head = ["System", "Strength", "Wins", "Ties", "Losses"]
    caption = f"Bradley-Terry ranking for “{question}”"
    blocks: list[Table | Plot | str] = [
        Table(id, caption, head, rows, " ".join([note, *ranking.caveats]), terminal=True)
    ]

    def draw() -> "Figure":
        from give_analysis.report.plots import strengths

        return strengths({each.name: _estimate(each.strength) for each in ranking.strengths})

    if not split and len(ranking.strengths) > 2:
        blocks.append(Plot(f"{id}-strengths", f"Strengths, with 95% intervals, for “{question}”", draw))
    head = ["Pair", "First is preferred", "p", "p (Holm)", "Differ"]
    pairs = [_pair(pair) for pair in ranking.pairs]
    caption, folded = f"Pairwise preferences for “{question}”", len(pairs) > MAX_PAIRS
    return [*blocks, Table(f"{id}-pairs", caption, head, pairs, ranking.method, folded=folded)]


def _estimate(interval: Interval) -> Estimate:
    return Estimate(interval.value, interval.low, interval.high, 0)


def _pair(pair: Duel) -> list[Cell | str]:
    chance = pair.chance
    limits = "" if chance.low is None else f"[{percent(chance.low)}, {percent(chance.high)}]".replace("%", "")
    verdict = Cell("yes", strong=True) if pair.differs else "untested" if pair.p is None else "not shown"
    figure = Cell(percent(chance.value), limits)
    return [f"{pair.a} vs {pair.b}", figure, p_value(pair.p), p_value(pair.p_holm), verdict]
