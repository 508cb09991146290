"""The conditions of a study: what a participant can be assigned to."""

from collections.abc import Iterable

from give_schemas.study import Study
from give_studies.design import Condition, design_of, find_design

__all__ = ["Condition", "conditions", "names", "options_label", "planned"]


def conditions(study: Study) -> list[Condition]:
    """List a study's conditions. Raises `TaskError` if its task is not installed."""
    return design_of(study.file.task).conditions(study)


def names(study: Study) -> list[str]:
    """Name a study's conditions. A study whose task is not installed has none."""
    design = find_design(study.file.task)
    return [condition.name for condition in design.conditions(study)] if design else []


def planned(study: Study) -> int | None:
    """Count the participants that the quotas ask for."""
    quota = study.file.assignment.quota
    return (quota and quota * len(names(study))) or None


def options_label(options: Iterable[tuple[str, str]]) -> str:
    """Put a condition's options in few words, since they must fit beside a plot."""
    words = (name.replace("_", " ") if value == "on" else f"{name} {value}" for name, value in options)
    return ", ".join(words).replace("arrows, highlights", "pointing")
