"""Open answers from before the task, and a count of all open answers."""

from give_analysis.dataset import Dataset
from give_analysis.report.blocks import Table
from give_analysis.report.model import Answers, Comment, Report
from give_schemas.questionnaire import OpenEnded


def before_task(dataset: Dataset) -> list[Answers]:
    """The open answers that counted participants gave before the task."""
    found = []
    for question in (each for each in dataset.demographics if isinstance(each.item, OpenEnded)):
        people = dataset.counted_people()
        if comments := [Comment(p.id, "", str(text)) for p in people if (text := p.answers.get(question.id))]:
            found.append(Answers(question.id, question.item.text, len(comments), comments=comments))
    return found


def overview(report: Report) -> Table:
    """How many open answers each question has, for the forms of the report that do not list them."""
    rows = [[answers.text, f"{answers.n:,}"] for answers in report.other_answers if answers.comments]
    rows += [[question, f"{n:,}"] for question, n in report.task_answers]
    note = "The answers themselves are in the HTML report and the JSON."
    note += " Those about items stand with the items' other answers." * bool(report.task_answers)
    return Table(
        "open-answers",
        "How many open answers were given.",
        ["Question", "Answers"],
        rows,
        note,
        terminal=True,
    )
