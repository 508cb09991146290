"""What each task adds to a report. A task that is not named here gets the common parts alone."""

from give_analysis.report.tasks.base import TaskReport
from give_tasks.cowrite.report import CowriteReport
from give_tasks.dialog.report import DialogReport
from give_tasks.entailment.report import EntailmentReport
from give_tasks.hunt.analysis.report import HuntReport
from give_tasks.language.report import LanguageReport
from give_tasks.rating.report import RatingReport

__all__ = ["TASK_REPORTS", "TaskReport"]

TASK_REPORTS: dict[str, TaskReport] = {
    "hunt": HuntReport(),
    "rating": RatingReport(),
    "dialog": DialogReport(),
    "cowrite": CowriteReport(),
    "entailment": EntailmentReport(),
    "language": LanguageReport(),
}
