"""The versions of baselines whose source has changed while all that they say has stayed the same."""

_RELEASED_AS = {"8ab7443cf122": "9856665079e1", "babe99ee3a29": "6be95982f29a"}
"""By the hash of today's source. Any further edit gives another hash, and so a new version."""


def as_released(source_hash: str) -> str:
    """Return the version of a source. A study that has pinned the earlier one thus survives an upgrade."""
    return _RELEASED_AS.get(source_hash, source_hash)
