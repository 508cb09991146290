"""What a number means on a Likert scale or a slider, and which scales cannot work."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from give_schemas.questionnaire import AnsweredItem, ChoiceItem, Likert, Slider

SLIDER_TOLERANCE = 0.2
"""The share of a slider's length within which two answers agree."""
_NUMBER = r"[-+\N{MINUS SIGN}]?\d+(?:[.,]\d+)?"
_RANGE = re.compile(rf"({_NUMBER})(?:\s*(?:\.\.|to|-|\N{{EN DASH}})\s*({_NUMBER}))?")
_NUMBERED = re.compile(rf"({_NUMBER})(?:\W+[^\W\d].*|%)?", re.DOTALL)


def plain(text: str) -> str:
    """A text without its case and spacing, and a number without its spelling."""
    if re.fullmatch(_NUMBER, text.strip()):
        return f"{_number(text).normalize():f}"
    return " ".join(text.casefold().split())


def _number(text: str) -> Decimal:
    return Decimal(text.strip().replace(",", ".").replace("\N{MINUS SIGN}", "-"))


def _numbers(scale: Likert) -> Sequence[Decimal | int] | None:
    """The number of each label: its own, or else its place from 1. None if the labels leave that unclear."""
    own = [
        _number(found[1]) if (found := _NUMBERED.fullmatch(label.strip())) else None for label in scale.labels
    ]
    numbers = [number for number in own if number is not None]
    if len(set(numbers)) == len(own):
        return numbers
    places = range(1, len(own) + 1)
    return places if all(number in (None, place) for number, place in zip(own, places, strict=True)) else None


def places(scale: Likert, text: str) -> set[int]:
    """The answers that a label, a number or a range stands for. Any other text is a `ValueError`."""
    for same in (str, plain):
        if found := {at for at, label in enumerate(scale.labels, 1) if same(label) == same(text)}:
            return found
    numbers, span = _numbers(scale), _span(text)
    if numbers and span and span[0] <= span[1] and all(end in numbers for end in span):
        return {at for at, number in enumerate(numbers, 1) if span[0] <= number <= span[1]}
    if numbers is None:
        raise ValueError("only some of its labels are numbers, so give the labels themselves")
    raise ValueError(f"give a label, a point or a range of its scale, {min(numbers)}..{max(numbers)}")


def slider_span(slider: Slider, text: str) -> tuple[float, float]:
    """The answers that a range, or a number with its tolerance, stands for. Else a `ValueError`."""
    span = _span(text)
    if not span or not slider.min <= float(span[0]) <= float(span[1]) <= slider.max:
        raise ValueError(f"give a point or a range of its scale, {slider.min:g}..{slider.max:g}")
    slack = SLIDER_TOLERANCE * (slider.max - slider.min) * bool(re.fullmatch(_NUMBER, text.strip()))
    low, high = float(span[0]) - slack, float(span[1]) + slack
    if (slider.min - low) % slider.step > high - low + 1e-9 and not _on_step(slider, low):
        raise ValueError(f"the slider moves in steps of {slider.step:g}, and never stops there")
    return low, high


def _span(text: str) -> tuple[Decimal, Decimal] | None:
    found = _RANGE.fullmatch(text.strip())
    return (_number(found[1]), _number(found[2] or found[1])) if found else None


def _on_step(slider: Slider, value: float) -> bool:
    steps = (value - slider.min) / slider.step
    return steps > 1e12 or abs(steps - round(steps)) < 1e-6


def scale_fault(item: AnsweredItem) -> tuple[str, str] | None:
    """The field that keeps a question from working as it is written, and why. None if it is sound."""
    if isinstance(item, Slider) and not _on_step(item, item.max):
        return "step", f"steps of {item.step:g} from {item.min:g} never reach {item.max:g}"
    if isinstance(item, ChoiceItem) and (twice := _repeated(item.choices)):
        return "choices", f"'{twice}' is there twice"
    if not isinstance(item, Likert):
        return None
    # A filler such as "-" may stand for several points.
    if twice := _repeated([label for label in item.labels if any(map(str.isalnum, label))]):
        return "labels", f"'{twice}' is there twice"
    rises = {a < b for a, b in pairwise(_numbers(item) or ())}
    if len(rises) > 1 and all(re.fullmatch(_NUMBER, label.strip()) for label in item.labels):
        return "labels", "these numbers are out of order, but a scale is analysed in the order written"
    if rises == {False} and item.better in ("higher", "lower"):
        return "labels", f"with falling numbers, `{item.better}` could mean either end: put the lowest first"
    return None


def _repeated(texts: Sequence[str]) -> str | None:
    return next((text for at, text in enumerate(texts) if text in texts[:at]), None)
