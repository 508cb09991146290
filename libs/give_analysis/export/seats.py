"""The table of who held each seat of each episode."""

from collections.abc import Iterator

from give_analysis.conditions import Condition
from give_analysis.export.columns import Column, Table, Values
from give_analysis.games import Game

SEATS = Table(
    "seats",
    (
        Column("episode", "text", "The episode's id."),
        Column("seat", "text", "The seat's name."),
        Column("kind", "text", "Who held it: person, system or simulated."),
        Column("participation", "text", "The participation's random id, for a participant."),
        Column("name", "text", "person, or the name of the system or the simulated player."),
        Column("version", "text", "The program's version."),
        Column("condition", "text", "The episode's condition."),
        Column("counted", "boolean", "Whether the report counts the episode."),
        Column("effort", "integer", "How much a participant did: by default, their number of actions."),
        Column(
            "ended", "boolean", "Whether this seat ended the episode by quitting, staying away or failing."
        ),
    ),
)


def seat_rows(game: Game, condition: Condition) -> Iterator[Values]:
    summary = game.summary
    for holder in condition.seats:
        conduct = summary.seats.get(holder.seat) if summary else None
        yield holder._asdict() | {
            "episode": game.episode,
            "participation": game.people.get(holder.seat),
            "version": holder.version or None,
            "condition": game.condition,
            "counted": game.left_out is None,
            "effort": conduct.effort if conduct else None,
            "ended": summary.ended_by == holder.seat if summary else None,
        }
