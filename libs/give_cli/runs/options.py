"""What the options of the commands that start a run have in common."""

from typing import Annotated

from cyclopts import Parameter

from give_schemas.errors import UserError

Several = Annotated[list[str] | None, Parameter(consume_multiple=True, negative="")]
Switch = Annotated[bool, Parameter(negative="")]


def check_ranges(**options: tuple[float | None, float, float]) -> None:
    """Each option comes with its value, if it was given, and the least and the most that it may be."""
    for option, (value, least, most) in options.items():
        if value is not None and not least <= value <= most:
            raise UserError(f"--{option} must be from {least} to {most:,}, not {value}")
