"""`give task run cowrite`"""

import atexit
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from give_agents import BASELINES, SLOW
from give_cli.output import tell
from give_cli.runs.options import check_ranges
from give_core.inputs import Inputs, Item
from give_files.writing import write_file
from give_runs.runner import derive_seed
from give_schemas.cowrite import MAX_ROUNDS, MAX_SLOTS, Form, Story
from give_schemas.errors import UserError
from give_tasks.cowrite.scores import CowriteTally
from give_tasks.cowrite.stories import SAMPLE, read_stories
from give_tasks.cowrite.words import plain_words
from give_tasks.cowrite.writer import ROUNDS, plan_rounds, plan_single_step

MAX_TRAINING_STORIES = 20_000
FEW_TRAINING_STORIES = 20
"""Fewer than these left over in the input would teach `ngram` less than its built-in stories do."""


@dataclass(kw_only=True)
class CowriteInputs(Inputs):
    """Write the missing sentence of a story, with a simulated writer.

    Parameters
    ----------
    form
        rounds: the writer gives feedback until the sentence is right. single: one draft, from some accepted
        words and keywords.
    rounds
        The most drafts for one story. By default 10.
    accepts
        In the single form, how many words are filled in. By default a random number for each story.
    keywords
        In the single form, how many keywords are given. By default a random number for each story.
    train
        Stories for ngram to learn from. By default those of the input that --limit leaves out.
    """

    form: Form = "rounds"
    rounds: int | None = None
    accepts: int | None = None
    keywords: int | None = None
    train: Path | None = None

    task = "cowrite"
    partner = "writer"
    slow = SLOW
    unit = "stories"
    headline = {
        "progress": "New correct positions",
        "bleu_gain": "BLEU gain",
        "exact": "Exact match",
        "rounds": "Rounds to completion",
        "wrong_length": "Wrong length",
        "changed_accepts": "Accepted word changed",
    }

    def __post_init__(self) -> None:
        check_ranges(
            rounds=(self.rounds, 1, MAX_ROUNDS),
            accepts=(self.accepts, 0, MAX_SLOTS),
            keywords=(self.keywords, 0, MAX_SLOTS),
        )
        if self.form == "single" and self.rounds is not None:
            raise UserError("the single form has one round: leave out --rounds")
        if self.form == "rounds":
            if (self.accepts, self.keywords) != (None, None):
                raise UserError("--accepts and --keywords need --form single")
            self.rounds = self.rounds or ROUNDS

    def items(self, input: Path | None, seed: int, limit: int | None) -> Iterator[Item]:
        for number, story in enumerate(islice(read_stories(input or SAMPLE), limit), 1):
            # From the text, so that a story has the same gap in any file and at any place.
            own = derive_seed(seed, story.sentences)
            if self.rounds:
                config = plan_rounds(story, own, self.rounds)
            else:
                config = plan_single_step(story, own, self.accepts, self.keywords)
            yield Item(story.id if story.id == str(number) else f"{number}:{story.id}", config)

    def tally(self) -> CowriteTally:
        return CowriteTally()

    def environment(
        self, input: Path | None, limit: int | None, systems: Collection[str | None]
    ) -> Mapping[str, str]:
        """`ngram` learns from a file of its own, so that it never opens one with a missing sentence."""
        if not {"ngram", BASELINES["ngram"]} & set(systems):
            if self.train:
                raise UserError("--train is for the baseline ngram, which is not in this run")
            return {}
        from give_agents.cowrite.ngram import TRAINING_VARIABLE

        stories = self._training(input or SAMPLE, limit)
        folder = TemporaryDirectory(prefix="give-ngram-")
        atexit.register(folder.cleanup)
        path = Path(folder.name) / "sentences.txt"
        write_file(path, "".join(f"{line}\n" for story in stories for line in story.sentences))
        return {TRAINING_VARIABLE: str(path)}

    def _training(self, input: Path, limit: int | None) -> list[Story]:
        from give_agents.cowrite.ngram import built_in_stories

        played = {mark for story in islice(read_stories(input), limit) for mark in _marks(story)}

        def unplayed(stories: Iterable[Story]) -> list[Story]:
            others = (story for story in stories if played.isdisjoint(_marks(story)))
            return list(islice(others, MAX_TRAINING_STORIES))

        if self.train:
            if not (stories := unplayed(read_stories(self.train))):
                raise UserError(
                    f"{self.train}: all its stories are played in this run, so none is left to learn"
                )
            tell(f"ngram learns from {len(stories):,} stories of {self.train.name} that are not played.")
        elif limit and len(stories := unplayed(read_stories(input))) >= FEW_TRAINING_STORIES:
            tell(f"ngram learns from {len(stories):,} stories of {input.name} that are not played.")
        else:
            if not (stories := unplayed(Story("", each) for each in built_in_stories())):
                raise UserError("ngram's own stories are played in this run: name others with --train FILE")
            tell(f"ngram learns from its {len(stories)} built-in stories alone. --train FILE gives it more.")
        return stories


def _marks(story: Story) -> Iterator[int]:
    """Two stories count as one if they share two sentences in a row, as those with another ending do."""
    return map(hash, pairwise(tuple(plain_words(sentence)) for sentence in story.sentences))
