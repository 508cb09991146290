"""Password hashes. They are worked out one at a time, in a thread, so that guessing cannot slow a game."""

import asyncio
import hashlib
import hmac
import secrets
import unicodedata

from give_console.concurrency import ConcurrencyLimit
from give_schemas.console import MIN_PASSWORD_CHARS
from give_schemas.errors import FieldError

COST = (2**15, 8, 3)
"""scrypt's N, r and p. Each hash records its own, so these can be raised."""


class Passwords:
    def __init__(self) -> None:
        self._hashing = ConcurrencyLimit(at_once=1, waiting=16)

    async def hash(self, password: str) -> str:
        if len(password) < MIN_PASSWORD_CHARS:
            raise FieldError(("password",), f"A password needs at least {MIN_PASSWORD_CHARS} characters.")
        return await self._derive(password, secrets.token_hex(16), *COST)

    async def matches(self, password: str, stored: str | None) -> bool:
        """Takes as long without a stored hash, so that the time does not tell which accounts exist."""
        if stored is None:
            await self._derive(password, "", *COST)
            return False
        _, n, r, p, salt, _ = stored.split("$")
        return hmac.compare_digest(await self._derive(password, salt, int(n), int(r), int(p)), stored)

    async def _derive(self, password: str, salt: str, n: int, r: int, p: int) -> str:
        typed = unicodedata.normalize("NFKC", password).encode()
        async with self._hashing.take():
            key = await asyncio.to_thread(
                hashlib.scrypt, typed, salt=salt.encode(), n=n, r=r, p=p, maxmem=256 * n * r, dklen=32
            )
        return f"scrypt${n}${r}${p}${salt}${key.hex()}"
