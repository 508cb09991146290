"""From submitted justifications to a blind rating study."""

import asyncio
import re
import secrets
from collections.abc import Sequence

import msgspec

from give_console.access import Call
from give_console.challenge import evaluation
from give_schemas.challenge import NewEvaluation
from give_schemas.entailment import Pair, Response
from give_schemas.errors import FieldError, UserError
from give_schemas.questionnaire import Likert
from give_schemas.rating import Output, RatingItem, Turn
from give_schemas.study import RatingSettings, StudyFile, TimeLimits
from give_schemas.submissions import Submission
from give_store import challenges as store
from give_tasks.entailment.challenge import hosting, records
from give_tasks.entailment.files import check_run
from give_tasks.rating import studyitems
from give_tasks.rating.items import store_items
from give_tasks.rating.items.files import MAX_BYTES
from give_tasks.rating.items.loading import MAX_ITEMS

MAX_SHOWN_CHARS = 10_000
MASK = "[name]"
ANSWERS = {
    "YES": "YES: the text shows that the hypothesis is true.",
    "NO": "NO: the text shows that the hypothesis is false.",
    "UNKNOWN": "UNKNOWN: the text does not settle whether the hypothesis is true.",
}
QUESTIONS = (
    Likert(
        id="understandability",
        text="How well can you understand the justification?",
        labels=("Not at all", "A little", "In part", "Mostly", "Completely"),
        better="higher",
    ),
    Likert(
        id="correctness",
        text="Is the justification a correct argument for the answer? Skip this if you cannot understand it.",
        labels=("Wrong", "Mostly wrong", "Partly correct", "Mostly correct", "Correct"),
        better="higher",
        required=False,
    ),
)


def blind(justification: str, submission: Submission, pair: Pair) -> str:
    """Masks the names of a run's makers, unless the pair itself has them."""
    names = {submission.tag, submission.team, submission.organisation, submission.contact, submission.account}
    for name in sorted(names, key=len, reverse=True):
        whole = re.compile(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", re.IGNORECASE)
        if len(name) > 2 and not whole.search(f"{pair.text} {pair.hypothesis}"):
            justification = whole.sub(MASK, justification)
    return justification


def _item(submission: Submission, pair: Pair, response: Response) -> RatingItem:
    """A rater's browser is sent neither the item's id nor its system."""
    words = blind(response.justification or "", submission, pair).strip("\n")
    if len(words) > MAX_SHOWN_CHARS:
        words = f"{words[:MAX_SHOWN_CHARS]}\n[The rest is cut off.]"
    content = (
        Turn("The system's answer", ANSWERS[response.decision]),
        Turn("Its justification", words if words.strip() else "[It gave none.]"),
    )
    context = (Turn("Text", pair.text), Turn("Hypothesis", pair.hypothesis))
    return RatingItem(f"{submission.tag}:{pair.id}", (Output(content, submission.tag),), context)


def _items(submission: Submission, content: bytes, ids: list[str], drawn: Sequence[Pair]) -> list[RatingItem]:
    run = check_run(content, submission.tag, ids).run
    assert run
    return [_item(submission, pair, run.responses[pair.id]) for pair in drawn]


def _file(id: str, items: str) -> StudyFile:
    return StudyFile(
        id=id,
        title="Judge some explanations",
        task="rating",
        introduction=(
            "Computer systems have read short texts, and decided whether a statement follows from each. You "
            "will judge the reasons given for some of their decisions. It takes about a quarter of an hour."
        ),
        consent=(
            "We record your answers and how long they took, and use them for research. You can withdraw at "
            "any time, and your data is then erased."
        ),
        instructions=(
            "Read the text and the hypothesis, and then the system's answer and its justification. "
            "Judge the justification."
        ),
        rating=RatingSettings(items=studyitems.STORED + items, questions=QUESTIONS, gold_each=0),
        limits=TimeLimits(episode_seconds=2_700),
    )


async def make_study(request: Call, challenge: store.Challenge, data: NewEvaluation) -> None:
    """Make a study that rates every run with justifications on the same pairs, drawn at random."""
    db = request.db
    hosting.require_closed(challenge)
    made = UserError("the challenge has a rating study already.")
    if challenge.study:
        raise made
    key = (await records.key(db, challenge.id)).pairs
    drawn = secrets.SystemRandom().sample(key.pairs, min(data.pairs, len(key.pairs)))
    items: list[RatingItem] = []
    tags, size = set(), 0
    async for submission, content in records.accepted(db, challenge.id):
        tags.add(submission.tag)
        if submission.justifications != "none":
            new = await asyncio.to_thread(_items, submission, content, key.ids, drawn)
            items, size = items + new, size + len(msgspec.json.encode(new))
        if len(items) > MAX_ITEMS or size > MAX_BYTES:
            limit = f"{MAX_ITEMS:,} items and {MAX_BYTES // 10**6} MB"
            raise FieldError(("pairs",), f"a rating study may have {limit}: draw fewer pairs")
    if not items:
        raise UserError("no accepted run has justifications.")
    secrets.SystemRandom().shuffle(items)
    file = _file(data.study, await store_items(db, items))
    async with evaluation.recording(request, challenge, file) as connection:
        await hosting.check_unchanged(connection, challenge.id, tags)
        if (await store.current(connection, challenge.id)).study:
            raise made
