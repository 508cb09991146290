"""Limits the guesses at passwords, without letting a stranger lock an account's owner out."""

import hmac
import time
from collections.abc import Mapping

from give_runtime.addresses import visitor_address as visitor_address
from give_store.database import Database
from give_store.tables import sign_in_attempts

WINDOW_SECONDS = 900
MAX_PER_VISITOR = 10
"""At one name: from one address, or from the browsers that have signed in under it."""
MAX_PER_ADDRESS = 100
MAX_PER_NAME = 100
"""From all other browsers together."""

Allowances = Mapping[str, int]
"""The counts that a guess adds to, each with its limit."""


class Attempts:
    """Names count whether or not there is such an account. Only keyed digests are stored."""

    def __init__(self, db: Database, secret: str) -> None:
        self._db, self._secret = db, secret.encode()

    def _digest(self, *parts: str) -> str:
        return hmac.digest(self._secret, ascii(parts).encode(), "sha256").hex()

    def mark(self, name: str, password_hash: str | None) -> str:
        """What a browser keeps once it has signed in. A new password voids it."""
        return self._digest("mark", name.lower(), password_hash or "")

    def allowances(self, name: str, password_hash: str | None, address: str, mark: str) -> Allowances:
        name = name.lower()
        if hmac.compare_digest(ascii(mark), ascii(self.mark(name, password_hash))):
            return {self._digest("owner", mark): MAX_PER_VISITOR}
        return {
            self._digest("address", address): MAX_PER_ADDRESS,
            self._digest("visitor", name, address): MAX_PER_VISITOR,
            self._digest("name", name): MAX_PER_NAME,
        }

    async def take(self, allowances: Allowances) -> bool:
        """Counted before the password is looked at, so that guesses sent together gain nothing.

        A refused guess counts nowhere, so one address cannot use a name's allowance up.
        """
        table, now = sign_in_attempts, time.time()
        more = {"attempts": table.c.attempts + 1}
        count = self._db.insert(table).on_conflict_do_update(index_elements=["digest"], set_=more)
        async with self._db.write(lock="attempts") as connection:
            await connection.execute(table.delete().where(table.c.since < now - WINDOW_SECONDS))
            counted = await connection.execute(table.select().where(table.c.digest.in_(list(allowances))))
            if any(row.attempts >= allowances[row.digest] for row in counted.all()):
                return False
            await connection.execute(
                count, [{"digest": key, "attempts": 1, "since": now} for key in allowances]
            )
        return True

    async def give_back(self, allowances: Allowances) -> None:
        """Uncount an attempt whose password was right.

        Earlier guesses still count, or signing in would buy more of them.
        """
        table = sign_in_attempts
        async with self._db.write(lock="attempts") as connection:
            taken = table.update().where(table.c.digest.in_(list(allowances)), table.c.attempts > 0)
            await connection.execute(taken.values(attempts=table.c.attempts - 1))

    async def forget_old(self) -> None:
        table = sign_in_attempts
        async with self._db.write(lock="attempts") as connection:
            await connection.execute(table.delete().where(table.c.since < time.time() - WINDOW_SECONDS))
