"""A dialog as training data."""

from collections.abc import Iterator

from give_analysis.export.conversations import Log, Turn
from give_analysis.export.task import TaskExport
from give_schemas.base import Role
from give_schemas.dialog import Replied, Said

OPENING = "(The conversation begins.)"
"""The system speaks first, and chat templates want the user to."""


class DialogExport(TaskExport):
    def conversation(self, log: Log, seat: Role) -> Iterator[Turn]:
        task = log.rules.task
        brief = getattr(task.view(task.start(log.config, log.started.seed), seat), "brief", None)
        if seat == "system":
            yield Turn("user", OPENING)
        elif brief:
            yield Turn(
                "system",
                "\n".join(
                    [brief.goal, brief.persona, *(f"{k}: {v}" for k, v in brief.facts.items())]
                ).strip(),
            )
        for _, event in log.events:
            if isinstance(event, Said | Replied):
                is_own = isinstance(event, Replied) == (seat == "system")
                yield Turn("assistant" if is_own else "user", event.text or ("" if is_own else "…"))
