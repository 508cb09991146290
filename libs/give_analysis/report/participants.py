"""What a report says of a study's participants: their losses, flags, versions and own words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from statistics import fmean
from sys import intern

from give_analysis.dataset import Dataset
from give_analysis.flags import FLAGS
from give_analysis.flow import tally
from give_analysis.report.blocks import Cell, Table
from give_analysis.report.model import Answers, Comment, Report
from give_analysis.report.tables import Rows, reason
from give_analysis.report.wording import number, percent
from give_schemas.questionnaire import Likert, OpenEnded, Preference, Ranking, Slider

MAX_COMMENTS = 200
"""For each question. The export has them all."""
MAX_REASONS = 10


def other_answers(dataset: Dataset) -> list[Answers]:
    """Open answers, and those that describe no single system."""
    found = []
    for question in dataset.questions:
        id, item = question.id, question.item
        if question.when == "before" or item.expected or isinstance(item, Preference):
            continue
        if question.per_episode and dataset.has_systems and not isinstance(item, OpenEnded):
            continue
        if question.per_episode:
            asked = ((game.participant, intern(game.condition), game.answers) for game in dataset.by_person)
        else:
            asked = ((person.id, "", person.answers) for person in dataset.counted_people())
        given = [(who, system, own[id]) for who, system, own in asked if own.get(id) not in (None, "", [])]
        if given and isinstance(item, OpenEnded):
            comments = [Comment(who, system, str(text)) for who, system, text in given]
            found.append(Answers(id, item.text, len(given), comments=comments))
        elif given and isinstance(item, Ranking):
            orders = [answer for *_, answer in given if isinstance(answer, list)]
            ranks = {name: fmean(order.index(name) + 1 for order in orders) for name in item.choices}
            firsts = {
                name: sum(order[0] == name for order in orders)
                for name in sorted(ranks, key=ranks.__getitem__)
            }
            found.append(Answers(id, item.text, len(orders), firsts, mean_ranks=ranks))
        elif given:
            values = [v for *_, answer in given for v in (answer if isinstance(answer, list) else [answer])]
            numbers = [value for value in values if isinstance(value, int | float)]
            names = (
                ()
                if isinstance(item, Slider | OpenEnded)
                else item.labels
                if isinstance(item, Likert)
                else item.choices
            )
            counts = {n: values.count(i if isinstance(item, Likert) else n) for i, n in enumerate(names, 1)}
            found.append(
                Answers(id, item.text, len(given), counts, sum(numbers) / len(numbers) if numbers else None)
            )
    return found


def closing_answers(report: Report) -> Table:
    rows: Rows = []
    for answers in report.other_answers:
        if not answers.comments:
            rows.append(answers.text)
            for name, n in answers.counts.items():
                rank = answers.mean_ranks.get(name)
                label = f"{name} first (its mean rank is {number(rank)})" if rank else name
                rows.append([label, f"{n:,}", percent(n / answers.n)])
            if answers.mean is not None:
                rows.append([f"Mean: {number(answers.mean)}", f"{answers.n:,}", ""])
    return Table("closing", "Answers that are about no single system.", ["Answer", "n", "Share"], rows)


def comments(report: Report) -> Iterator[Table]:
    for index, answers in enumerate((each for each in report.other_answers if each.comments), 1):
        named = bool(report.systems) and any(comment.system for comment in answers.comments)
        shown = sorted(
            sorted(answers.comments, key=lambda c: c.participation)[:MAX_COMMENTS], key=lambda c: c.system
        )
        rows = [[comment.system] * named + [comment.text] for comment in shown]
        note = f"These are {len(rows)} of {answers.n:,}; the export has them all." * (answers.n > len(rows))
        head, caption = (
            [report.nouns.system.capitalize()] * named + ["Answer"],
            f"Open answers ({answers.n:,}) to “{answers.text}”",
        )
        yield Table(f"comments-{index}", caption, head, rows, note, labels=2, folded=len(rows) > 10)


def flow(report: Report) -> Table:
    """Conditions go down, since a study may have many."""
    cells = report.conditions
    ends = tally(end for cell in cells.values() for end in cell.ends)
    excludes = bool(report.plan.exclude or report.excluded)
    counts = {
        name: [cell.assigned, *(cell.ends.get(end, 0) for end in ends), *[cell.excluded] * excludes]
        for name, cell in cells.items()
    }
    rows: Rows = [[name, *(f"{n:,}" for n in own)] for name, own in counts.items()]
    if len(rows) > 1:
        totals = (f"{sum(column):,}" for column in zip(*counts.values(), strict=True))
        rows.append([Cell(text, strong=True) for text in ("All", *totals)])
    head = ["Condition", "Assigned", *(reason(end).capitalize() for end in ends), *["Excluded"] * excludes]
    note = "Those who dropped out stay in the results. Nothing but their condition is kept of the erased."
    note += " The excluded are also in one of the other columns." * excludes
    caption = "What became of the participants in each condition."
    return Table("conditions", caption, head, rows, note, terminal=True)


def count_screening(dataset: Dataset) -> dict[str, int]:
    reasons = Counter(person.exit_reason for person in dataset.people.values() if person.exit_reason)
    return dict(reasons.most_common())


def screening(report: Report) -> Table:
    rows = [[why, f"{n:,}"] for why, n in report.screening.items()]
    caption = "Participants who were sent away by a rule, a quota or a quiz."
    return Table("screening", caption, ["Questionnaire and reason", "Participants"], rows, terminal=True)


def flags(report: Report) -> Table:
    cells = report.conditions.values()
    rows = [
        [
            name,
            f"{sum(c.flags.get(flag, 0) for c in cells):,}",
            "excluded" if flag in report.plan.exclude else "kept",
        ]
        for flag, name in FLAGS.items()
        if flag in report.plan.exclude or any(flag in cell.flags for cell in cells)
    ]
    note = "Of those who were assigned. One person can have several flags."
    return Table(
        "flags", "Flagged participants.", ["Flag", "Participants", "By the plan"], rows, note, terminal=True
    )


def decided(dataset: Dataset) -> Iterator[str]:
    """Say how many people the researchers rejected or excluded, and why, for the methods."""
    for verdict in ("rejected", "excluded"):
        if reasons := Counter(each.reason for each in dataset.decisions if each.decision == verdict):
            why = "; ".join(f"“{reason}” ({n:,})" for reason, n in reasons.most_common(MAX_REASONS))
            people = "1 person" if reasons.total() == 1 else f"{reasons.total():,} people"
            others = "; and for other reasons" * (len(reasons) > MAX_REASONS)
            yield f"Apart from the plan, the researchers {verdict} {people}: {why}{others}."


def count_versions(dataset: Dataset) -> dict[int, dict[str, int]]:
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for game in dataset.games:
        if game.study_version is not None:
            counts[game.study_version][game.condition] += 1
    return {version: dict(counts[version]) for version in sorted(counts)}


def versions(report: Report) -> Table:
    rows = [
        [str(version), *(f"{n:,}" for n in (sum(own.values()), *(own.get(s, 0) for s in report.systems)))]
        for version, own in report.versions.items()
    ]
    caption = f"Counted {report.nouns.episode}s by the version of the study that the participant saw."
    return Table("versions", caption, ["Version", "All", *report.systems], rows, terminal=len(rows) > 1)


def looks(report: Report) -> Table:
    rows = [
        [
            f"{datetime.fromtimestamp(look.at, UTC):%Y-%m-%d %H:%M}",
            look.account or "–",
            f"{look.participants:,}",
            f"{look.episodes:,}",
        ]
        for look in report.looks
    ]
    head = ["When (UTC)", "Account", "Participants finished", f"{report.nouns.episode.capitalize()}s"]
    caption = "Looks at the results before the sample was complete."
    return Table("looks", caption, head, rows, labels=2, folded=len(rows) > 10)
