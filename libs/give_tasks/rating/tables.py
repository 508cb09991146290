"""The table of a rating study's answers."""

from collections.abc import Iterator

import msgspec

from give_analysis.export.columns import Column, Table, Values
from give_analysis.export.conversations import Log, Turn, Verdict
from give_analysis.export.people import answer_columns
from give_analysis.export.task import ExportedEpisode, TaskExport
from give_analysis.games import Game
from give_schemas.questionnaire import Likert, Preference, Slider
from give_schemas.rating import LETTERS, TIE, Passage
from give_tasks.rating.summary import worksheet_of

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
        Column("kind", "text", "The kind of question: likert, slider, single, multiple, text or ab."),
        Column("wording", "text", "The question as it was put."),
        Column("number", "number", "A slider's value, or a place on a Likert scale, from 1."),
        Column("text", "text", "The text, label or choices; for ab, tie or the letter in the file."),
        Column("preferred", "text", "The system whose alternative was preferred."),
        Column("value", "json", "The answer as JSON. null is a question that was skipped."),
        Column("passed", "boolean", "Whether a gold item's answer is right, or a repeat's agrees."),
        Column("seconds", "number", "The time for the whole item, without disconnections."),
    ),
)


class RatingExport(TaskExport):
    tables = (RATINGS,)

    def rows(self, table: Table, episode: ExportedEpisode) -> Iterator[Values]:
        return _rows(episode.row, episode.game)

    def verdicts(self, log: Log, game: Game) -> Iterator[Verdict]:
        """Compare the alternatives of one `ab` answer, and the mean scores of the outputs for one context."""
        judgements = worksheet_of(game.summary).judgements if game.summary else []
        for position, (showing, judged) in enumerate(zip(log.config.showings, judgements, strict=False)):
            item = showing.item
            for question in log.config.questions if judged.purpose == "ordinary" else ():
                answer, scores, group = judged.answers[question.id], [], ""
                if isinstance(question, Preference) and answer not in (None, TIE):
                    scores, group = (
                        [float(answer == letter) for letter in LETTERS],
                        f"{game.episode} {position}",
                    )
                elif isinstance(question, Likert | Slider) and isinstance(answer, int | float):
                    sign = {"higher": 1, "lower": -1}.get(question.better)
                    scores = [sign * answer] if sign and item.context and len(item.outputs) == 1 else []
                prompt = (Turn("user", _in_words(item.context) or question.text),)
                for output, score in zip(item.outputs, scores, strict=False):
                    reply = (Turn("assistant", _in_words(output.content)),)
                    yield Verdict(group, question.id, prompt, reply, output.system, score)


def _in_words(passage: Passage) -> str:
    return passage if isinstance(passage, str) else "\n".join(f"{x.speaker}: {x.text}" for x in passage)


def _rows(episode: Values, game: Game) -> Iterator[Values]:
    """A row for each question about each item. `episode` is the row of the episodes table."""
    if game.summary is None:
        return
    sheet = worksheet_of(game.summary)
    for position, each in enumerate(sheet.judgements):
        shared = {name: episode[name] for name in ("participation", "episode", "study_version")} | {
            "counted": episode["counted"] and each.purpose == "ordinary",
            "position": position,
            "item": each.item,
            "purpose": each.purpose,
            "system": " | ".join(each.systems) if any(each.systems) else None,
            "shown": "".join(LETTERS[side] for side in each.order) if len(each.order) > 1 else None,
            "seconds": each.seconds,
        }
        for question in sheet.questions:
            answer = each.answers[question.id]
            row = shared | {
                "value": msgspec.json.encode(answer).decode(),
                "passed": each.passed.get(question.id),
            }
            if isinstance(question, Preference):
                row["preferred"] = dict(zip(LETTERS, each.systems, strict=False)).get(str(answer)) or None
            yield row | answer_columns(question, answer) | {"question": question.id}
