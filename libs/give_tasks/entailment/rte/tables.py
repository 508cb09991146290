"""Scores and paired tests, for the terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from give_analysis.statistics import Comparison, Interval
from give_tasks.entailment.scores import Accuracy, Score


def show_score(score: Score, key: str) -> None:
    kind = "three-way" if score.ways == 3 else "two-way"
    print(f"{score.tag} against {key}: {score.pairs:,} pairs, {kind} key")
    groups = {
        "three-way": score.three_way,
        "two-way": score.two_way,
        **{f"{kind}, task {name}": each for name, each in score.by_task.items()},
        **{f"{kind}, length {name}": each for name, each in score.by_length.items()},
    }
    _print(
        ("", "correct", "accuracy", "95% interval"),
        (_row(name, each) for name, each in groups.items() if each),
    )
    decisions = list(score.confusion["YES"])
    _print(
        ("key", *(f"said {decision}" for decision in decisions), "precision", "recall", "F"),
        (
            (
                label,
                *(f"{count:,}" for count in score.confusion[label].values()),
                *map(_percent, (each.precision, each.recall, each.f)),
            )
            for label, each in score.classes.items()
        ),
    )
    print(f"Macro F: {_percent(score.macro_f)}\n")


def show_comparison(comparison: Comparison, measure: str) -> None:
    print(f"Paired tests of {measure}")
    _print(
        ("runs", "difference", "95% interval", "p (Holm)", "differ"),
        (
            (
                f"{pair.a} − {pair.b}",
                *_points(pair.difference),
                "–" if pair.p_holm is None else "<0.001" if pair.p_holm < 0.001 else f"{pair.p_holm:.3f}",
                "yes" if pair.differs else "not shown",
            )
            for pair in comparison.pairs
        ),
    )


def _row(name: str, each: Accuracy) -> tuple[str, ...]:
    return (
        name,
        f"{each.correct:,}/{each.pairs:,}",
        _percent(each.accuracy),
        f"{each.low:.1%} to {each.high:.1%}",
    )


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def _points(gap: Interval) -> tuple[str, str]:
    value, low, high = (
        "–" if each is None else f"{100 * each:+.1f}" for each in (gap.value, gap.low, gap.high)
    )
    return f"{value} points", f"{low} to {high}"


def _print(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True)
    for at, heading in enumerate(head):
        table.add_column(heading, justify="right" if at else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    Console(markup=False, highlight=False, emoji=False).print(table)
