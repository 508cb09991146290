"""What teams learn of the evaluation's report: each system's primary measure."""

from collections.abc import Mapping

from give_analysis.report.model import Report
from give_analysis.report.wording import is_share
from give_schemas.challenge import Ranking, Standing


def rank(report: Report, teams: Mapping[str, str]) -> Ranking:
    """A system that is no team's, such as a baseline, has an empty `team`."""
    measure, estimates = report.primary_measure, report.primary.estimates if report.primary else {}
    sign = {"higher": -1, "lower": 1}.get(measure.better)
    values = [each.value for each in estimates.values() if each.value is not None]
    standings = []
    for label, system in report.systems.items():
        row = Standing(
            None,
            teams.get(system.system, ""),
            system.system + "".join(label.partition(" (")[1:]),  # With the variant, if there are several.
            system.version,
            system.games,
            None,
            None,
            None,
            "",
        )
        if (found := estimates.get(label)) and found.value is not None:
            row.value, row.low, row.high, row.letters = found.value, found.low, found.high, found.letters
            row.rank = sign and 1 + sum(sign * other < sign * found.value for other in values)
        standings.append(row)
    standings.sort(key=lambda row: (row.rank is None, row.rank, row.system))
    return Ranking(measure.label, is_share(measure), standings)
