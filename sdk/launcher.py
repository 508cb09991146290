"""Starts the `give` script that give-sdk installs. Its wheel has this file as `_give_sdk/__init__.py`."""

from importlib.metadata import PackageNotFoundError, distribution
from pkgutil import resolve_name


def main() -> None:
    """Run the platform's command if it is installed, since this script may have replaced the platform's."""
    try:
        target = distribution("give-platform").entry_points["give"].value
    except PackageNotFoundError:
        target = "give.__main__:main"
    resolve_name(target)()
