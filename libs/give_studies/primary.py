"""The measures that a study may name as its primary one. This module imports no numerical library."""

from contextlib import suppress

from give_core.measures import Measure
from give_core.summary import Summariser
from give_plugins.registry import task_spec
from give_plugins.spec import TaskError
from give_schemas.study import Study
from give_studies.design import Design, find_design
from give_studies.questions import questions_of


def task_choices(task: str) -> list[Measure]:
    """List those that come from the log, whatever the study asks. A study of items has only its questions."""
    design = find_design(task)
    if design and design.has_items:
        return []
    with suppress(TaskError):
        return list(task_spec(task).make("summariser", Summariser).measures)
    return list(Summariser[object]().measures)


def primary_choices(study: Study) -> list[Measure]:
    """List a study's own choices, the default first."""
    task = study.file.task
    questions = [q for q in dict.fromkeys(questions_of({1: study}).values()) if q.rates]
    return (find_design(task) or Design()).primary_choices(study, task_choices(task), questions)
