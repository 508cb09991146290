"""The error that users see."""


class UserError(Exception):
    """Bad input or a bad set-up. The message names the cause, and is shown without a traceback."""


class FieldError(UserError):
    """A mistake in a study. `trail` leads to the setting, as in `("worlds", 2)`."""

    def __init__(self, trail: tuple[str | int, ...], message: str) -> None:
        super().__init__(message)
        self.trail = trail


class UnreachableError(UserError):
    """A server does not answer. Trying again later may work."""


def later_format(number: int, newest: int) -> str:
    """Why a file from a later version is refused."""
    return f"the file has format {number}, and this version reads up to {newest}: upgrade give-platform"
