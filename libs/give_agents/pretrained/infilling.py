"""Fills the blanks of a text with a model of the T5 family."""

from collections.abc import Sequence
from typing import Any

from give import UserError
from give_agents.pretrained.beam import Blank, Scores, Search, Vocabulary
from give_agents.pretrained.loading import Pretrained

MARKS = [f"<extra_id_{number}>" for number in range(100)]


class Infiller:
    def __init__(self, model: Pretrained) -> None:
        self.model, tokeniser = model, model.tokeniser
        known = tokeniser.get_vocab()
        if not all(mark in known for mark in MARKS):
            raise UserError(f"{model.source}: choose a model of the T5 family, which has the mark {MARKS[0]}")
        self._vocabulary = Vocabulary(
            tokeniser.convert_ids_to_tokens(list(range(len(tokeniser)))),
            [known[mark] for mark in MARKS],
            lambda word: tokeniser.encode(word, add_special_tokens=False) or [tokeniser.unk_token_id],
        )

    def fill(
        self, before: str, slots: Sequence[str | set[str]], after: str, keywords: Sequence[str]
    ) -> tuple[str, ...]:
        """A word for each open slot, which is given as the set of words that it has refused."""
        marks = iter(self._vocabulary.marks)
        blanks: list[Blank] = []
        source = self._spell(before)
        for number, slot in enumerate(slots):
            if isinstance(slot, str):
                source += self._spell(slot)
            elif number and not isinstance(slots[number - 1], str):
                blanks.append(Blank(None, slot))
            else:
                source.append(mark := next(marks))
                blanks.append(Blank(mark, slot))
        source += [*self._spell(after), self.model.tokeniser.eos_token_id]
        with self.model.torch.inference_mode():
            return Search(self._vocabulary, blanks, keywords).best(_Decoder(self.model, source).step)

    def _spell(self, text: str) -> list[int]:
        """A story that happens to hold a mark must not add a blank."""
        return list(self.model.tokeniser.encode(text.replace("<", " "), add_special_tokens=False))


class _Decoder:
    """Encodes the source once, and keeps what the decoder has worked out for each row of the beam."""

    def __init__(self, model: Pretrained, source: list[int]) -> None:
        self._network, self._tensor = model.network, model.torch.tensor
        self._encoded = model.network.get_encoder()(input_ids=self._tensor([source])).last_hidden_state
        self._cache: Any = None
        self._decode([model.network.config.decoder_start_token_id])

    def step(self, rows: list[int], pieces: list[int]) -> Scores:
        self._cache.reorder_cache(self._tensor(rows))
        return self._decode(pieces)

    def _decode(self, pieces: list[int]) -> Scores:
        output = self._network(
            encoder_outputs=(self._encoded.expand(len(pieces), -1, -1),),
            decoder_input_ids=self._tensor(pieces)[:, None],
            cache=self._cache,
            use_cache=True,
        )
        self._cache = output.cache
        scores: Scores = output.logits[:, -1].log_softmax(-1).numpy()
        return scores
