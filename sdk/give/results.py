"""Open a study, a run or an export as data frames, and write measures of your own.

These names need the platform and pandas, and are imported on first use.
"""

from typing import TYPE_CHECKING

from give._exports import lazy_exports

if TYPE_CHECKING:
    from give_analysis.custom import Episode, measure
    from give_analysis.results import Results, open_export, open_run, open_study
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "give_analysis.custom": "Episode measure",
            "give_analysis.results": "Results open_export open_run open_study",
        },
    )

__all__ = ["Episode", "Results", "measure", "open_export", "open_run", "open_study"]
