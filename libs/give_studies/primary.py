"""The measures that a study may name as its primary one. This module imports no numerical library."""

from collections.abc import Sequence

from give_analysis.summaries import SUMMARISERS
from give_core.measures import Measure
from give_schemas.hunt import HuntOptions
from give_schemas.questionnaire import Item, Likert, OpenEnded, Slider
from give_schemas.study import Study
from give_studies.questions import Question, questions_of


def task_choices(task: str) -> list[Measure]:
    """Those that come from the log, whatever the study asks."""
    return list(SUMMARISERS[task].measures) if task in SUMMARISERS and task != "rating" else []


def primary_choices(study: Study) -> list[Measure]:
    """The default comes first."""
    if rating := study.file.rating:
        asked = [item for item in rating.questions if not item.expected]
        closed = [item for item in asked if not isinstance(item, OpenEnded)]
        return [_about_items(item) for item in closed or asked or rating.questions]
    questions = [q for q in dict.fromkeys(questions_of({1: study}).values()) if q.rates]
    choices = [*task_choices(study.file.task), *(m for question in questions for m in question.measures())]
    if study.file.task == "hunt":
        choices = [measure for measure in choices if measure.id not in _never_taken(study.file.variants)]
    if study.file.task == "dialog":
        scales = [question for question in questions if isinstance(question.item, Likert | Slider)]
        ranked = [q for q in scales if q.item.id == "overall"] + scales + questions
        first = next((m for question in ranked for m in question.measures()), None)
        choices.sort(key=lambda measure: measure != first)
    return choices


def _never_taken(variants: Sequence[HuntOptions]) -> set[str]:
    """The measures of options that no variant has."""
    offered = {
        ("distance",): any(each.movement == "free" for each in variants),
        ("utterances", "spoken", "answer_seconds"): any(each.talk for each in variants),
        ("pointed", "pointers_refused"): any(each.arrows or each.highlights for each in variants),
    }
    return {id for ids, on in offered.items() if not on for id in ids}


def _about_items(item: Item) -> Measure:
    id = f"rating.{item.id}"
    if isinstance(item, Likert | Slider):
        return Question(id, "between", item).measures()[0]
    definition = f"The answers to “{item.text}”"
    return Measure(id, item.text, "", "proportion", "those who answered", "neither", definition, "rating")
