"""What each task adds to a report. A task that is not named here gets the common parts alone."""

from give_analysis.report.tasks.base import TaskReport
from give_analysis.report.tasks.hunt import HuntReport

__all__ = ["TASK_REPORTS", "TaskReport"]

TASK_REPORTS: dict[str, TaskReport] = {"hunt": HuntReport()}
