"""The summary and the measures of a co-written sentence. docs/reference/cowrite.md has the rules."""

import hashlib
from collections.abc import Callable, Iterator
from functools import cache
from statistics import fmean

import msgspec
from msgspec import Raw, Struct

from give_core.measures import RESPONSE_TIME, Measure
from give_core.summary import Summariser, Summary
from give_core.timeline import Timeline
from give_schemas.cowrite import CowriteConfig, Drafted, Form
from give_schemas.episode import Started
from give_tasks.cowrite.words import plain_words
from give_tasks.cowrite.writer import ROUNDS

MEASURES = (
    Measure(
        "progress",
        "New correct positions",
        "",
        "proportion",
        "all assigned",
        "higher",
        "Of the slots that were open before each draft, those that it filled correctly.",
    ),
    Measure(
        "bleu_gain",
        "BLEU gain",
        "",
        "continuous",
        "all assigned",
        "higher",
        "A story's mean of each draft's BLEU minus that of its input, with UNK in the open slots.",
    ),
    Measure(
        "exact",
        "Exact match",
        "",
        "binary",
        "all assigned",
        "higher",
        "Whether a draft within the round limit was the missing sentence.",
    ),
    Measure(
        "rounds",
        "Rounds to completion",
        "",
        "count",
        "games in which it occurs",
        "lower",
        "The round of the exact match, in the stories that had one.",
    ),
    Measure(
        "wrong_length",
        "Wrong length",
        "",
        "proportion",
        "games in which it occurs",
        "lower",
        "Of the drafts, those with more or fewer words than there are slots.",
    ),
    Measure(
        "changed_accepts",
        "Accepted word changed",
        "",
        "proportion",
        "games in which it occurs",
        "lower",
        "Of the drafts that had accepted words to keep, those that changed or dropped one.",
    ),
    RESPONSE_TIME,
)


class Round(Struct, frozen=True, array_like=True):
    accepts: int
    keywords: int
    available: int
    """These three describe the input."""
    new: int
    bleu_in: float
    bleu_out: float


class CowriteDetail(Struct, frozen=True):
    form: Form
    slots: int
    exact: bool
    rounds: tuple[Round, ...]
    """If the system failed, the last is the one that it left unanswered, scored as an empty draft."""


class CowriteSummariser(Summariser[CowriteConfig]):
    version = 1
    measures = MEASURES
    successes = frozenset({"completed"})

    def material(self, started: Started) -> CowriteConfig:
        return msgspec.json.decode(started.config, type=CowriteConfig)

    def summarise(self, timeline: Timeline) -> Summary:
        config = self.material(timeline.started)
        drafts: list[Drafted] = [event for _, event in timeline.events(frozenset({"drafted"}))]
        unanswered = [] if timeline.outcome == "completed" else [Drafted(len(drafts) + 1, "")]
        words = plain_words(config.missing)
        rounds = tuple(_score(config, words, drafts + unanswered))
        exact = any(draft.exact for draft in drafts)
        bound = [draft for draft, round in zip(drafts, rounds, strict=False) if round.accepts]
        values = {
            "bleu_gain": round(fmean(each.bleu_out - each.bleu_in for each in rounds), 6),
            "exact": int(exact),
            "rounds": len(drafts) if exact else None,
            "response_seconds": timeline.response_seconds("drafted"),
        }
        return Summary(
            seed=timeline.started.seed,
            seconds=timeline.seconds,
            material_hash=hashlib.sha256(msgspec.json.encode(config)).hexdigest()[:16],
            values={id: value for id, value in values.items() if value is not None},
            parts={
                "progress": (sum(each.new for each in rounds), sum(each.available for each in rounds)),
                "wrong_length": (sum(draft.surplus != 0 for draft in drafts), len(drafts)),
                "changed_accepts": (sum(bool(draft.changed) for draft in bound), len(bound)),
            },
            confounds=timeline.confounds,
            options=_options(config),
            detail=Raw(msgspec.json.encode(CowriteDetail(config.form, len(words), exact, rounds))),
        )


def _score(config: CowriteConfig, words: list[str], drafts: list[Drafted]) -> Iterator[Round]:
    bleu = _bleu_against(" ".join(words))
    accepted = set(config.first_accepts)
    for draft in drafts:
        given = " ".join(word if slot in accepted else "UNK" for slot, word in enumerate(words))
        yield Round(
            accepts=len(accepted),
            keywords=min(config.first_keywords + draft.round - 1, len(config.keyword_order)),
            available=len(words) - len(accepted),
            new=len(draft.accepted),
            bleu_in=bleu(given) if accepted else 0,
            bleu_out=bleu(" ".join(plain_words(draft.text))),
        )
        accepted.update(draft.accepted)


def _bleu_against(reference: str) -> Callable[[str], float]:
    """sacrebleu's sentence BLEU, from 0 to 100, with the reference's n-grams counted once."""
    from sacrebleu.metrics.bleu import BLEU

    metric = BLEU(tokenize="none", smooth_method="exp", effective_order=True, references=[[reference]])
    return cache(lambda text: round(metric.corpus_score([text], None).score, 4))


def _options(config: CowriteConfig) -> dict[str, str]:
    if config.form == "single":
        return {"form": "single"}
    return {} if config.rounds == ROUNDS else {"rounds": str(config.rounds)}
