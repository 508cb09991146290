"""`nli`: a pretrained classifier for natural language inference judges each pair."""

from collections.abc import Mapping
from functools import cache
from typing import Literal

from give import EntailmentSystem, UserError
from give_agents.pretrained.loading import Pretrained, in_turn, load

Decision = Literal["YES", "NO", "UNKNOWN"]

MOST_PIECES = 512
LABELS: tuple[dict[str, Decision], ...] = (
    {"entailment": "YES", "contradiction": "NO", "neutral": "UNKNOWN"},
    # NO would claim a contradiction, of which a two-way model knows nothing.
    {"entailment": "YES", "not_entailment": "UNKNOWN"},
)


def read_labels(labels: Mapping[int, str], source: str) -> list[Decision]:
    """What each of a model's outputs means. Models differ in their order, so it is never guessed."""
    names = [labels[number].lower() for number in sorted(labels)]
    for known in LABELS:
        if sorted(names) == sorted(known):
            return [known[name] for name in names]
    raise UserError(
        f"{source}: `id2label` in the model's config.json must name entailment, neutral and contradiction, "
        f"or entailment and not_entailment. It has {', '.join(labels.values()):.200}"
    )


class Classifier:
    def __init__(self, model: Pretrained) -> None:
        self.model = model
        self._decisions = read_labels(model.network.config.id2label, model.source)

    def weigh(self, text: str, hypothesis: str) -> dict[Decision, float]:
        """Each decision's probability. The longer of the two is cut at its end if they do not fit."""
        model = self.model
        most = min(MOST_PIECES, model.tokeniser.model_max_length)
        pieces = model.tokeniser(
            text, hypothesis, truncation=True, max_length=most, split_special_tokens=True, return_tensors="pt"
        )
        with model.torch.inference_mode():
            shares = model.network(**pieces).logits[0].softmax(-1).tolist()
        return dict(zip(self._decisions, shares, strict=True))


@cache
def _classifier() -> Classifier:
    default = "cross-encoder/nli-deberta-v3-xsmall"
    return Classifier(load("GIVE_NLI_MODEL", default, "AutoModelForSequenceClassification"))


class Nli(EntailmentSystem):
    """Gives the likeliest decision and no justification. The probabilities go to the log."""

    @classmethod
    def prepare(cls) -> None:
        cls.version = f"{_classifier().model.identity}+{cls.version}"

    async def decide(self, text: str, hypothesis: str) -> Decision:
        shares = await in_turn(lambda: _classifier().weigh(text, hypothesis))
        self.note(", ".join(f"{name} {share:.1%}" for name, share in shares.items()), probabilities=shares)
        return max(shares, key=shares.__getitem__)
