"""Check a DialPort server from Python, as `give system check` does."""

from give._dialport.check import Check, Step, check
from give._dialport.client import base_url
from give._http.policy import AddressPolicy

__all__ = ["AddressPolicy", "Check", "Step", "base_url", "check"]
