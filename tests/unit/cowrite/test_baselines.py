from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

from give import Gap
from give.testing import missing_sentence, play
from give_agents.cowrite import Keywords, Ngram
from give_agents.cowrite.ngram import TRAINING_VARIABLE
from give_agents.cowrite.search import search
from give_agents.cowrite.trigrams import END, START, Trigrams
from give_schemas.cowrite import Drafted, Prompted
from give_schemas.errors import UserError
from give_tasks.cowrite.inputs import CowriteInputs
from give_tasks.cowrite.stories import SAMPLE, read_stories
from tests.unit.cowrite.support import CONFIG

TEXT = ("the cat sat down", "the cat sat down", "the dog sat down", "a dog ran off")
MODEL = Trigrams(line.split() for line in TEXT)


async def test_keywords_moves_a_keyword_along_until_it_is_accepted():
    trial = await play(Keywords, CONFIG)
    assert [event.text for event in trial.events if isinstance(event, Drafted)][:4] == [
        "UNK UNK UNK UNK UNK UNK.",
        "knew UNK UNK UNK UNK UNK.",
        "storm knew UNK UNK UNK UNK.",
        "coming knew storm UNK UNK UNK.",
    ]


@pytest.mark.parametrize("context", [(START, START), ("the", "cat"), ("odd", "dog"), ("odd", "odd")])
def test_the_trigram_probabilities_sum_to_one(context):
    words = {*" ".join(TEXT).split(), END, "any-unknown-word"}
    assert sum(MODEL.probability(*context, word) for word in words) == pytest.approx(1)


@pytest.mark.parametrize(
    ("slots", "keywords", "drafts", "expected"),
    [
        ((None,) * 4, (), (), "the cat sat down"),
        ((None,) * 4, ("off",), (), "a dog ran off"),
        ((None, None, "Ran", None), (), (), "a dog ran off"),
        (("The", None, "sat", "down"), (), ("The cat sat down.",), "the dog sat down"),
        ((None, None, "sat", None), ("yak", "down", "the"), (), "the yak sat down"),
    ],
)
def test_the_search_finds_the_likeliest_sentence_that_fits(slots, keywords, drafts, expected):
    assert search(MODEL, Gap((), (), slots, keywords, drafts=drafts)) == tuple(expected.split())


async def test_ngram_keeps_every_constraint():
    for seed, story in enumerate(islice(read_stories(SAMPLE), 4)):
        events = (await play(Ngram, missing_sentence(story.sentences, seed=seed))).events
        for prompted, drafted in zip(events[0::2], events[1::2], strict=False):
            assert isinstance(prompted, Prompted)
            assert (drafted.changed, drafted.surplus) == ((), 0)
            assert Counter(prompted.keywords) <= Counter(Gap.words(drafted.text))


def learnt(plugin, input, limit):
    return Path(plugin.environment(input, limit, ["ngram"])[TRAINING_VARIABLE]).read_text().splitlines()


def test_ngram_learns_no_story_that_is_played(tmp_path):
    rows = [f"Start {n}.,Middle {n}.,End {n}.\n" for n in range(30)]
    path = tmp_path / "stories.csv"
    path.write_text("".join(["sentence1,sentence2,sentence3\n", *rows, "START 0!,Middle 0.,Another end.\n"]))
    rest = [f"{part} {n}." for n in range(5, 30) for part in ("Start", "Middle", "End")]
    assert learnt(CowriteInputs(), path, 5) == learnt(CowriteInputs(train=path), path, 5) == rest
    built_in = learnt(CowriteInputs(), None, None)
    assert len(built_in) == 100
    assert learnt(CowriteInputs(), path, None) == built_in
    assert not {line for story in read_stories(SAMPLE) for line in story.sentences} & set(built_in)
    with pytest.raises(UserError, match="all its stories are played"):
        learnt(CowriteInputs(train=path), path, None)
    assert CowriteInputs().environment(path, 5, ["keywords"]) == {}


def test_a_story_has_the_same_gap_wherever_it_stands(tmp_path):
    header, *rows = SAMPLE.read_text().splitlines(keepends=True)
    (path := tmp_path / "reversed.csv").write_text("".join([header, *reversed(rows)]))

    def configs(input, seed):
        return [item.config for item in CowriteInputs().items(input, seed, None)]

    assert configs(None, 1) == configs(path, 1)[::-1] != configs(None, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"accepts": 2}, "need --form single"),
        ({"form": "single", "rounds": 2}, "one round"),
        ({"rounds": 0}, "rounds"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, message):
    with pytest.raises(UserError, match=message):
        CowriteInputs(**options)
