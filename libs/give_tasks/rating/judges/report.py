"""The report's section on model judges."""

from collections.abc import Iterator, Sequence

from give_analysis.report.blocks import Cell, Section, Table
from give_analysis.report.wording import count, number, percent
from give_analysis.statistics.agreement import Agreement
from give_analysis.statistics.prediction_powered import FEWEST_ITEMS
from give_tasks.rating.cells import figure, share
from give_tasks.rating.judges.findings import Trust

Rows = list[list[Cell | str] | str]


def judges_section(found: Sequence[Trust]) -> Section:
    opening = (
        "The judges' ratings are model-labelled. They count in no other section. A judge can stand in for a "
        "rater if it agrees with people about as well as they agree with each other, and is no more biased."
    )
    blocks = [block for at, each in enumerate(found, 1) for block in _tables(f"judge-{at}", each)]
    return Section("judges", "Can I trust this judge?", [opening, *blocks])


def _tables(id: str, trust: Trust) -> Iterator[Table]:
    who = f"{trust.judge}{f' ({trust.version})' * bool(trust.version)}"
    rows: Rows = [
        [
            f"Agreement with a person (alpha){f': {part}' * bool(part)}",
            _alpha(own),
            _alpha(trust.among_people[part]),
        ]
        for part, own in trust.with_people.items()
    ]
    rows.append(["Correlation of score with length", *(number(each, 2) for each in trust.length)])
    if trust.consistent is not None:
        first = share(trust.first_shown) if trust.first_shown else ""
        rows.append(["Prefers the first to the last alternative (50% is fair)", first, ""])
        rows.append(["Same answer in both orders", percent(trust.consistent), ""])
    rows.append(["Answers missing or unreadable", f"{trust.missing:,} of {trust.asked:,}", ""])
    note = (
        "Both columns are about the items that the judge and people both rated. A correlation with length "
        "(Spearman's) that is far from people's is a length bias."
    )
    caption = f"The model judge {who} on “{trust.text}”"
    yield Table(id, caption, ["", "Judge", "People"], rows, note, terminal=True)
    if trust.estimates:
        yield _estimates(id, trust)
    if trust.differences:
        rows = [[each.item, each.judge, ", ".join(each.people)] for each in trust.differences]
        caption = f"The {count(len(rows), 'item')} on which {trust.judge} and people differ most"
        yield Table(f"{id}-differences", caption, ["Item", "Judge", "People"], rows, labels=3, folded=True)


def _alpha(agreement: Agreement) -> Cell:
    return (
        Cell(number(agreement.alpha.value, 2), agreement.note)
        if agreement.note
        else figure(agreement.alpha, 2)
    )


def _estimates(id: str, trust: Trust) -> Table:
    rows: Rows = [
        [
            each.system + f": {each.choice}" * bool(each.choice),
            number(each.judge, 2),
            figure(each.people, 2),
            figure(each.combined.mean, 2) if each.combined else number(None),
            f"{number(each.combined.gain, 1)} times" if each.combined else number(None),
        ]
        for each in trust.estimates
    ]
    note = (
        "The prediction-powered estimate is of people's mean, and its 95% interval holds however biased "
        "the judge "
        "is, provided that people rated a random part of the items. The last column says how many times more "
        f"ratings people alone would need for that precision. It needs {FEWEST_ITEMS} items that people "
        "rated."
    )
    head = ["System", "Judge alone", "People alone", "Prediction-powered", "Worth"]
    caption = (
        f"Means{f' ({trust.score})' * bool(trust.score)} for “{trust.text}”, with help from {trust.judge}"
    )
    return Table(f"{id}-estimates", caption, head, rows, note, terminal=True)
