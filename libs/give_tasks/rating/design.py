"""A study of ratings: stored items are shared out among the participants."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from msgspec.structs import asdict, replace

from give_core.measures import Measure
from give_schemas.console import Upload
from give_schemas.episode import Record
from give_schemas.questionnaire import BaseItem, Likert, OpenEnded, Slider
from give_schemas.rating import RatingQuestion
from give_schemas.study import RatingSettings, Study, StudyFile
from give_store.database import Database
from give_studies.casts import Mistake
from give_studies.design import Design, ItemPool, material
from give_studies.questions import Question
from give_tasks.rating import other, studyitems


class RatingDesign(Design):
    settings_type = RatingSettings
    settings_part = "rating"
    has_items = True

    def mistakes(self, file: StudyFile) -> Iterator[Mistake]:
        if not file.rating:
            yield ("rating",), "this may not be empty in a rating study"
        if file.assignment.quota:
            yield (
                ("assignment", "quota"),
                "a rating study is full once each item has `ratings_per_item` ratings",
            )

    def prepare(self, file: StudyFile, folder: Path | None) -> Study:
        study = studyitems.gather(file, _settings(file), folder)
        # The file's name is only for the console, and must not make a new version.
        settings = asdict(_settings(study.file)).items()
        kept = {key: value for key, value in settings if key != "items_name" and value is not None}
        return replace(study, materials=(material("rating", kept),))

    def change_warnings(self, old: StudyFile, new: StudyFile) -> list[str]:
        if _settings(old).items == _settings(new).items:
            return []
        return ["The items are replaced. Each new or reworded item needs all its ratings."]

    def episode_questions(self, file: StudyFile) -> list[tuple[tuple[str | int, ...], BaseItem]]:
        return [(("rating", "questions", at), item) for at, item in enumerate(_settings(file).questions)]

    def primary_choices(
        self, study: Study, measures: Sequence[Measure], questions: Sequence[Question]
    ) -> list[Measure]:
        items = _settings(study.file).questions
        asked = [item for item in items if not item.expected]
        closed = [item for item in asked if not isinstance(item, OpenEnded)]
        return [_about_items(item) for item in closed or asked or items]

    async def pool(self, db: Database, study: Study) -> ItemPool:
        return await studyitems.pool(db, _settings(study.file))

    def rated_items(self, records: Sequence[Record]) -> Collection[str]:
        return studyitems.rated_items(records)

    async def upload(self, db: Database, content: bytes, filename: str, settings: str = "") -> Upload:
        return await studyitems.upload(db, content, filename, settings)

    async def other_results(self, db: Database, study: Study) -> Sequence[other.OtherRating]:
        return await other.load(db, study.file.id)

    async def check_stored(self, db: Database, study: Study) -> None:
        if not study.uploads:
            await studyitems.check_stored(db, _settings(study.file), study.episodes_each)


def _settings(file: StudyFile) -> RatingSettings:
    assert file.rating
    return file.rating


def _about_items(item: RatingQuestion) -> Measure:
    id = f"rating.{item.id}"
    if isinstance(item, Likert | Slider):
        return Question(id, "between", item).measures()[0]
    definition = f"The answers to “{item.text}”"
    return Measure(id, item.text, "", "proportion", "those who answered", "neither", definition, "rating")
