"""The rating task's part of the PettingZoo environment."""

from random import Random

from give_core.training import Training
from give_schemas.questionnaire import Likert
from give_schemas.rating import RatingConfig
from give_schemas.study import RatingSettings
from give_tasks.rating.items import sample_items
from give_tasks.rating.sequence import make_config


class RatingTraining(Training):
    def config(self, seed: int) -> RatingConfig:
        """Ask one question about the sample items."""
        settings = RatingSettings(items="sample", questions=(Likert(id="good", text="This text is good."),))
        return make_config(settings, sample_items(settings.questions), [], Random(seed))
