"""The error that users see."""


class UserError(Exception):
    """Bad input or a bad set-up. The message names the cause, and is shown without a traceback."""
