"""The scores of entailment runs, from run files and from the log alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from give_analysis.statistics import Comparison, Interval, Observation, compare
from give_analysis.statistics.estimates import wilson
from give_analysis.summaries import Summary
from give_schemas.base import Outcome
from give_schemas.entailment import DECISIONS, Decision, Gold, PairSet, Run, Ways
from give_schemas.errors import UserError
from give_tasks.entailment.marking import collapse, right, right_two_way
from give_tasks.entailment.summary import Detail, detail_of

ALPHA = 0.05
NO_DECISION = "none"
"""The confusion matrix has this column only if a system has failed on some pair."""
_TWO_WAY: tuple[Gold, ...] = ("YES", "NOT_ENTAILED")


class Accuracy(Struct, frozen=True):
    """A share of right decisions, with Wilson's 95% limits."""

    pairs: int
    correct: int
    accuracy: float
    low: float
    high: float


class ClassScore(Struct, frozen=True):
    """A share of nothing is None."""

    precision: float | None
    recall: float | None
    f: float | None
    gold: int
    given: int


class Score(Struct, frozen=True):
    """Except in `two_way`, decisions are marked as finely as the key allows."""

    tag: str
    pairs: int
    ways: Ways
    correct: int
    accuracy: float
    interval: Interval
    three_way: Accuracy | None
    two_way: Accuracy
    classes: dict[str, ClassScore]
    macro_f: float
    """The mean F of the labels that the key or the run uses."""
    confusion: dict[str, dict[str, int]]
    """By the key's label, and then by the decision."""
    by_task: dict[str, Accuracy]
    by_length: dict[str, Accuracy]
    notices: tuple[str, ...]


class _Cell(NamedTuple):
    gold: Gold
    decision: Decision | None
    task: str
    length: str


class EntailmentTally:
    """Gathers one system's decisions, in memory that does not grow with their number."""

    def __init__(self) -> None:
        self._cells: Counter[_Cell] = Counter()
        self._decisions: Counter[str] = Counter()
        self._ways: Ways = 3

    def add(self, summary: Summary, outcome: Outcome) -> None:
        self.count(detail_of(summary))

    def count(self, detail: Detail) -> None:
        self._decisions[detail.decision or NO_DECISION] += 1
        if detail.gold:
            self._cells[_Cell(detail.gold, detail.decision, detail.task, detail.length)] += 1
        if detail.ways == 2:
            self._ways = 2

    def score(self, tag: str = "") -> Score | None:
        """Score the decisions, or return None if no pair has a label.

        If any is from a two-way key, all are marked two-way.
        """
        cells: Counter[_Cell] = Counter()
        for cell, count in self._cells.items():
            cells[cell._replace(gold=collapse(cell.gold)) if self._ways == 2 else cell] += count
        return _score(tag, cells, self._ways) if cells else None

    def measures(self) -> dict[str, Any]:
        found = self.score()
        figures: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(found)) or {}
        figures.pop("tag", None)
        return {
            **dict.fromkeys(("accuracy", "macro_f")),
            **figures,
            "pairs": self._decisions.total(),
            "two_way_accuracy": found and found.two_way.accuracy,
            "decisions": dict(sorted(self._decisions.items())),
        }


def tally(details: Iterable[Detail], tag: str = "") -> Score | None:
    """The score of logged episodes, or None if their pairs had no key."""
    gathered = EntailmentTally()
    for detail in details:
        gathered.count(detail)
    return gathered.score(tag)


def score(run: Run, key: PairSet) -> Score:
    """A pair of the key's that the run lacks is wrong."""
    found = tally(_details(run, key), run.tag)
    if found is None:
        raise UserError(f"{key.source}: the pairs have no labels, so this is not a key")
    return found


def compare_runs(runs: Sequence[Run], key: PairSet, two_way: bool = False) -> Comparison:
    """Test every two runs, paired on the key's pairs. Their tags must differ."""
    mark = right_two_way if two_way else right
    observations = [
        Observation(mark(detail.gold, detail.decision), run.tag, cluster=detail.id)
        for run in runs
        for detail in _details(run, key)
        if detail.gold
    ]
    tags = [run.tag for run in runs]
    return compare(observations, "binary", conditions=tags, alpha=ALPHA, cluster_name="pair")


def _details(run: Run, key: PairSet) -> Iterable[Detail]:
    for pair in key.pairs:
        response = run.responses.get(pair.id)
        decision = response.decision if response else None
        yield Detail(pair.id, pair.task, pair.length, pair.gold, decision, key.ways)


def _score(tag: str, cells: Counter[_Cell], ways: Ways) -> Score:
    labels: tuple[Gold, ...] = DECISIONS if ways == 3 else _TWO_WAY
    given = {cell.decision for cell in cells}
    columns = (*DECISIONS, None) if None in given else DECISIONS
    confusion = {str(label): {column or NO_DECISION: 0 for column in columns} for label in labels}
    for cell, count in cells.items():
        confusion[cell.gold][cell.decision or NO_DECISION] += count
    classes = {str(label): _class_score(label, cells) for label in labels}
    overall = _accuracy(cells)
    notices: tuple[str, ...] = ()
    if ways == 3 and "NO" in given and "UNKNOWN" not in given:
        notices = (
            f"{tag or 'The system'} never answers UNKNOWN, and its NO is marked as “contradicts”. "
            "If it means “not entailed”, read the two-way accuracy.",
        )
    return Score(
        tag=tag,
        pairs=overall.pairs,
        ways=ways,
        correct=overall.correct,
        accuracy=overall.accuracy,
        interval=Interval(overall.accuracy, overall.low, overall.high),
        three_way=overall if ways == 3 else None,
        two_way=_accuracy(cells, right_two_way),
        classes=classes,
        macro_f=fmean(each.f for each in classes.values() if each.f is not None),
        confusion=confusion,
        by_task=_breakdown(cells, lambda cell: cell.task),
        by_length=_breakdown(cells, lambda cell: cell.length),
        notices=notices,
    )


def _accuracy(cells: Counter[_Cell], mark: Callable[[Gold, Decision | None], bool] = right) -> Accuracy:
    pairs = cells.total()
    correct = sum(count for cell, count in cells.items() if mark(cell.gold, cell.decision))
    return Accuracy(pairs, correct, correct / pairs, *wilson(correct / pairs, pairs, ALPHA))


def _class_score(label: Gold, cells: Counter[_Cell]) -> ClassScore:
    gold = sum(count for cell, count in cells.items() if cell.gold == label)
    given = sum(count for cell, count in cells.items() if right(label, cell.decision))
    both = sum(count for cell, count in cells.items() if cell.gold == label and right(label, cell.decision))
    return ClassScore(_share(both, given), _share(both, gold), _share(2 * both, gold + given), gold, given)


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _breakdown(cells: Counter[_Cell], group: Callable[[_Cell], str]) -> dict[str, Accuracy]:
    groups: dict[str, Counter[_Cell]] = {}
    for cell, count in cells.items():
        if name := group(cell):
            groups.setdefault(name, Counter())[cell] = count
    return {name: _accuracy(groups[name]) for name in sorted(groups)}
