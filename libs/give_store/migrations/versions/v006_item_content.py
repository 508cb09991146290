"""Items are counted by their content, and without the ratings that the analysis leaves out."""

import hashlib
from collections import Counter

import msgspec
from alembic import op
from sqlalchemy import Boolean, Column, Integer, Text, text

revision = "006"
down_revision = "005"

_THEIRS = "SELECT participation FROM assignments WHERE study = :study AND study_version = :version"


def upgrade() -> None:
    for column in (Column("fingerprint", Text), Column("flagged", Boolean), Column("judged_step", Integer)):
        op.add_column("item_allocations", column)
    db = op.get_bind()
    used = "SELECT * FROM study_versions WHERE study IN (SELECT study FROM item_allocations)"
    for row in db.execute(text(used)).all():
        version = {"study": row.study, "version": row.version}
        digest = (
            (msgspec.json.decode(row.data)["file"].get("rating") or {})
            .get("items", "")
            .removeprefix("upload:")
        )
        data = db.scalar(text("SELECT data FROM uploads WHERE digest = :digest"), {"digest": digest})
        keys = _fingerprints(data or "[]")
        given = text(f"SELECT participation, item FROM item_allocations WHERE participation IN ({_THEIRS})")
        if rows := [{"who": who, "id": id, "key": keys.get(id)} for who, id in db.execute(given, version)]:
            update = (
                "UPDATE item_allocations SET fingerprint = :key WHERE participation = :who AND item = :id"
            )
            db.execute(text(update), rows)


def _fingerprints(upload: str) -> dict[str, str]:
    """By item id, as the rating task works them out."""
    keys, seen = {}, Counter[bytes]()
    for item in msgspec.json.decode(upload):
        if not item.get("gold"):
            content = (item.get("context", ""), item["outputs"])
            copy = seen[encoded := msgspec.json.encode(content)]
            keys[item["id"]] = hashlib.sha256(msgspec.json.encode((*content, copy))).hexdigest()[:16]
            seen[encoded] += 1
    return keys
