"""The items of a run of the dialog task: each scenario, several times."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from give_core.inputs import Inputs, Item
from give_schemas.errors import UserError
from give_schemas.study import DialogSettings
from give_tasks.dialog.scenarios import read_scenarios

TRIALS, MAX_TRIALS = 4, 1_000


@dataclass(kw_only=True)
class ScenarioInputs(Inputs):
    """Have simulated users pursue the scenarios of `--input`.

    Parameters
    ----------
    trials
        How many conversations for each scenario.
    max_turns
        After this many turns, a conversation ends.
    """

    trials: int = TRIALS
    max_turns: int = DialogSettings().max_turns

    unit = "conversations"
    primary = "solved"
    realtime = True
    slow = ("llm-user",)
    headline = {"solved": "Goal reached", "turns": "Turns", "tokens": "Tokens"}

    def items(self, input: Path | None, seed: int, limit: int | None) -> Iterator[Item]:
        if input is None:
            raise UserError("simulated users need a file of scenarios: give it as --input FILE")
        if not (1 <= self.trials <= MAX_TRIALS and 1 <= self.max_turns <= 500):
            raise UserError(f"--trials must be from 1 to {MAX_TRIALS:,}, and --max-turns from 1 to 500")
        scenarios = read_scenarios(input)
        for trial in range(1, self.trials + 1):
            for each in scenarios:
                config = DialogSettings(min_turns=0, max_turns=self.max_turns, scenarios=(each,))
                yield Item(f"{each.id} #{trial}", config)
