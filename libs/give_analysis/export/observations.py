"""The table of observations: exactly the values that the report tests, one to a row."""

from collections.abc import Iterator

from give_analysis.dataset import Dataset
from give_analysis.export.columns import Column, Table, Values
from give_analysis.observations import FACTOR, Observer, factor_terms

_COLUMNS = (
    Column("measure", "text", "The measure's id. The manifest defines each."),
    Column("kind", "text", "binary, proportion, ordinal, count or continuous."),
    Column("primary", "boolean", "Whether this is the plan's primary measure."),
    Column("episode", "text", "The id of a counted episode."),
    Column("participation", "text", "Whose value it is, in a study."),
    Column("condition", "text", "The report's name for who played."),
    Column("system", "text", "The condition without its options."),
    Column("stratum", "text", "What conditions are compared within: the world, and for a rating the seat."),
    Column("cluster", "text", "Rows that share this are not independent: a person, a giver or an item."),
    Column("position", "integer", "The episode's place among its participant's episodes, from 0."),
    Column("value", "number", "The value, or a proportion's numerator."),
    Column("denominator", "number", "A proportion's denominator, and otherwise 1."),
)


def observations_table(dataset: Dataset) -> Table:
    factors = (
        Column(term, "text", "The level of the study's factor.") for term in factor_terms(dataset.games)
    )
    return Table("observations", (*_COLUMNS, *factors))


def observation_rows(dataset: Dataset) -> Iterator[list[Values]]:
    """Make the rows, a measure at a time."""
    observer = Observer(dataset)
    for measure in dataset.measures:
        shared = {"measure": measure.id, "kind": measure.kind, "primary": measure.id == dataset.plan.primary}
        yield [
            row._asdict()
            | shared
            | {FACTOR + name: level for name, level in row.factors.items()}
            | {"participation": row.participation if row.participation in dataset.people else None}
            | {"stratum": row.stratum or None}
            for row in observer.rows(measure)
            if row.value is not None
        ]
