"""Check a DialPort server from Python, as `give system check` does."""

from typing import TYPE_CHECKING

from give._exports import lazy_exports
from give._http.policy import AddressPolicy
from give._http.protocol import Check, Step

if TYPE_CHECKING:
    from give_tasks.dialog.dialport.check import check
    from give_tasks.dialog.dialport.client import base_url
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "give_tasks.dialog.dialport.check": "check",
            "give_tasks.dialog.dialport.client": "base_url",
        },
    )

__all__ = ["AddressPolicy", "Check", "Step", "base_url", "check"]
