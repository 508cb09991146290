"""Write a model judge for a rating study. `give study judge` runs it. It needs the platform."""

from typing import TYPE_CHECKING

from give._exports import lazy_exports
from give_schemas.rating import ErrorSpan, Markdown, Marking, Media

if TYPE_CHECKING:
    from give_tasks.rating.judges.base import Judge, Sheet, Verdict
    from give_tasks.rating.passages import text_of
else:
    __getattr__ = lazy_exports(
        __name__,
        {"give_tasks.rating.judges.base": "Judge Sheet Verdict", "give_tasks.rating.passages": "text_of"},
    )

__all__ = ["ErrorSpan", "Judge", "Markdown", "Marking", "Media", "Sheet", "Verdict", "text_of"]
