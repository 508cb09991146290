"""Which of an instruction's pointers the player is shown."""

from math import isfinite

from msgspec.structs import replace

from give_schemas import hunt
from give_tasks.hunt.geometry import Layout, tile_of

_LONGEST_QUOTED_ID = 32


def pointers(
    command: hunt.Instruct, number: int, layout: Layout, options: hunt.HuntOptions
) -> tuple[hunt.Pose | None, str | None, list[hunt.PointerRefused]]:
    """Return the arrow and the highlight to show, and a refusal for each that is left out."""
    refused = []
    arrow, highlight = command.arrow, command.highlight
    if arrow is not None:
        if not options.arrows:
            refused.append(hunt.PointerRefused(number, "arrow", "not_allowed", "This game allows no arrows."))
        elif not all(map(isfinite, (arrow.x, arrow.y, arrow.heading))) or tile_of(arrow) not in layout.tiles:
            reason = f"The arrow ({arrow.x:g}, {arrow.y:g}, heading {arrow.heading:g}) is not on the floor."
            refused.append(hunt.PointerRefused(number, "arrow", "off_floor", reason))
        arrow = None if refused else _centred(arrow)
    if highlight is not None and not (options.highlights and highlight in layout.places):
        if options.highlights:
            reason = f"The highlight is on {highlight[:_LONGEST_QUOTED_ID]!r}, but no object has that id."
            refused.append(hunt.PointerRefused(number, "highlight", "unknown_object", reason))
        else:
            reason = "This game allows no highlights."
            refused.append(hunt.PointerRefused(number, "highlight", "not_allowed", reason))
        highlight = None
    return arrow, highlight, refused


def _centred(arrow: hunt.Pose) -> hunt.Pose:
    """Move an arrow to the middle of its tile, from where it can reach through no wall."""
    x, y = tile_of(arrow)
    return hunt.Pose(float(x), float(y), round(arrow.heading, 1) % 360.0)


def for_player(event: hunt.Instructed) -> hunt.Instructed:
    """The text and the pointers. What the system meant by them stays in the log."""
    return event if event.refers_to is None else replace(event, refers_to=None)
