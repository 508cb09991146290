"""The six steps with which the test was first described, in its own approximate Finnish."""

from give_schemas.picture import Figure, Scene
from give_tasks.language.lesson import Lesson, Question, Step, Word

_CAT = Scene((Figure("cat", "orange"),))
_MOUSE = Scene((Figure("mouse", "grey"),))


def _words(text: str) -> tuple[Word, ...]:
    return tuple(map(Word, text.split()))


DEMO: Lesson = (
    Step("parts", _CAT, ("se on kisu", "kisu on korvat", "kisu on teravat korvat", "kisu on silmat")),
    Step(
        "parts",
        _MOUSE,
        ("se on hiirella", "hiirella on korvat", "hiirella on pyoreat korvat", "hiirella on silmat"),
    ),
    Step("naming", _CAT, ("mika se on?", "se on kisu!")),
    Step("naming", _MOUSE, ("mika se on?",), Question(_words("hiirella"), _words("se on"))),
    Step("parts", _CAT, ("mita kisu on?", "kisu on korvat ja silmat!")),
    Step(
        "parts",
        _MOUSE,
        ("mita hiirella on?",),
        Question(_words("korvat silmat"), _words("hiirella on pyoreat ja"), "mita muuta hiirella on?"),
    ),
)
