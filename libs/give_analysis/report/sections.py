"""The order in which a report tells its findings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from give_analysis.report import design, open_answers, participants, prediction, tables
from give_analysis.report.blocks import Plot, Sample, Section, Table, cells
from give_analysis.report.model import BY_MATERIAL, Report, Result
from give_analysis.report.wording import title

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Blocks = Iterator[Table | Plot | str]
MAX_PANELS = 12
MAX_GROUPS = 20


def lay_out(report: Report) -> list[Section]:
    sections = [
        _section("results", "Results", _results(report)),
        _section("pairs", "How sure", _pairs(report)),
        _section(
            "order",
            "Factors and order" if report.effects.keys() - {"position"} else "Order effects",
            design.blocks(report),
        ),
        *report.task_sections,
        _section("prediction", "Simulation against people", prediction.blocks(report)),
        _section("ratings", "Questionnaire", _ratings(report)),
        _section("breakdowns", "Breakdowns", _breakdowns(report)),
        _section("unparsed", "Not understood", _unparsed(report)),
        Section("comments", "Open answers", [open_answers.overview(report), *participants.comments(report)]),
        Section(
            "replays",
            "Transcripts" if report.automatic else "Replays",
            [*report.samples, tables.replays(report)],
        ),
        _section("flow", "What was counted" if report.automatic else "Who was counted", _flow(report)),
        _section("confounds", "Confounds", _confounds(report)),
        Section("methods", "Methods", [*report.methods, tables.definitions(report)]),
    ]
    finished = []
    for section in sections:
        blocks = [
            block
            if isinstance(block, str | Sample)
            else replace(block, caption=f"{block.caption} {report.mark}".strip())
            for block in section.blocks
            if not isinstance(block, Table) or block.rows
        ]
        finished += [replace(section, blocks=blocks)] if blocks else []
    return finished


def main_tables(report: Report) -> list[Table]:
    """List the tables that the terminal and the console show, with a `Cell` in every place."""
    return [
        replace(block, rows=[row if isinstance(row, str) else cells(row) for row in block.rows])
        for section in lay_out(report)
        for block in section.blocks
        if isinstance(block, Table) and block.terminal
    ]


def _section(id: str, heading: str, blocks: Blocks) -> Section:
    return Section(id, heading, list(blocks))


def _plot(id: str, caption: str, function: str, *arguments: object) -> Plot:
    def draw() -> "Figure":
        from give_analysis.report import plots

        figure: Figure = getattr(plots, function)(*arguments)
        return figure

    return Plot(id, caption, draw)


def _paged(id: str, caption: str, function: str, results: Sequence[Result], report: Report) -> Blocks:
    """Figures of no more panels than fit on a page."""
    for page, start in enumerate(range(0, len(results), MAX_PANELS), 1):
        name = id if page == 1 else f"{id}-{page}"
        yield _plot(name, caption, function, results[start : start + MAX_PANELS], list(report.systems))


def _results(report: Report) -> Blocks:
    letters = (
        f" {report.nouns.system.capitalize()}s that share no letter differ; one with none was not tested."
        * (len(report.systems) > 1)
    )
    if primary := report.primary:
        caption = f"{title(primary.measure)}, with 95% intervals.{letters}"
        yield from _paged("primary", caption, "intervals", [primary], report)
        if primary.measure.group == "rating":
            yield tables.estimates(
                report, [primary], "primary-rating", "The primary measure.", terminal=False
            )
    if everybody := report.without_exclusions:
        caption = "The primary measure without exclusions."
        yield tables.estimates(report, [everybody], "without-exclusions", caption, terminal=True)
    if objective := report.group("objective"):
        yield tables.estimates(report, objective, "results", "Objective measures.", terminal=True)
        yield tables.medians(report)
        others = [result for result in objective if not result.primary]
        caption = f"The other objective measures: means or shares, with 95% intervals.{letters}"
        yield from _paged("measures", caption, "intervals", others, report)


def _pairs(report: Report) -> Blocks:
    if primary := report.primary:
        table = tables.pairs([primary], "pairs", "Pairwise tests of the primary measure.", folded=False)
        yield replace(table, terminal=report.automatic)
    if everybody := report.without_exclusions:
        yield tables.pairs(
            [everybody], "pairs-without-exclusions", "The same without exclusions.", folded=False
        )
    for group, name in (("objective", "other objective measures"), ("rating", "questionnaire items")):
        results = [result for result in report.group(group) if not result.primary]
        yield tables.pairs(results, f"pairs-{group}", f"Exploratory tests of the {name}.", folded=True)
    yield tables.sample_sizes(report, terminal=bool(report.request.differences))


def _ratings(report: Report) -> Blocks:
    if ratings := report.group("rating"):
        system = report.nouns.system
        yield f"Only those who stayed to answer count here, so a {system} that loses people may look better."
        yield tables.estimates(report, ratings, "ratings", "Questionnaire items.", terminal=True)
        scales = [result for result in ratings if result.answers]
        yield from _paged("answers", "How the answers to each item were divided.", "answers", scales, report)
    yield participants.closing_answers(report)


def _flow(report: Report) -> Blocks:
    yield tables.flow(report)
    for table in (
        participants.flow,
        participants.screening,
        participants.flags,
        participants.versions,
        participants.looks,
    ):
        yield table(report)


def _breakdowns(report: Report) -> Blocks:
    if not (primary := report.primary):
        return
    for number, parts in enumerate(report.breakdowns, 1):
        id, asked = f"breakdown-{number}", parts.id in report.request.by
        asked |= report.automatic
        if (asked or parts.id == BY_MATERIAL) and len(parts.groups) <= MAX_PANELS:
            caption = f"{title(primary.measure)} by {parts.label}, with 95% intervals."
            yield _plot(
                id, caption, "breakdown", parts, primary.measure, list(report.systems), report.automatic
            )
        yield tables.breakdown(report, primary, parts, id, MAX_GROUPS, asked)


def _unparsed(report: Report) -> Blocks:
    if report.unparsed:
        yield "A system may fail in a simulation only because the player's English is too narrow for it."
        yield tables.unparsed(report)
    elif report.unparsed is not None and report.games:
        yield "The simulated player could parse every instruction."


def _confounds(report: Report) -> Blocks:
    confounds = report.group("confound")
    if report.simulated:  # A program has no browser, so most are bound to be zero.
        confounds = [result for result in confounds if any(e.value for e in result.estimates.values())]
    if confounds:
        system = report.nouns.system
        yield f"These should be alike for all {system}s. One that is not may explain a difference."
        yield tables.estimates(report, confounds, "confounds", "Possible confounds.", terminal=False)
    yield tables.devices(report)
