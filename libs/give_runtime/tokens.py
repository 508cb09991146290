"""Tokens that are signed, and what is stored of those that are not."""

import hashlib
import hmac


def digest(secret: str) -> str:
    """What the database keeps of a random token or key."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Tokens:
    """A participant's or a giver's token: their random id, signed. Checking one needs no database."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def issue(self, participation: str) -> str:
        return f"{participation}.{hmac.digest(self._secret, participation.encode(), 'sha256').hex()[:32]}"

    def holder(self, token: str) -> str | None:
        participation = token.partition(".")[0]
        return (
            participation
            if token.isascii() and hmac.compare_digest(token, self.issue(participation))
            else None
        )
