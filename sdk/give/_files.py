"""Reads a small text file of the user's."""

from pathlib import Path

from give_schemas.decoding import decode_text
from give_schemas.errors import UserError


def read_text(path: Path, max_chars: int, what: str) -> str:
    """Any problem is a `UserError` that names the file. `what` is its content, such as "a prompt"."""
    most = 4 * (max_chars + 1)
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except (ValueError, RuntimeError):  # The second is for the home folder of an unknown user.
        raise UserError(f"{str(path)!r} is not a possible file name") from None
    if len(data) > most or len((text := decode_text(data, str(path))).strip()) > max_chars:
        raise UserError(f"{path}: {what} may have {max_chars:,} characters at most")
    return text
