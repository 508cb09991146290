"""What needs no model. The rest is in tests/models."""

import sys

import numpy as np
import pytest

from give import UserError
from give.worker import load_prepared
from give_agents.pretrained.beam import Blank, Search, Vocabulary
from give_agents.pretrained.nli import read_labels

PIECES = ["<0>", "<1>", "<2>", ",", "▁", "▁the", "▁cat", "▁dog", "▁sat", "s", "a", "'"]
ID = {piece: number for number, piece in enumerate(PIECES)}
SPELLING = {"dog": ["▁dog"], "cats": ["▁cat", "s"]}
VOCABULARY = Vocabulary(PIECES, [0, 1, 2], lambda word: [ID[piece] for piece in SPELLING[word]])


def fill(liked, blanks, keywords=()):
    """With a model that wants to write `liked`, and whose second choice is always a comma."""
    rows = [()]

    def step(parents, pieces):
        rows[:] = [(*rows[parent], piece) for parent, piece in zip(parents, pieces, strict=True)]
        scores = np.full((len(rows), len(PIECES)), -9, np.float32)
        scores[:, ID[","]] = -1
        for scored, row in zip(scores, rows, strict=True):
            for piece in liked.split()[len(row) : len(row) + 1]:
                scored[ID[piece]] = 0
        return scores

    return " ".join(Search(VOCABULARY, blanks, keywords).best(step))


def one_run(*refused):
    return [Blank(None if slot else 0, words.split()) for slot, words in enumerate(refused)]


def test_pieces_are_joined_into_one_word_for_each_slot_of_each_run():
    blanks = [*one_run("", ""), Blank(1, ())]
    assert fill("<0> ▁ a ▁cat ' s <1> ▁sat <2>", blanks) == "a cat's sat"


@pytest.mark.parametrize("liked", ["<0> <1>", "<0> ▁the ▁cat ▁sat <1>", "<0> ▁ ▁ ▁", "<0> ▁cat ' ' ' ' '"])
def test_there_are_as_many_words_as_slots_whatever_the_model_wants(liked):
    words = fill(liked, one_run("", "")).split(" ")
    assert [word[:1].isalpha() and word[-1].isalpha() and "''" not in word for word in words] == [True, True]


def test_keywords_go_where_they_fit_best_however_unlikely_they_are():
    assert fill("<0> ▁the ▁cat s ▁sat <1>", one_run("", "", ""), ["cats"]) == "the cats sat"
    assert fill("<0> ▁the ▁the ▁the <1>", one_run("", "", ""), ["dog", "dog"]).count("dog") == 2


def test_a_word_is_not_offered_again_where_it_was_refused():
    assert fill("<0> ▁the ▁dog <1>", one_run("", "dog"), ["dog"]).startswith("dog ")
    first, second = fill("<0> ▁the ▁cat <1>", one_run("the", "")).split()
    assert (first != "the", second) == (True, "cat")
    assert fill("<0> ▁dog <1>", one_run("dog"), ["dog"]) == "dog"


def test_the_order_of_labels_is_the_models_own():
    assert read_labels({1: "NEUTRAL", 0: "CONTRADICTION", 2: "ENTAILMENT"}, "m") == ["NO", "UNKNOWN", "YES"]
    assert read_labels({0: "entailment", 1: "not_entailment"}, "m") == ["YES", "UNKNOWN"]
    with pytest.raises(UserError, match=r"m: `id2label` .* It has LABEL_0, LABEL_1"):
        read_labels({0: "LABEL_0", 1: "LABEL_1"}, "m")


@pytest.mark.parametrize("name", ["nli", "seq2seq"])
def test_a_missing_extra_is_named(name, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(UserError, match=r"torch is not installed.*pip install '\.\[models\]'"):
        load_prepared(name)


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("@classmethod\n    def prepare(cls): 1 / 0", r"mine.py:4: ZeroDivisionError"),
        ("@classmethod\n    def prepare(cls): cls.version = 2", "Mine.version must be a string"),
        (
            "@classmethod\n    async def prepare(cls): ...",
            "Mine.prepare must be a @classmethod, and not async",
        ),
        ("def prepare(self): ...", r"mine.py:3: Mine.prepare must be a @classmethod"),
    ],
)
def test_a_fault_in_preparing_is_found_before_any_episode(method, message, tmp_path):
    (tmp_path / "mine.py").write_text(f"import give\nclass Mine(give.EntailmentSystem):\n    {method}\n")
    with pytest.raises(UserError, match=message):
        load_prepared(f"{tmp_path}/mine.py:Mine")
