"""The class from which co-writing systems derive."""

from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec

from give import System
from give.tasks import AnsweringSystem
from give_schemas.base import Event
from give_schemas.cowrite import MAX_DRAFT_CHARS, CowriteConfig, CowriteView, Form, Prompted, Story, Write
from give_tasks.cowrite.words import plain, plain_words
from give_tasks.cowrite.writer import ROUNDS, plan_rounds, plan_single_step


@dataclass(frozen=True)
class Gap:
    """A story's missing sentence, as far as the writer has revealed it. Slots count from 0."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    """The story's other sentences."""
    slots: tuple[str | None, ...]
    """One for each word: the accepted word, which must stay, or None."""
    keywords: tuple[str, ...] = ()
    """Words of the sentence, in lower case, the newest last."""
    ending: str = "."
    form: Form = "rounds"
    round: int = 1
    rounds: int = ROUNDS
    drafts: tuple[str, ...] = ()
    """What the system wrote in the earlier rounds."""

    @staticmethod
    def words(text: str) -> list[str]:
        """A text's words as the writer compares them: in lower case, and without punctuation."""
        return plain_words(text)

    @cached_property
    def open(self) -> tuple[int, ...]:
        """The slots that have no accepted word."""
        return tuple(slot for slot, word in enumerate(self.slots) if word is None)

    @cached_property
    def unplaced(self) -> tuple[str, ...]:
        """The keywords that must belong in open slots, since no accepted word accounts for them."""
        left = list(self.keywords)
        # In the single-step form, every keyword comes from an open slot.
        for word in filter(None, self.slots if self.form == "rounds" else ()):
            if plain(word) in left:
                left.remove(plain(word))
        return tuple(left)

    def ruled_out(self, slot: int) -> frozenset[str]:
        """The words that earlier drafts had in this open slot, and which are therefore wrong."""
        return frozenset(words[slot] for words in self._tried if slot < len(words))

    def fill(self, words: Iterable[str]) -> str:
        """The sentence with these words in its open slots, from the left."""
        given = list(words)
        if len(given) != len(self.open):
            raise ValueError(f"there are {len(self.open)} open slots, but {len(given)} words to fill them")
        new = dict(zip(self.open, given, strict=True))
        return " ".join(word or new[slot] for slot, word in enumerate(self.slots)) + self.ending

    def pattern(self, blank: str = "[token {}]") -> str:
        """The sentence with `blank` in each open slot. `{}` stands for the slot's number, counted from 1."""
        return self.fill(blank.replace("{}", str(slot + 1)) for slot in self.open)

    def story(self, blank: str = "[token {}]") -> str:
        """The whole story, with `pattern` as its missing sentence."""
        return " ".join((*self.before, self.pattern(blank), *self.after))

    @cached_property
    def _tried(self) -> list[list[str]]:
        return [plain_words(draft) for draft in self.drafts]


class CowriteSystem(AnsweringSystem):
    """Writes one story's missing sentence. Write `write`, which is called once a round."""

    task = "cowrite"

    async def write(self, gap: Gap) -> str:
        """Return the whole sentence, with the accepted words in their slots."""
        raise NotImplementedError(f"{type(self).__name__} needs `async def write(self, gap)`")

    _give_callbacks = (*System._give_callbacks, "write")
    _give_events = (Prompted,)

    def _give_begin(self, view: msgspec.Raw) -> None:
        self._give_view = msgspec.json.decode(view, type=CowriteView)
        self._give_drafts: tuple[str, ...] = ()

    def _give_handle(self, event: Event) -> Awaitable[None] | None:
        return self._give_write(event) if isinstance(event, Prompted) else None

    async def _give_write(self, prompted: Prompted) -> None:
        view = self._give_view
        gap = Gap(
            before=view.before,
            after=view.after,
            slots=prompted.slots,
            keywords=prompted.keywords,
            ending=view.ending,
            form=view.form,
            round=prompted.round,
            rounds=view.rounds,
            drafts=self._give_drafts,
        )
        text = await self.write(gap)
        if not isinstance(text, str):
            raise self._give_wrong("write", "the sentence as a string", text)
        draft = text[:MAX_DRAFT_CHARS].encode(errors="replace").decode()
        self._give_drafts += (draft,)
        self._give_answer("write", Write(draft))


def missing_sentence(
    sentences: Sequence[str],
    gap: int | None = None,
    *,
    seed: int = 0,
    form: Form = "rounds",
    rounds: int = ROUNDS,
    accepts: int | None = None,
    keywords: int | None = None,
) -> CowriteConfig:
    """A story for `play`, less its sentence `gap`, counted from 0. The rest are as in `give task run`."""
    story = Story("test", tuple(sentences))
    if form == "single":
        return plan_single_step(story, seed, accepts, keywords, gap)
    return plan_rounds(story, seed, rounds, gap)
