"""Runs a judge over a study's items."""

import asyncio
import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from give.llm import LlmError
from give_core.answers import AnswerError
from give_schemas.errors import UserError
from give_schemas.rating import Card, RatingAnswer, RatingQuestion, Showing
from give_schemas.study import Study
from give_store import media
from give_store.database import Database
from give_tasks.rating import other, studyitems
from give_tasks.rating.answers import check_answer
from give_tasks.rating.judges.base import Judge, Sheet, Verdict
from give_tasks.rating.judging import in_file_order
from give_tasks.rating.passages import media_of
from give_tasks.rating.rules import card_of
from give_tasks.rating.summary import judgement_of

MOST_FAILURES_IN_A_ROW = 5
MAX_REPLY_CHARS = 8_000


class Tally(msgspec.Struct):
    """How a run went. Field names are those of its JSON."""

    judge: str
    version: str
    requests: int = 0
    """One for each item, and two for each comparison."""
    resumed: int = 0
    cached: int = 0
    asked: int = 0
    failed: int = 0
    """Requests that got no answer. The next run repeats them."""
    unreadable: int = 0
    """Answers of this run that are recorded as missing."""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    error: str = ""


class Judging:
    """One run. Each rating is stored as it comes, so that another run goes on from there."""

    def __init__(self, db: Database, study: Study, name: str, judge: Judge) -> None:
        assert study.file.rating
        self._db, self._file, self._settings, self._judge = db, study.file, study.file.rating, judge
        self.tally, self._failures = Tally(name, judge.version), 0

    async def run(self, concurrency: int, limit: int | None, progress: Callable[[int, int], object]) -> Tally:
        pool, tally = await studyitems.pool(self._db, self._settings), self.tally
        stored, waiting = await other.requests_of(self._db, self._file.id, tally.judge), []
        for id, item in sorted(pool.items.items())[:limit]:
            sides = tuple(range(len(item.outputs)))
            for order in dict.fromkeys((sides, sides[::-1])):
                showing = Showing(item, order, "ordinary")
                asked = tally.judge, tally.version, card_of(showing, 1), order, self._settings.questions
                request = hashlib.sha256(msgspec.json.encode((*asked, self._file.instructions))).hexdigest()
                tally.requests += 1
                waiting += [(request, showing)] * ((request, id) not in stored)
        tally.resumed = tally.requests - len(waiting)

        async def work(queue: Iterator[tuple[str, Showing]]) -> None:
            while self._failures < MOST_FAILURES_IN_A_ROW and (job := next(queue, None)):
                await self._rate(*job)
                progress(tally.resumed + tally.cached + tally.asked + tally.failed, tally.requests)

        queue = iter(waiting)
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(concurrency):
                    group.create_task(work(queue))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        return tally

    async def _rate(self, request: str, showing: Showing) -> None:
        tally, questions = self.tally, self._settings.questions
        if earlier := await other.cached(self._db, request):
            tally.cached += 1
            # Both orders are their own inverse, so this gives back the letters of the page.
            given = {
                each.id: in_file_order(each, showing, earlier.judgement.answers[each.id])
                for each in questions
            }
            rating = replace(earlier, judgement=judgement_of(showing, questions, given))
        elif verdict := await self._ask(showing):
            given = {each.id: _checked(each, verdict.answers, card_of(showing, 1)) for each in questions}
            tally.asked += 1
            tally.unreadable += sum(given[each.id] is None for each in questions if each.required)
            tally.prompt_tokens += verdict.prompt_tokens
            tally.completion_tokens += verdict.completion_tokens
            judged, reply = judgement_of(showing, questions, given), verdict.reply[:MAX_REPLY_CHARS]
            rating = other.OtherRating(
                "model", tally.judge, tally.judge, questions, judged, tally.version, reply
            )
        else:
            return
        await other.store(self._db, self._file.id, [(request, rating)])

    async def _ask(self, showing: Showing) -> Verdict | None:
        files = {each.name: await self._read(each.name) for each in media_of(showing.item)}
        sheet = Sheet(card_of(showing, 1), self._settings.questions, self._file.instructions, files)
        try:
            verdict = await self._judge.rate(sheet)
        except Exception as error:
            if isinstance(error, UserError) and not isinstance(error, LlmError):
                raise
            cause = error if isinstance(error, LlmError) else f"{type(error).__name__}: {error}"
            self.tally.error = f"item {showing.item.id!r}: {cause}"
            self.tally.failed += 1
            self._failures += 1
            return None
        self._failures = 0
        if not isinstance(verdict, Verdict | Mapping):
            raise UserError(f"the judge returned {verdict!r:.60}, and not a dict of answers by question id")
        return verdict if isinstance(verdict, Verdict) else Verdict(verdict)

    async def _read(self, name: str) -> bytes:
        size = await media.size_of(self._db, name)
        return b"".join([part async for part in media.read(self._db, name, 0, size)])


def _checked(question: RatingQuestion, answers: Mapping[str, RatingAnswer], card: Card) -> RatingAnswer:
    with suppress(AnswerError, msgspec.MsgspecError, AttributeError):
        plain = msgspec.to_builtins(answers.get(question.id), enc_hook=lambda number: number.item())
        return check_answer(question, msgspec.convert(plain, RatingAnswer), card)
    return None
