"""The table of observations: exactly the values that the report tests, one to a row."""

from collections.abc import Iterator

from give_analysis.dataset import Dataset
from give_analysis.export.columns import Column, Table, Values
from give_analysis.games import Game
from give_analysis.observations import FACTOR, Observer, Place, value_of

_GAMES_AT_ONCE = 200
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
    names = sorted(dataset.census.factors)
    factors = (Column(FACTOR + name, "text", "The level of the study's factor.") for name in names)
    return Table("observations", (*_COLUMNS, *factors))


def observation_rows(dataset: Dataset) -> Iterator[list[Values]]:
    """Make the rows, a few games at a time."""
    observer = Observer(dataset)
    for start in range(0, len(dataset.games), _GAMES_AT_ONCE):
        games = list(dataset.games[start : start + _GAMES_AT_ONCE])
        about: dict[tuple[str, str, bool], Values] = {}
        rows: list[Values] = []
        for measure in dataset.measures:
            shared = {
                "measure": measure.id,
                "kind": measure.kind,
                "primary": measure.id == dataset.plan.primary,
            }
            by_seat = observer.by_seat(measure)
            for game in observer.games(measure, games):
                value, denominator = value_of(game, measure.id)
                if value is not None:
                    if (key := (game.episode, game.participant, by_seat)) not in about:
                        about[key] = _about(game, observer.place(game, measure), dataset)
                    rows.append({**about[key], **shared, "value": value, "denominator": denominator})
        yield rows


def _about(game: Game, place: Place, dataset: Dataset) -> Values:
    return {
        **place._asdict(),
        **{FACTOR + name: level for name, level in place.factors},
        "episode": game.episode,
        "participation": game.participant if game.participant in dataset.people else None,
        "stratum": place.stratum or None,
        "cluster": game.unit,
    }
