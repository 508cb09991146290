import msgspec
import pytest
from msgspec.structs import replace

from give import Gap
from give.testing import missing_sentence
from give_plugins.registry import replay, rules_of
from give_schemas.cowrite import Drafted, Prompted
from give_tasks.cowrite.words import ending, plain_words
from give_tasks.cowrite.writer import plan_rounds, plan_single_step
from tests.unit.cowrite.support import CONFIG, STORY, write


def drafts(trial):
    return [event for event in trial.events if isinstance(event, Drafted)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('"Well," she said - it wasn’t Tom\'s!', "well she said it wasn't tom's"),
        ("A well-known M&M cost $1,000.50 at 5:30, no?", "a well-known m&m cost 1,000.50 at 5:30 no"),
        ("One,two...three--four", "one two three four"),
        ("The boys' CAFE\u0301", "the boys café"),
        ("वह घर गया।", "वह घर गया"),
        (" ?! ", ""),
    ],
)
def test_words(text, words):
    assert plain_words(text) == words.split()


def test_the_ending_is_the_last_mark():
    assert [ending(text) for text in ("Go.", 'He said "go!"', "Mr. Li went", "Why?!")] == [".", "!", "", "!"]


async def test_the_writer_adds_a_keyword_and_accepts_words_in_place_until_the_match():
    trial = await write(
        "There was a flood in town.", "She knew a flood was near.", "she KNEW a storm, was coming"
    )
    assert trial.shown[:-1] == [
        Prompted(1, (None,) * 6, ()),
        Prompted(2, (None, None, "a", None, None, None), ("knew",)),
        Prompted(3, ("She", "knew", "a", None, "was", None), ("knew", "storm")),
    ]
    assert [(each.accepted, each.exact) for each in drafts(trial)] == [
        ((2,), False),
        ((0, 1, 4), False),
        ((3, 5), True),
    ]
    assert trial.outcome == "completed"
    state = replay(trial.log)
    assert (sorted(state.progress.accepted), state.phase) == ([0, 1, 2, 3, 4, 5], "over")
    task = rules_of("cowrite").task
    assert task.restore(CONFIG, task.save(state)) == state


async def test_keywords_run_out_and_the_round_limit_ends_the_story():
    trial = await write("")
    assert [len(gap.keywords) for gap in trial.system.gaps] == [0, 1, 2, 3, 4, 5, 6, 6, 6, 6]
    assert trial.system.gaps[-1].keywords == ("knew", "storm", "coming", "was", "she", "a")
    assert trial.outcome == "completed"


async def test_a_draft_of_the_wrong_length_earns_accepts_but_is_no_match():
    trial = await write("She knew", "She knew a storm was coming soon.", "She knew a storm was coming.")
    assert [(each.accepted, each.surplus, each.exact) for each in drafts(trial)] == [
        ((0, 1), -4, False),
        ((2, 3, 4, 5), 1, False),
        ((), 0, True),
    ]


async def test_an_accepted_word_stays_though_a_draft_changes_it():
    trial = await write("She knew", "He knew a storm was coming.", "She", config=replace(CONFIG, rounds=3))
    assert [(each.changed, each.exact) for each in drafts(trial)] == [
        ((), False),
        ((0,), False),
        ((1, 2, 3, 4, 5), False),
    ]
    assert trial.system.gaps[2].pattern() == "She knew a storm was coming."


async def test_a_system_learns_no_word_that_is_neither_keyword_nor_accepted():
    trial = await write("x x x x x x", config=replace(CONFIG, rounds=2))
    told = msgspec.json.encode([rules_of("cowrite").task.briefing(CONFIG), trial.shown]).decode()
    assert [word for word in ("knew", "storm", "was", "coming") if word in told] == ["knew"]
    assert not any(isinstance(event, Drafted) for event in trial.shown)


async def test_any_string_is_marked_and_anything_else_is_the_authors_mistake():
    trial = await write("She \ud800 a" + "\x01" * 50_000, config=replace(CONFIG, rounds=1))
    assert (len(drafts(trial)[0].text), drafts(trial)[0].accepted) == (2_000, (0,))
    with pytest.raises(
        TypeError, match=r"Scripted.write must return the sentence as a string, not \['She'\]"
    ):
        await write(["She"])


def test_every_sentence_can_be_missing_and_each_word_is_a_keyword_once():
    configs = [plan_rounds(STORY, seed) for seed in range(30)]
    assert {config.gap for config in configs} == {0, 1, 2}
    assert len({config.keyword_order for config in configs}) > 20
    for config in configs:
        assert sorted(config.keyword_order) == list(range(len(config.missing.split())))
    assert configs[7] == plan_rounds(STORY, 7)


def test_a_single_step_leaves_a_slot_open_and_takes_keywords_from_open_slots():
    configs = [plan_single_step(STORY, seed, gap=1) for seed in range(400)]
    counts = {(len(config.first_accepts), config.first_keywords) for config in configs}
    assert counts == {(accepts, keywords) for accepts in range(6) for keywords in range(7 - accepts)}
    assert all(set(config.first_accepts).isdisjoint(config.keyword_order) for config in configs)
    greedy = plan_single_step(STORY, 0, accepts=50, keywords=50, gap=1)
    assert (len(greedy.first_accepts), greedy.first_keywords) == (5, 1)


async def test_a_single_step_has_one_draft():
    trial = await write(
        "No.", config=missing_sentence(STORY.sentences, 1, form="single", accepts=3, keywords=2)
    )
    (gap,) = trial.system.gaps
    assert (len(gap.open), len(gap.unplaced), trial.outcome) == (3, 2, "completed")


def test_what_a_gap_offers():
    slots, keywords = ("The", None, "ate", None, None), ("the", "fish")
    gap = Gap(("Hi.",), ("Bye.",), slots, keywords, "!", drafts=("A dog ate", "The Fox ate my hat."))
    assert gap.story() == "Hi. The [token 2] ate [token 4] [token 5]! Bye."
    assert gap.fill(["cat", "the", "fish"]) == "The cat ate the fish!"
    assert (gap.ruled_out(1), gap.ruled_out(4)) == ({"dog", "fox"}, {"hat"})
    assert gap.unplaced == ("fish",)
    assert Gap((), (), slots, keywords, form="single").unplaced == keywords
    with pytest.raises(ValueError, match="3 open slots, but 1 words"):
        gap.fill(["cat"])
