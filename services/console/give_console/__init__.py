"""Everything that a researcher touches."""

from give_store import accounts as accounts
