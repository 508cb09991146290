"""A run file as a system, so that its decisions are logged and compared like live ones."""

import hashlib
from pathlib import Path

from give import EntailmentSystem, Judgement
from give_tasks.entailment.files import write_run
from give_tasks.entailment.rte.files import load_run


def recorded_system(path: Path) -> type[EntailmentSystem]:
    run = load_run(path, None)

    class Recorded(EntailmentSystem):
        version = f"run file {hashlib.sha256(write_run(run)).hexdigest()[:12]}"

        async def decide(self, text: str, hypothesis: str) -> Judgement:
            if (response := run.responses.get(self.pair_id)) is None:
                raise LookupError(f"{path.name} has no response for pair {self.pair_id}")
            return Judgement(response.decision, response.justification)

    return Recorded
