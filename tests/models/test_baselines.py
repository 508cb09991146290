"""The pretrained baselines with their real models, which the first run downloads."""

import json
import re
import subprocess
import sys

import pytest
import torch

from give import Gap, UserError
from give.testing import EntailmentConfig, Pair, missing_sentence, play
from give_agents.pretrained import nli, seq2seq
from give_agents.pretrained.infilling import Infiller, _Decoder
from give_agents.pretrained.loading import load
from give_schemas.cowrite import Drafted, Prompted
from give_schemas.entailment import Decided

pytestmark = pytest.mark.timeout(900)

TEXT = "The ferry left Oban at noon with forty passengers, and reached Mull an hour later."
HYPOTHESES = {
    "YES": "The ferry carried passengers.",
    "NO": "The ferry never left Oban.",
    "UNKNOWN": "Most of the passengers were tourists.",
}
CLASSIFIER = "AutoModelForSequenceClassification"


@pytest.mark.parametrize("decision", HYPOTHESES)
async def test_nli_tells_the_three_answers_apart(decision):
    trial = await play(nli.Nli, EntailmentConfig(Pair("1", TEXT, HYPOTHESES[decision])), timeout=600)
    assert Decided(decision) in trial.events
    assert sum(trial.notes[0].data["probabilities"].values()) == pytest.approx(1)


def test_nli_keeps_the_hypothesis_of_a_text_that_is_too_long():
    shares = nli._classifier().weigh(TEXT + " The sea was calm." * 500, HYPOTHESES["NO"])
    assert max(shares, key=shares.get) == "NO"


def test_a_folder_is_loaded_with_its_own_order_of_labels(tmp_path, monkeypatch):
    original = nli._classifier().model
    original.network.save_pretrained(tmp_path)
    monkeypatch.setenv("MODEL", str(tmp_path))
    with pytest.raises(UserError, match=r"tokeni[sz]er"):
        load("MODEL", "", CLASSIFIER)
    original.tokeniser.save_pretrained(tmp_path)
    config = json.loads((tmp_path / "config.json").read_text())
    swap = {"entailment": "contradiction", "contradiction": "entailment", "neutral": "neutral"}
    config["id2label"] = {number: swap[name] for number, name in config["id2label"].items()}
    (tmp_path / "config.json").write_text(json.dumps(config))

    model = load("MODEL", "", CLASSIFIER)

    assert nli.Classifier(model).weigh(TEXT, HYPOTHESES["YES"])["NO"] > 0.5
    assert model.identity == f"{tmp_path.name}@{original.identity.partition('@')[2]}"


def test_the_wrong_model_is_refused_with_the_cause(tmp_path, monkeypatch):
    for name, kind, cause in [
        (tmp_path / "absent", CLASSIFIER, "there is no such folder"),
        (tmp_path, CLASSIFIER, "the folder has no config.json"),
        ("not a name", CLASSIFIER, "the model could not be loaded"),
        ("google-t5/t5-small", CLASSIFIER, "the model was not trained for this job"),
        ("cross-encoder/nli-deberta-v3-xsmall", "AutoModelForSeq2SeqLM", "the model could not be loaded"),
    ]:
        monkeypatch.setenv("MODEL", str(name))
        with pytest.raises(UserError, match=re.escape(f"MODEL={name}: {cause}")):
            load("MODEL", "", kind)
    with pytest.raises(UserError, match="T5 family"):
        Infiller(nli._classifier().model)


@pytest.mark.parametrize(
    "missing", ["They heard a hurricane was coming.", "Zoë's 1,000 well-known “友達” weren't, weren't there!"]
)
async def test_seq2seq_keeps_every_rule_and_so_finishes(missing):
    story = ("Morgan lived in <extra_id_0> Florida.", missing, "She drove north.")
    trial = await play(seq2seq.Seq2seq, missing_sentence(story, 1, rounds=30), timeout=600)
    prompts, drafts = ([x for x in trial.events if isinstance(x, kind)] for kind in (Prompted, Drafted))
    for prompt, draft in zip(prompts, drafts, strict=True):
        assert (draft.surplus, draft.changed) == (0, ())
        assert set(prompt.keywords) <= set(Gap.words(draft.text))
    assert drafts[-1].exact


def test_seq2seq_reads_the_story_and_orders_keywords():
    fill = seq2seq._infiller().fill
    before = "Tom bought a red bicycle. It was a good bicycle."
    assert fill(before, ["He", "rode", "the", set(), "to", "work"], ".", []) in [("bicycle",), ("bike",)]
    assert fill(before, [set()] * 4, ".", ["happy", "very", "he", "was"]) == ("he", "was", "very", "happy")


def test_the_decoder_gives_each_row_the_scores_of_its_own_history():
    model = seq2seq._infiller().model
    source = model.tokeniser.encode("She drove <extra_id_0> north.")
    with torch.inference_mode():
        decoder = _Decoder(model, source)
        decoder.step([0, 0], [10, 20])
        scores = decoder.step([1, 1, 0], [30, 40, 50])
        histories = torch.tensor([[0, 20, 30], [0, 20, 40], [0, 10, 50]])
        whole = model.network(input_ids=torch.tensor([source] * 3), decoder_input_ids=histories)
    assert scores == pytest.approx(whole.logits[:, -1].log_softmax(-1).numpy(), abs=1e-3)


@pytest.mark.parametrize(("task", "system"), [("entailment", "nli"), ("cowrite", "seq2seq")])
def test_a_run_serves_the_model_from_a_worker(task, system, tmp_path):
    command = ["task", "run", task, "--system", system, "--limit", "2", "--data", tmp_path, "--json"]
    done = subprocess.run([sys.executable, "-m", "give_cli", *command], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)["systems"][system]
    assert (result["episodes"], result["failed"]) == (2, 0)
