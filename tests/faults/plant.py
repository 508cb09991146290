"""Shows that the checker can fail: each plant spoils one stored game, and is then rolled back."""

from tests.faults.checker import check

LAST = "(SELECT max(seq) FROM events WHERE episode = $1 AND type = 'instructed')"
END = "(SELECT max(seq) FROM events WHERE episode = $1)"
WHO = "(SELECT participation FROM episodes WHERE id = $1)"
ROW = f"UPDATE episodes SET last_seq = {END} WHERE id = $1"

# The loss and the duplicate leave the numbering whole, so a count of rows would find neither.
PLANTS = {
    "a loss": (
        "missing",
        f"""UPDATE events SET type = 'noted', data = '{{"type":"noted","text":"-"}}'
            WHERE episode = $1 AND seq = {LAST}""",
    ),
    "a duplicate": (
        "twice",
        f"UPDATE events SET seq = seq + 1 WHERE episode = $1 AND seq = {END}",
        f"""INSERT INTO events (episode, seq, type, at, wall, data, v)
            SELECT episode, {END} - 1, type, at, wall, data, v FROM events
            WHERE episode = $1 AND seq = {LAST}""",
        ROW,
    ),
    "a gap": ("gap", "DELETE FROM events WHERE episode = $1 AND seq = 2"),
    "a wrong ending": (
        "wrong ending",
        f"""UPDATE events SET data = '{{"type":"ended","outcome":"timed_out"}}'
            WHERE episode = $1 AND seq = {END}""",
    ),
    "a game without an end": (
        "stranded",
        f"DELETE FROM events WHERE episode = $1 AND seq = {END}",
        "UPDATE episodes SET complete = false, outcome = NULL WHERE id = $1",
    ),
    "a person without a way out": ("stranded", f"UPDATE participations SET exit = NULL WHERE id = {WHO}"),
    "an instruction that nobody gave": (
        "invented",
        f"""UPDATE events SET data = (data::jsonb || '{{"text": "Jump."}}')::text
            WHERE episode = $1 AND seq = {LAST}""",
    ),
    "an action that nobody took": (
        "invented",
        f"UPDATE events SET client_at = 1 WHERE episode = $1 AND seq = {END}",
    ),
    "an answer that nobody gave": (
        "invented",
        f"UPDATE answers SET value = '9' WHERE participation = {WHO} AND item = 'point'",
    ),
    "a lost answer": ("missing", f"DELETE FROM answers WHERE participation = {WHO} AND item = 'words'"),
    "a second game": (
        "assigned twice",
        f"UPDATE episodes SET participation = {WHO}",
    ),
}


async def plant(db, seen):
    """For each plant, whether the checker reported a new problem of the right kind."""
    episode = next(each.episode for each in seen.players if each.answers and each.outcome == "cancelled")
    before = set(await check(db, seen, [episode]))
    caught = {}
    for name, (kind, *statements) in PLANTS.items():
        await db.execute("BEGIN")
        for statement in statements:
            await db.execute(statement, episode)
        caught[name] = any(each.startswith(kind) for each in set(await check(db, seen, [episode])) - before)
        await db.execute("ROLLBACK")
    return caught
