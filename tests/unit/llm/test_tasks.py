import base64
import re

import pytest

from give import Judgement
from give.llm import Completion, LlmError, llm_system
from give.testing import EntailmentConfig, Pair, missing_sentence, play
from give_schemas.cowrite import Drafted
from give_schemas.entailment import Decided
from give_schemas.language import LanguageConfig, Presented, Rewarded
from give_tasks.cowrite.llm import read_sentence
from give_tasks.entailment.llm import read_judgement
from give_tasks.language.llm import in_words
from tests.support.llm import CHAT, model_server

STORY = ("Ada kept bees.", "One hive swarmed early.", "She fetched a ladder.")
PAIR = EntailmentConfig(Pair("1", "Ada kept bees.", "Ada kept animals.", gold="YES"), 3)


def in_order(*answers):
    waiting = iter(answers)
    return lambda _: next(waiting)


def questions(server):
    return [body["messages"][-1]["content"] for body in server.bodies(CHAT)]


def of_kind(trial, kind):
    return [event for event in trial.events if isinstance(event, kind)]


async def test_a_writer_is_told_its_accepts_keywords_and_drafts_and_is_not_corrected():
    async with model_server(in_order("Here it is:\n\nOne cat sat down late.", STORY[1])) as server:
        trial = await play(llm_system("cowrite", server.client()), missing_sentence(STORY, 1, seed=1))
    first, second = questions(server)
    assert "bees. [token 1] [token 2] [token 3] [token 4]. She" in first
    assert not re.search("hive|swarmed|early", first)
    assert "of 4 words: One [token 2] [token 3] [token 4]." in second
    assert re.search(r"Keywords, in any order: (hive|swarmed|early)\n", second)
    assert "- One cat sat down late." in second
    assert [(each.surplus, each.exact) for each in of_kind(trial, Drafted)] == [(1, False), (0, True)]
    assert trial.notes[0].data["answer"].startswith("Here it is:")


def test_a_sentence_is_found_between_an_introduction_and_a_comment():
    assert read_sentence("**Sentence:**\n```\nIt rained.\n```\nI hope this helps.") == "It rained."
    assert read_sentence("He said:") == "He said:"


@pytest.mark.parametrize(
    ("answer", "judgement"),
    [
        ("YES", Judgement("YES")),
        ("**Unknown**. No date\nis given.", Judgement("UNKNOWN", "No date is given.")),
        ("Answer: no, it says 'never'.", Judgement("NO", "it says 'never'.")),
        ('NO - "Never" is the opposite.', Judgement("NO", '"Never" is the opposite.')),
        ("No date is given, so UNKNOWN.", None),
        ("NOT SURE", None),
        ("YES, NO or UNKNOWN?", None),
        ("YES or NO", None),
    ],
)
def test_only_an_answer_that_begins_with_one_decision_is_read(answer, judgement):
    assert read_judgement(answer) == judgement


async def test_a_judge_gives_its_reason_and_earns_nothing_by_rambling():
    async with model_server(in_order("Yes. Bees are animals.", "It depends.")) as server:
        system = llm_system("entailment", server.client())
        assert of_kind(await play(system, PAIR), Decided) == [Decided("YES", "Bees are animals.")]
        with pytest.raises(LlmError, match="does not begin with YES, NO or UNKNOWN"):
            await play(system, PAIR)
    assert questions(server)[0].startswith("Text: Ada kept bees.\nHypothesis: Ada kept animals.\n")


async def test_a_learner_is_asked_only_questions_and_sees_what_went_before():
    async with model_server(in_order("You: hiirella\nIt is a mouse.", "korvat", "silmat")) as server:
        trial = await play(llm_system("language", server.client()), LanguageConfig("demo"))
    assert [each.points for each in of_kind(trial, Rewarded)] == [100, 100]
    last = questions(server)[-1]
    assert last.startswith("Step 1\nPicture: orange cat (centre) with ")
    assert "Teacher: mika se on?\nYou: hiirella\nPoints: 100 of 100\n\nStep 5" in last
    assert last.endswith("You: korvat\nTeacher: mita muuta hiirella on?")


def test_a_description_loses_only_its_ids():
    ear = {"id": "ear1", "name": "ear", "feature": "round", "location": "top"}
    mouse = {"id": "m", "name": "mouse", "colour": "red", "size": "big", "location": "left"}
    mouse["objects"] = [ear, ear | {"id": "ear2", "location": "right"}]
    assert in_words(mouse) == "big red mouse (left) with round ear (top, right)"


async def test_a_learner_without_descriptions_is_sent_a_bounded_number_of_pictures():
    async with model_server(lambda _: "kisu") as server:
        system = type("Small", (llm_system("language", server.client()),), {"memory_pictures": 3})
        await play(system, LanguageConfig("demo", "pictures"))
    messages = server.bodies(CHAT)[-1]["messages"]
    assert [each["role"] for each in messages] == ["system", "user", "assistant", "user", "assistant", "user"]
    picture, text = messages[-1]["content"]
    url = picture["image_url"]["url"]
    assert base64.b64decode(url.removeprefix("data:image/png;base64,")).startswith(b"\x89PNG")
    assert text["text"].startswith("Step 6\nTeacher: mita hiirella on?")


async def test_a_long_lesson_is_cut_to_fit_but_keeps_an_example_of_every_word():
    asked = []

    async def ask(self, conversation):
        asked.append(conversation()[0].content)
        return Completion("-", None, None, 0, 0, 1, False)

    async with model_server() as server:
        system = type("Quick", (llm_system("language", server.client()),), {"ask": ask})
    trial = await play(system, LanguageConfig(steps=120))
    assert 0.9 * system.memory_chars < max(map(len, asked)) < 1.02 * system.memory_chars
    remembered = re.findall(r"^Step (\d+)", asked[-1], re.MULTILINE)
    assert len(remembered) < 100
    steps = of_kind(trial, Presented)[: int(remembered[-1])]
    heard = " ".join(phrase for step in steps for phrase in step.phrases if not phrase.endswith("?"))
    assert set(re.findall(r"\w+", heard)) <= set(re.findall(r"\w+", asked[-1]))
