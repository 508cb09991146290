"""`give task run entailment`"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from give.worker import run_file
from give_agents import SLOW
from give_cli.output import tell
from give_core.inputs import Inputs, Item, Tally
from give_schemas.entailment import EntailmentConfig, Ways
from give_tasks.entailment.files import read_pairs, sample_pairs, with_key
from give_tasks.entailment.rte.files import announce, load_key, load_run, read


@dataclass(kw_only=True)
class EntailmentInputs(Inputs):
    """Judge whether texts entail hypotheses, contradict them or leave them open.

    Parameters
    ----------
    gold
        The key, if the pair file has no labels.
    ways
        For a key with only YES and NO: 2 if its NO means "not entailed", 3 if it means "contradicts".
    """

    gold: Path | None = None
    ways: Ways | None = None

    task = "entailment"
    partner: ClassVar[str] = "examiner"
    slow = SLOW
    unit: ClassVar[str] = "pairs"
    headline: ClassVar[dict[str, str]] = {
        "accuracy": "accuracy",
        "two_way_accuracy": "two-way accuracy",
        "macro_f": "macro F",
    }

    def items(self, input: Path | None, seed: int, limit: int | None) -> Iterator[Item]:
        ways = None if self.gold else self.ways
        pairs = read_pairs(read(input), str(input), ways) if input else sample_pairs()
        if self.gold:
            pairs = with_key(pairs, load_key(self.gold, self.ways))
        announce(pairs.notices)
        if pairs.ways is None:
            tell(f"Note: {pairs.source} has no labels, so nothing is scored. Name a key with --gold.")
        self._pairs = pairs
        return (Item(pair.id, EntailmentConfig(pair, pairs.ways)) for pair in pairs.pairs[:limit])

    def check(self, systems: list[str]) -> None:
        for path in filter(None, map(run_file, systems)):
            from give_tasks.entailment.scores import score

            run = load_run(path, self._pairs.ids)
            if self._pairs.ways:
                announce(score(run, self._pairs).notices)

    def tally(self) -> Tally:
        from give_tasks.entailment.scores import EntailmentTally

        return EntailmentTally()
