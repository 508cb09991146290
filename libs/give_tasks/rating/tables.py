"""The table of a rating study's answers."""

from collections.abc import Iterator, Sequence

import msgspec

from give_analysis.dataset import Dataset
from give_analysis.export.columns import Column, Table, Values
from give_analysis.export.conversations import Log, Turn, Verdict
from give_analysis.export.people import answer_columns
from give_analysis.export.task import ExportedEpisode, TaskExport
from give_analysis.games import Game
from give_schemas.questionnaire import Likert, Preference, Slider
from give_schemas.rating import LETTERS, TIE, BestWorst, Marking, RatingQuestion
from give_tasks.rating.passages import media_of, text_of
from give_tasks.rating.spans import score, weight
from give_tasks.rating.summary import Judgement, worksheet_of

RATINGS = Table(
    "ratings",
    (
        Column("participation", "text", "The rater's random id."),
        Column("episode", "text", "The episode's id."),
        Column("study_version", "integer", "The version of the study that the rater saw."),
        Column(
            "counted", "boolean", "Whether the report counts it: an ordinary rating in a counted episode."
        ),
        Column("position", "integer", "Where the item stood in the episode, from 0."),
        Column("item", "text", "The item's id."),
        Column("purpose", "text", "ordinary, gold or repeat."),
        Column("system", "text", "The system behind the item, or those of its alternatives joined by ' | '."),
        Column(
            "shown", "text", "The alternatives' letters in the file, in the order of the page, such as BA."
        ),
        Column("question", "text", "The question's id."),
        Column("kind", "text", "The kind of question, such as likert, ab or mqm."),
        Column("wording", "text", "The question as it was put."),
        Column("number", "number", "A slider's value, a place on a scale from 1, or an MQM or ESA score."),
        Column("text", "text", "The text, label or choices; for ab, tie or the letter in the file."),
        Column("preferred", "text", "The system whose alternative was preferred."),
        Column("value", "json", "The answer as JSON. null is a question that was skipped."),
        Column("passed", "boolean", "Whether a gold item's answer is right, or a repeat's agrees."),
        Column("seconds", "number", "The time for the whole item, without disconnections."),
        Column(
            "rater", "text", "The participation, a judge's name, or an imported rater after their source."
        ),
        Column("rater_kind", "text", "person, simulated, imported (a person), or model (model-labelled)."),
        Column("judge_version", "text", "A model judge's model and prompt, or a hash of its code."),
        Column("reply", "text", "What a language model wrote as a judge."),
        Column("input", "text", "The id that the item shares with other outputs for the same input."),
        Column("worst", "text", "For best_worst, the system whose alternative was the worst."),
        Column("kept", "json", "The item's columns that the study keeps."),
    ),
)
_OF_RATING = ("rater", "rater_kind", "judge_version", "participation", "episode", "counted", "position")
_OF_ITEM = ("item", "input", "purpose", "system", "question")
SPANS = Table(
    "spans",
    (
        *(column for column in RATINGS.columns if column.name in (*_OF_RATING, *_OF_ITEM)),
        Column("start", "integer", "The first marked character, in Unicode code points from 0."),
        Column("end", "integer", "The one after the last. It equals start for something missing."),
        Column("in_source", "boolean", "Whether the offsets are into the source, and not the output."),
        Column("text", "text", "The marked part of the output."),
        Column("category", "text", "The kind of error."),
        Column("severity", "text", "neutral, minor, major or critical."),
        Column("weight", "number", "What the span adds to the penalty."),
    ),
)


class RatingExport(TaskExport):
    tables = (RATINGS, SPANS)

    def rows(self, table: Table, episode: ExportedEpisode) -> Iterator[Values]:
        if summary := episode.game.summary:
            sheet, row = worksheet_of(summary), episode.row
            shared = {name: row[name] for name in ("participation", "episode", "study_version", "counted")}
            shared |= {
                "rater": row["participation"],
                "rater_kind": "simulated" if row["simulated"] else "person",
            }
            for position, judged in enumerate(sheet.judgements):
                own = {"position": position, "seconds": judged.seconds}
                yield from _rows(shared | own, sheet.questions, judged, table)

    def other_rows(self, table: Table, dataset: Dataset) -> Iterator[Values]:
        for each in dataset.other_results:
            shared = {"rater": each.label, "rater_kind": each.kind, "counted": each.kind == "imported"}
            shared |= {"judge_version": each.version or None, "reply": each.reply or None}
            yield from _rows(shared, each.questions, each.judgement, table)

    def verdicts(self, log: Log, game: Game) -> Iterator[Verdict]:
        """Compare the alternatives of one `ab` answer, and the mean scores of the outputs for one context."""
        judgements = worksheet_of(game.summary).judgements if game.summary else []
        for position, (showing, judged) in enumerate(zip(log.config.showings, judgements, strict=False)):
            item = showing.item
            given = [item.context, *(panel.content for panel in item.panels if panel.label != "Reference")]
            if media_of(item):
                continue
            for question in log.config.questions if judged.purpose == "ordinary" else ():
                answer, scores, group = judged.answers[question.id], [], ""
                if isinstance(question, Preference) and answer not in (None, TIE):
                    scores, group = (
                        [float(answer == letter) for letter in LETTERS],
                        f"{game.episode} {position}",
                    )
                elif isinstance(question, Likert | Slider) and isinstance(answer, int | float):
                    sign = {"higher": 1, "lower": -1}.get(question.better)
                    scores = [sign * answer] if sign and any(given) and len(item.outputs) == 1 else []
                prompt = (Turn("user", "\n\n".join(filter(None, map(text_of, given))) or question.text),)
                for output, points in zip(item.outputs, scores, strict=False):
                    reply = (Turn("assistant", text_of(output.content)),)
                    yield Verdict(group, question.id, prompt, reply, output.system, points)


def _rows(
    shared: Values, questions: Sequence[RatingQuestion], judged: Judgement, table: Table
) -> Iterator[Values]:
    """Make a row for each question about an item, or for each error span."""
    shared = {**shared, "item": judged.item, "purpose": judged.purpose, "input": judged.group or None}
    shared |= {
        "counted": shared["counted"] and judged.purpose == "ordinary",
        "system": " | ".join(judged.systems) if any(judged.systems) else None,
        "kept": msgspec.json.encode(judged.kept).decode() if judged.kept else None,
    }
    if len(judged.order) > 1 and shared["rater_kind"] != "imported":
        shared["shown"] = "".join(LETTERS[side] for side in judged.order)
    systems = dict(zip(LETTERS, judged.systems, strict=False))
    for question in questions:
        answer, row = judged.answers[question.id], shared | {"question": question.id}
        if table is SPANS:
            spans = answer.spans if isinstance(answer, Marking) else ()
            for span, text in zip(spans, judged.marked.get(question.id, ()), strict=True):
                yield row | msgspec.structs.asdict(span) | {"text": text, "weight": weight(span)}
            continue
        row |= {"value": msgspec.json.encode(answer).decode(), "passed": judged.passed.get(question.id)}
        if isinstance(question, Preference):
            row["preferred"] = systems.get(str(answer)) or None
        if isinstance(question, BestWorst) and isinstance(answer, list):
            row |= {"preferred": systems[answer[0]] or None, "worst": systems[answer[1]] or None}
        yield row | answer_columns(question, score(answer) if isinstance(answer, Marking) else answer)
