"""The items that `items: sample` stands for: made-up conversations with three made-up systems."""

from collections.abc import Sequence
from itertools import combinations

from give_schemas.questionnaire import Likert, Preference
from give_schemas.rating import BestWorst, Esa, Mqm, Output, RatingItem, RatingQuestion, Turn
from give_tasks.rating.items.dialogs import COMPUTER, USER

_SYSTEMS = ("helpful", "terse", "vague")
# What the user says, and each system's reply.
_EXCHANGES = {
    "bus": (
        "When is the last bus to the airport tonight?",
        "It leaves the main station at 23:40 from stop C, and takes 35 minutes.",
        "23:40.",
        "There are quite a few buses in the evening.",
    ),
    "table": (
        "Can I book a table for four on Friday at seven?",
        "Seven is full, but I have a table for four at half past. Shall I book that?",
        "No. Full.",
        "Friday is a popular day for eating out.",
    ),
    "parcel": (
        "My parcel should have come yesterday. Where is it?",
        "I'm sorry it is late. It reached your local depot this morning and will come before six today.",
        "At the depot.",
        "Parcels can be delayed for all sorts of reasons.",
    ),
    "eggs": (
        "I have no eggs. What can I use in pancakes instead?",
        "Use half a mashed banana for each egg, and fry the pancakes a little longer.",
        "Banana.",
        "It depends on what you have and what you like.",
    ),
}
_CHECK = (
    "How many days are there in a week?",
    "There are seven days in a week.",
    "Purple the the window seventeen of of of.",
)


def sample_items(questions: Sequence[RatingQuestion] = ()) -> tuple[RatingItem, ...]:
    """Pairs if a question compares. There is a gold item if a question has a plainly right answer for it."""
    asked, good, nonsense = _CHECK
    if any(isinstance(question, BestWorst | Mqm | Esa) for question in questions):
        size = 3 if any(isinstance(question, BestWorst) for question in questions) else 1
        return tuple(
            RatingItem(f"{topic}-{number}", outputs, (Turn(USER, said),), group=topic)
            for topic, (said, *replies) in _EXCHANGES.items()
            for number, outputs in enumerate(combinations(map(Output, replies, _SYSTEMS), size), 1)
        )
    if any(isinstance(question, Preference) for question in questions):
        pairs = (
            RatingItem(f"{topic}-{number}", pair, (Turn(USER, said),))
            for topic, (said, *replies) in _EXCHANGES.items()
            for number, pair in enumerate(combinations(map(Output, replies, _SYSTEMS), 2), 1)
        )
        first = next(question for question in questions if isinstance(question, Preference))
        check = RatingItem(
            "check", (Output(good), Output(nonsense)), (Turn(USER, asked),), {first.id: ("A",)}
        )
        return (*pairs, check)
    items = tuple(
        RatingItem(f"{topic}-{number}", (Output(_dialog(said, reply), system),))
        for topic, (said, *replies) in _EXCHANGES.items()
        for number, (reply, system) in enumerate(zip(replies, _SYSTEMS, strict=True), 1)
    )
    for question in questions:
        if isinstance(question, Likert) and question.better == "higher":
            low = question.labels[: len(question.labels) // 2]
            numbered = any(map(str.isdigit, "".join(question.labels)))
            gold = {question.id: low if numbered else tuple(str(place + 1) for place in range(len(low)))}
            return (*items, RatingItem("check", (Output(_dialog(asked, nonsense)),), gold=gold))
    return items


def _dialog(said: str, reply: str) -> tuple[Turn, ...]:
    return Turn(COMPUTER, "Hello. How can I help?"), Turn(USER, said), Turn(COMPUTER, reply)
