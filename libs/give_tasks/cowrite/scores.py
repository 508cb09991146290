"""One system's co-writing measures over many stories, in memory that does not grow with their number."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Literal

import msgspec
from msgspec import Struct

from give_analysis.summaries import Summary
from give_schemas.base import Outcome
from give_tasks.cowrite.summary import CowriteDetail, Round

By = Literal["accepts", "keywords", "both"]

read_detail = msgspec.json.Decoder(CowriteDetail).decode


class Group(Struct, frozen=True):
    """The drafts whose input had so many accepts and keywords. None stands for any number."""

    accepts: int | None
    keywords: int | None
    drafts: int
    new: int
    available: int
    progress: float | None
    bleu_gain: float
    exact: float
    """The share whose story came to an exact match, in that round or a later one."""
    rounds: float | None
    """For those, the mean number of rounds that it took from there, counting that one."""


@dataclass(slots=True)
class _Sums:
    drafts: int = 0
    new: int = 0
    available: int = 0
    gain: float = 0
    matched: int = 0
    rounds: int = 0

    def add(self, round: Round, rounds_left: int) -> None:
        self.drafts += 1
        self.new += round.new
        self.available += round.available
        self.gain += round.bleu_out - round.bleu_in
        self.matched += rounds_left > 0
        self.rounds += rounds_left

    def group(self, accepts: int | None, keywords: int | None) -> Group:
        return Group(
            accepts=accepts,
            keywords=keywords,
            drafts=self.drafts,
            new=self.new,
            available=self.available,
            progress=_ratio(self.new, self.available),
            bleu_gain=round(self.gain / self.drafts, 6),
            exact=round(self.matched / self.drafts, 6),
            rounds=_ratio(self.rounds, self.matched),
        )


class Groups:
    """The measures by the numbers of accepts and keywords in a draft's input."""

    def __init__(self) -> None:
        self._sums: defaultdict[tuple[int | None, int | None], _Sums] = defaultdict(_Sums)

    def add(self, detail: CowriteDetail) -> None:
        for index, round in enumerate(detail.rounds):
            left = len(detail.rounds) - index if detail.exact else 0
            for key in (round.accepts, round.keywords), (round.accepts, None), (None, round.keywords):
                self._sums[key].add(round, left)

    def rows(self, by: By = "both") -> list[Group]:
        left_out = (by == "keywords", by == "accepts")
        keys = [key for key in self._sums if (key[0] is None, key[1] is None) == left_out]
        return [self._sums[key].group(*key) for key in sorted(keys)]


class CowriteTally:
    _MEASURES = ("progress", "bleu_gain", "exact", "rounds", "wrong_length", "changed_accepts")

    def __init__(self) -> None:
        self._groups = Groups()
        self._totals: defaultdict[str, float] = defaultdict(float)
        self._counts: Counter[str] = Counter()

    def add(self, summary: Summary, outcome: Outcome) -> None:
        parts = {id: (value, 1) for id, value in summary.values.items()} | summary.parts
        for id, (total, count) in parts.items():
            self._totals[id] += total
            self._counts[id] += count
        self._groups.add(read_detail(summary.detail))

    def measures(self) -> dict[str, Any]:
        return {
            **{id: _ratio(self._totals[id], self._counts[id]) for id in self._MEASURES},
            "by_accepts": msgspec.to_builtins(self._groups.rows("accepts")),
            "by_keywords": msgspec.to_builtins(self._groups.rows("keywords")),
            "by_accepts_and_keywords": msgspec.to_builtins(self._groups.rows()),
        }


def _ratio(total: float, count: int) -> float | None:
    return round(total / count, 6) if count else None
