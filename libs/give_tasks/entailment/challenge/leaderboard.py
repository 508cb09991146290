"""Scores and compares the accepted runs. Only a job's process imports this."""

from give_schemas.entailment import Response, Run
from give_schemas.submissions import MAX_TESTED_RUNS, Entry, Figure, Leaderboard, PairedTest
from give_store.database import Database
from give_tasks.entailment.challenge import records
from give_tasks.entailment.files import check_run
from give_tasks.entailment.scores import compare_runs, score


async def make(db: Database, challenge: str) -> Leaderboard:
    key = (await records.key(db, challenge)).pairs
    assert key.ways
    entries, runs = [], {}
    async for submission, content in records.accepted(db, challenge):
        run = check_run(content, submission.tag, key.ids).run
        assert run
        runs[run.tag] = Run(run.tag, False, {id: Response(r.decision) for id, r in run.responses.items()})
        found = score(run, key)
        finest, two_way = found.three_way or found.two_way, found.two_way
        entries.append(
            Entry(
                rank=0,
                tag=run.tag,
                team=submission.team,
                organisation=submission.organisation,
                description=submission.description,
                justifications=submission.justifications,
                accuracy=Figure(finest.accuracy, finest.low, finest.high),
                two_way=Figure(two_way.accuracy, two_way.low, two_way.high),
                letters="",
            )
        )
    if not entries:
        return Leaderboard(len(key.pairs), key.ways, [], [])
    entries.sort(key=lambda entry: (-entry.accuracy.value, entry.tag))
    values = [entry.accuracy.value for entry in entries]
    compared = compare_runs([runs[entry.tag] for entry in entries[:MAX_TESTED_RUNS]], key)
    letters = {each.condition: each.letters or "a" for each in compared.estimates}
    for entry in entries:
        entry.rank, entry.letters = 1 + values.index(entry.accuracy.value), letters.get(entry.tag, "")
    tests = []
    for pair in compared.pairs:
        value, low, high = pair.difference.value, pair.difference.low, pair.difference.high
        assert value is not None and low is not None and high is not None
        tests.append(PairedTest(pair.a, pair.b, Figure(value, low, high), pair.p, pair.p_holm, pair.differs))
    return Leaderboard(len(key.pairs), key.ways, entries, tests)
