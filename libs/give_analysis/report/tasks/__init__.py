"""What each task adds to a report. A task that is not named here gets the common parts alone."""

from give_analysis.report.tasks.base import TaskReport
from give_analysis.report.tasks.cowrite import CowriteReport
from give_analysis.report.tasks.dialog import DialogReport
from give_analysis.report.tasks.entailment import EntailmentReport
from give_analysis.report.tasks.hunt import HuntReport
from give_analysis.report.tasks.language import LanguageReport
from give_analysis.report.tasks.rating import RatingReport

__all__ = ["TASK_REPORTS", "TaskReport"]

TASK_REPORTS: dict[str, TaskReport] = {
    "hunt": HuntReport(),
    "rating": RatingReport(),
    "dialog": DialogReport(),
    "cowrite": CowriteReport(),
    "entailment": EntailmentReport(),
    "language": LanguageReport(),
}
